"""Matches, results and standings as JSON."""
