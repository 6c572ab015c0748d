"""The referee: what a finished hand's moves show to be against the rules."""

from tranque.scoring.review.checks import Opening, review

__all__ = ["Opening", "review"]  # docs/reference/referee.md shows them here
