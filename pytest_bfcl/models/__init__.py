"""Profiles, providers and server launch."""
