"""The chance that a hand's result is right."""

from collections import Counter
from collections.abc import Collection, Sequence
from math import inf

from tranque.scoring.game.chain import ends_of
from tranque.scoring.game.result import Result
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Seat
from tranque.scoring.game.tiles import Tile, is_double
from tranque.vision.config.tracking import Tracking, Voting
from tranque.vision.live.inference.endings import Ending
from tranque.vision.live.inference.votes import Vote, share_of
from tranque.vision.live.tiles.lines import last_move_at, surprise
from tranque.vision.live.tiles.track import Track


def chance_of(best: Vote, votes: Sequence[Vote], result: Result, config: Tracking) -> float:
    """That the result is right. Its share of the weight leaves out the stories that were not tried.

    They are far likelier where the story fits badly, or counts a tile that is only a guess.
    """
    voting, rules = config.voting, result.rules
    counted = result.counted_seats if best.ending.state.out else rules.seats
    doubt = max(1 - share_of(votes), 0) ** _trust(best, counted, rules, voting)
    shaky = _fits_badly(best, votes, rules, config) or _counts_a_guess(best, counted, rules, config)
    read_right = voting.if_faint if _is_faint(best, counted, rules, voting) else 1
    return float(1 - doubt) * (voting.if_contradicted if shaky else read_right)


def _trust(best: Vote, counted: Collection[Seat], rules: Rules, config: Voting) -> float:
    """Only the moves say whose an unseen tile is, and one arm may mislead them.

    That is likeliest where it goes to a player who showed others, or who would be out without it.
    Likewise, only they name a last tile that nobody saw, or that was slammed among the leftovers.
    """
    line = best.ending.line
    if not (line[0].track and line[-1].track) or _is_slammed_among_leftovers(best):
        return config.by_the_moves_alone
    unseen = Counter(seat for tile, seat in best.unseen.items() if tile not in best.racked)
    for seat, count in unseen.items():
        if seat in best.owners.values() or (count == 1 and seat in counted):
            return config.by_the_moves_alone
    return config.hidden_among_sleepers if unseen and not rules.all_dealt else config.untried


def _is_slammed_among_leftovers(best: Vote) -> bool:
    """Whether the last tile was never joined, and a leftover landed at the same moment."""
    line, moved_at = best.ending.line, last_move_at(best.ending.line)
    # A joint is kept on the later tile of the two, and is 0 where none was seen.
    ends = zip((line[0], line[-1]), line[1:2] + line[-1:], strict=False)
    loose = (end.stay for end, later in ends if later.joint == 0)
    shown = _leftovers_of(best, best.ending.state.seats)
    landed = (stay.arrival for track, _ in shown for stay in track.stays)
    return any(stay and stay.arrival.time == moved_at for stay in loose) and any(
        one.since is not None and one.since < moved_at <= one.time for one in landed
    )


def _fits_badly(best: Vote, votes: Sequence[Vote], rules: Rules, config: Tracking) -> bool:
    """Whether the story has to set aside the arms, a tile, the pool or what the chain shows."""
    ending = best.ending
    against_the_moves = [one for one in votes if one.ending.blind and one.ending.witnessed]
    owned = {track for track, name in ending.loose if name in best.owners}
    return (
        2 * share_of(against_the_moves) > share_of(votes)
        or ((rules.set == 6 or rules.draws) and not owned.issuperset(ending.clear))
        or ending.astray
        or _came_to_an_end(ending, config)
        or sum(not one.track for one in ending.line) > config.voting.most_unseen
        or (best.history.overdrawn and not _is_blocked_with_all_in_sight(best))
        or surprise(ending.line, config.joining) > config.voting.most_surprise
    )


def _came_to_an_end(ending: Ending, config: Tracking) -> bool:
    """Whether the first leftover came alone and lay by an end that it fits, as a move would."""
    stays = (track.stays[0] for track, _ in ending.loose if track.solid)
    timed = [one for one in stays if one.arrival.since is not None]
    timed.sort(key=lambda one: one.arrival.time)
    if not timed or any((one.arrival.since or 0) < timed[0].arrival.time for one in timed[1:]):
        return False
    first, line = timed[0], ending.line
    ends = zip((line[0].track, line[-1].track), ends_of([one.pips for one in line]), strict=True)
    fitted = (stay for end, pips in ends if end and pips in first.name for stay in end.stays)
    return any(first.widths_from(stay) < config.showing.by_an_end for stay in fitted)


