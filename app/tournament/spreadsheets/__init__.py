"""A tournament's entrants and results, from an organiser's files."""
