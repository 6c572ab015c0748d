"""Matches, results and standings as JSON."""

from tranque.aliases import old_names

__getattr__ = old_names(__name__)
