"""Lets a team's agent fill a transcript: it is given the tools, and calls them itself."""
