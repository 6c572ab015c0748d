"""Matches, results and replays as the API gives them."""
