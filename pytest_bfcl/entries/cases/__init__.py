"""Reads case files: YAML, and folders in BFCL's format."""
