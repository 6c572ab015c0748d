"""Follow the line of play through touching halves."""

import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import rustworkx

from tranque.arrays import Frames, LogOdds, Numbers
from tranque.scoring.game.tiles import MOST_PIPS
from tranque.vision.config.decode import CHAINING
from tranque.vision.geometry import lie_square, offsets
from tranque.vision.reading import Link, SeenTile


@dataclass(frozen=True)
class _Joint:
    """Half `far` continues the line. Halves are numbered 2 * tile, and 2 * tile + 1."""

    far: int
    cost: float
    matches: bool


def find_line(frames: Frames, pips: LogOdds) -> tuple[Link, ...]:
    """The longest line among tiles with these frames and log probabilities of their pips."""
    if len(frames) < 2:
        return ()
    tiles = _Tiles(frames, pips)
    entries = max(map(tiles.longest_from, tiles.starts()), key=lambda found: found[0])[1]
    if len(entries) < 2:
        return ()
    for _ in range(min(CHAINING.most_misplays, len(entries) - 1)):
        entries = tiles.past_a_misplay(entries)
    return (
        tuple(Link(half // 2, bool(half % 2)) for half in entries)
        if tiles.stands_free(entries)
        else ()
    )


def line_of_tiles(tiles: Sequence[SeenTile]) -> tuple[Link, ...]:
    """The longest line among tiles whose pips are taken as read."""
    certain = np.where(
        np.eye(MOST_PIPS + 1)[np.array([tile.pips for tile in tiles], int)], 0.0, -20.0
    )
    return find_line(np.array([tile.frames for tile in tiles]), certain)


class _Tiles:
    def __init__(self, frames: Frames, pips: LogOdds) -> None:
        count = len(frames)
        frames, chances = frames.reshape(-1, 2, 3), np.exp(pips.reshape(2 * count, -1))
        self._frames = frames
        self._doubles = (pips[:, 0].argmax(axis=1) == pips[:, 1].argmax(axis=1)).tolist()
        along, aside = np.abs(offsets(frames, frames[:, :, 2])).transpose(1, 0, 2)
        sides = (np.maximum(along, aside), np.minimum(along, aside))
        step, slip = ((side + side.T) / 2 for side in sides)
        distance = step + slip
        self._steps = np.where(slip < CHAINING.widest_slip, step, np.inf).reshape(
            count, 2, count, 2
        )
        agreement = np.log(chances @ chances.T + 1e-9)
        self._joints: dict[int, list[_Joint]] = defaultdict(list)
        self._steps_left = CHAINING.most_steps
        best: dict[tuple[int, int], tuple[int, _Joint]] = {}
        for near, far in np.argwhere(
            (step < CHAINING.widest_step) & (slip < CHAINING.widest_slip)
        ).tolist():
            if self._can_join(near, far, distance):
                across = self._doubles[near // 2] or self._doubles[far // 2]
                sideways = min(slip[near, far], abs(slip[near, far] - 0.5) if across else 1)
                cost = 0.45 * max(step[near, far] - 1.05, 0) + 0.4 * sideways
                matches = agreement[near, far] > CHAINING.least_agreement
                joint = _Joint(
                    far, float(cost - 0.05 * agreement[near, far] * matches), bool(matches)
                )
                key = (self._port(near), self._port(far))
                if key not in best or joint.cost < best[key][1].cost:
                    best[key] = (key[0], joint)
        for port, joint in sorted(best.values(), key=lambda found: found[1].cost):
            self._joints[port].append(joint)

    def _port(self, half: int) -> int:
        """A double takes tiles on either half, so it has one port."""
        return half & ~1 if self._doubles[half // 2] else half

    def _can_join(self, near: int, far: int, distance: Numbers) -> bool:
        if near // 2 == far // 2:
            return False
        side_by_side = distance[near ^ 1, far ^ 1] < distance[near, far] + 0.45
        nearer_halves = min(distance[near ^ 1, far], distance[near, far ^ 1])
        return bool(not side_by_side and distance[near, far] < nearer_halves + 0.3)

    def starts(self) -> list[int]:
        """Halves to start from, the likely ends first, in case the search runs out of steps."""
        halves = range(2 * len(self._doubles))
        before = [
            [one.far // 2 for one in self._joints[self._port(half)] if one.matches]
            for half in halves
        ]
        graph: rustworkx.PyGraph[None, None] = rustworkx.PyGraph(multigraph=False)
        graph.extend_from_edge_list([(half // 2, tile) for half in halves for tile in before[half]])
        bridges = set(map(frozenset, rustworkx.bridges(graph)))

        # Skip a start if a line from the tile before it would contain its whole line.
        def led_into(half: int) -> bool:
            ways_in = sum({half // 2, tile} in bridges for tile in set(before[half]))
            return bool(ways_in > self._doubles[half // 2])

        # Tiles that lie alongside a double can all lead into each other.
        firsts = [half for half in halves if not led_into(half)] or halves
        return sorted(firsts, key=lambda half: len(before[half]))

    def longest_from(self, entry: int, used: int = 0) -> tuple[float, list[int]]:
        """The best line that enters at this half: its worth, and each tile's entering half."""
        self._steps_left -= 1
        used |= 1 << entry // 2
        best: tuple[float, list[int]] = (0, [])
        for joint in self._joints[self._port(entry ^ 1)]:
            if (
                joint.matches
                and not used >> joint.far // 2 & 1
                and (self._steps_left > 0 or not best[1])
            ):
                worth, rest = self.longest_from(joint.far, used)
                best = max(best, (worth + 1 - joint.cost, rest))
        return best[0], [entry, *best[1]]

    def past_a_misplay(self, entries: list[int]) -> list[int]:
        """Carry the line over a tight joint that does not match, so that it is reported."""
        used = sum(1 << half // 2 for half in entries)
        longer = [entries]
        for line in (entries, [half ^ 1 for half in reversed(entries)]):
            for joint in self._joints[self._port(line[-1] ^ 1)]:
                free = joint.cost < CHAINING.tight_joint_cost and not used >> joint.far // 2 & 1
                if free and lie_square(self._frames[line[-1] ^ 1], self._frames[joint.far]):
                    extended = line + self.longest_from(joint.far, used)[1]
                    # Among many tiles, one match and one misplay come about by chance.
                    credible = len(extended) > 3 or 2 * len(extended) >= len(self._doubles)
                    longer += [extended] if credible and self.stands_free(extended) else []
        return max(longer, key=len)

    def stands_free(self, entries: list[int]) -> bool:
        """Whether few other tiles touch the line. In a heap, some match by chance."""
        tiles = np.array(entries) // 2
        joints = self._steps[tiles[:-1], :, tiles[1:]].min(axis=(1, 2))
        # Where the line's own joints are loose, a tile that lies as near as they do touches it.
        touching = max(CHAINING.touching, statistics.median(joints) + CHAINING.as_near)
        crowded = (np.delete(self._steps[tiles], tiles, axis=2) < touching).any(axis=(1, 2, 3))
        return bool(2 * crowded.sum() < len(entries))