def _counts_a_guess(best: Vote, counted: Collection[Seat], rules: Rules, config: Tracking) -> bool:
    """Whether it counts a tile that neither a reading nor the rest of the set vouches for."""
    unseen = not {*best.unseen.values()}.isdisjoint(counted)
    return (
        _may_lie_in_the_chain(best, counted, config)
        or _may_fill_a_break(best, counted)
        or _left_during_play(best, counted)
        or (rules.draws and unseen and not is_the_last(best))
        or (not rules.all_dealt and _is_renamed(best, counted))
        or (not (rules.all_dealt or rules.draws) and _may_have_slept(best, counted, config))
    )


def _may_lie_in_the_chain(best: Vote, seats: Collection[Seat], config: Tracking) -> bool:
    """Whether it counts a double that was not seen to be shown, at whose number a joint is loose.

    A chain is whole without a double, so only that gap shows one that was played and never read.
    """
    arrivals = {name: track.stays[0].arrival for track, name in best.ending.loose if track.solid}
    times = {name: one.time for name, one in arrivals.items() if one.since is not None}
    by = max(min(times.values(), default=0), last_move_at(best.ending.line))
    shown = {name for name, time in times.items() if time < by + config.showing.all_shown}
    counted = {tile for tile, seat in (best.owners | best.unseen).items() if seat in seats}
    numbers = {tile[0] for tile in counted - shown - best.racked if is_double(tile)}
    joints = (one for one in best.ending.line[1:] if one.pips[0] in numbers)
    return any(one.joint < config.joining.without_a_gap for one in joints)


def _may_fill_a_break(best: Vote, seats: Collection[Seat]) -> bool:
    """Whether it counts a tile that nobody saw, at whose number the line is broken."""
    unseen = (tile for tile, seat in best.unseen.items() if seat in seats)
    numbers = {pips for tile in unseen if tile not in best.racked for pips in tile}
    return any(one.joint < 0 and one.pips[0] in numbers for one in best.ending.line[1:])


def _may_have_slept(best: Vote, seats: Collection[Seat], config: Tracking) -> bool:
    """Whether it counts a tile that was shown after one that it takes for nobody's.

    Hands are shown before the sleeping tiles are turned up.
    """
    moved_at = last_move_at(best.ending.line)

    def shown_at(track: Track) -> float:
        landed = (stay.arrival for stay in track.stays if stay.arrival.since is not None)
        return next((one.time for one in landed if one.time > moved_at), inf)

    strays = (one for one, name in best.ending.loose if name not in best.owners and one.worth > 0)
    after = min(map(shown_at, strays), default=inf) + config.evidence.at_once
    return any(after < shown_at(track) < inf for track, _ in _leftovers_of(best, seats))


def _left_during_play(best: Vote, seats: Collection[Seat]) -> bool:
    """Whether a leftover of these seats was last seen before the last move, as if played."""
    moved_at = last_move_at(best.ending.line)
    return any(track.stays[-1].seen_at < moved_at for track, _ in _leftovers_of(best, seats))


def _is_blocked_with_all_in_sight(best: Vote) -> bool:
    """Then every tile was drawn, whatever the pool seemed to keep."""
    state = best.ending.state
    return not state.out and state.unplayed.bit_count() == len(best.owners)


def is_the_last(best: Vote) -> bool:
    """Whether one tile alone was not seen, and a pass or a tranque proves that it was drawn."""
    state, moves = best.ending.state, best.history.moves
    all_drawn = not (state.out and all(move.tile for move in moves))
    return all_drawn and state.unplayed.bit_count() == len(best.owners) + 1


def _is_renamed(best: Vote, seats: Collection[Seat]) -> bool:
    """Whether a leftover of these seats is not what it was read as. Where tiles sleep, the rest
    of the set says only that the reading was wrong, and not what is right."""
    return any(name != track.name for track, name in _leftovers_of(best, seats))


def _is_faint(best: Vote, seats: Collection[Seat], rules: Rules, config: Voting) -> bool:
    """Whether a leftover of these seats is faint, where pips are crowded and tiles sleep."""
    if rules.set <= 6 or rules.all_dealt:
        return False
    return any(track.worth < config.read_alone for track, _ in _leftovers_of(best, seats))


def _leftovers_of(best: Vote, seats: Collection[Seat]) -> list[tuple[Track, Tile]]:
    """The tiles that these seats showed, each with the name that it is counted under."""
    return [(track, name) for track, name in best.ending.loose if best.owners.get(name) in seats]
