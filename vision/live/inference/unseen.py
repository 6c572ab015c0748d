"""Tiles that may have been played at a chain's end and never read, as behind somebody's back."""

from collections.abc import Iterator, Sequence
from itertools import islice

from tranque.scoring.game.chain import ends_of
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.state import legal_plays
from tranque.scoring.game.tiles import Tile, canonical, flipped, full_set
from tranque.vision.config.tracking import Tracking
from tranque.vision.live.inference.racks import Racks
from tranque.vision.live.tiles.lines import Laid, Line, last_move_at
from tranque.vision.live.tiles.track import Track


def with_unseen_ends(
    line: Line, tracks: Sequence[Track], racks: Racks, rules: Rules, config: Tracking
) -> list[Line]:
    """The line with tiles added that are nowhere to be seen, if there are few. Shortest first."""
    moved_at = last_move_at(line)
    shown = (one for one in tracks if one.solid and one.stays[-1].seen_at >= moved_at)
    seen = {canonical(one.pips) for one in line} | {track.name for track in shown}
    missing = [one for one in full_set(rules.set) if not (one in seen or racks.still_stands(one))]
    if len(missing) > config.search.most_missing:
        return []
    return list(islice(_longer(line, missing, config), config.search.most_unseen_ends))


def _longer(line: Line, missing: Sequence[Tile], config: Tracking) -> Iterator[Line]:
    """What hides one tile at an end mostly hides the next one too."""
    lines: list[tuple[Line, bool | None]] = [(line, None)]
    for shorter, hidden_end in lines:
        laid = {canonical(one.pips) for one in shorter}
        ends = ends_of([one.pips for one in shorter])
        for tile, on_left in legal_plays(ends, [one for one in missing if one not in laid]):
            if hidden_end in (None, on_left):
                cost = config.joining.unseen if hidden_end is None else config.joining.unseen_again
                more = Laid(flipped(tile) if on_left else tile, None, None, -cost, 0)
                rest = (shorter[0]._replace(joint=0), *shorter[1:])
                lines.append(((more, *rest) if on_left else (*rest, more), on_left))
                yield lines[-1][0]
