"""From halves to tiles and a chain, under the game's priors."""
