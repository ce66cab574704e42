"""Releases, categories and own cases: where entries come from."""
