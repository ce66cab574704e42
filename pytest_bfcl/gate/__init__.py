"""Decides whether a run is worse than its baseline, or under a floor. Each rule has its file."""
