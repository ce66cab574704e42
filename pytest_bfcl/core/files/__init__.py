"""Reads what users write: text, JSON, YAML and Python modules."""
