"""The Berkeley Function Calling Leaderboard as a pytest plugin."""
