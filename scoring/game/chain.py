"""The line of play: tiles in order, each turned so that its first half joins the one before."""

from collections.abc import Sequence
from itertools import pairwise

from tranque.scoring.game.rules import Rules
from tranque.scoring.game.tiles import Tile, flipped, is_double


def ends_of(chain: Sequence[Tile]) -> tuple[int, int]:
    return chain[0][0], chain[-1][1]


def bad_joints(chain: Sequence[Tile]) -> list[int]:
    """The positions of the tiles that do not match the next one."""
    return [n for n, (left, right) in enumerate(pairwise(chain)) if left[1] != right[0]]


def last_tiles(chain: Sequence[Tile]) -> list[tuple[Tile, int]]:
    """The two tiles that can have come last, joining half first, each with the other end."""
    return [(flipped(chain[0]), chain[-1][1]), (chain[-1], chain[0][0])]


def is_capicua(tile: Tile, other_end: int, rules: Rules) -> bool:
    """Whether a tile played by its first half also fitted the other end, as the table means it."""
    if rules.capicua_needs == "any-fit":
        return other_end in tile
    return tile[1] == other_end and (rules.capicua_needs == "or-double" or not is_double(tile))
