"""Who wins a blocked game."""

from collections.abc import Mapping

from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Seat, Side, seats_of


def decide_tranque(
    pips: Mapping[Seat, int], rules: Rules, opener: Seat, blocker: Seat
) -> tuple[Side | None, tuple[int, int]]:
    """The winner, or None for a scoreless tie, and the two lowest counts that were compared."""
    counts = _counts(pips, rules, blocker)
    lowest, second = sorted(counts.values())[:2]
    level = [side for side, count in counts.items() if count == lowest]
    if len(level) == 1:
        return level[0], (lowest, second)
    if rules.tie == "nobody":
        return None, (lowest, second)
    favoured = {
        "opener": opener,
        "blocker": blocker,
        "non-blocker": rules.seat_after(blocker),
    }[rules.tie]
    # In individual play the favoured seat may not be level; then the next one that is wins.
    in_turn = (rules.side_of(rules.seat_after(favoured, n)) for n in range(rules.players))
    return next(side for side in in_turn if side in level), (lowest, second)


def _counts(pips: Mapping[Seat, int], rules: Rules, blocker: Seat) -> dict[Side, int]:
    if rules.tranque == "duel" and rules.sides == "pairs":
        duellists = (blocker, rules.seat_after(blocker))
        return {rules.side_of(seat): pips[seat] for seat in duellists}
    held = {side: [pips[seat] for seat in seats_of(side)] for side in rules.all_sides}
    return {
        side: sum(each) if rules.tranque == "pair" else min(each) for side, each in held.items()
    }
