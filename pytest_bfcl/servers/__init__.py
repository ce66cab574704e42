"""Finds or starts the server of a self-hosted model."""
