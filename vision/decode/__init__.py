"""From halves to tiles and a chain, under the game's priors."""

from tranque.aliases import old_names

__getattr__ = old_names(__name__)
