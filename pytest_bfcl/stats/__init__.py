"""Scores, intervals and the gate."""
