"""Patterns: expected values that may hold matchers at any depth."""
