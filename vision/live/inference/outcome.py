"""A hand's outcome, from the votes of its endings. It is sure when nearly all of them agree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import exp

import numpy as np

from tranque.scoring.game import doubts
from tranque.scoring.game.chain import bad_joints
from tranque.scoring.game.names import Names, name_of
from tranque.scoring.game.position import impossibilities
from tranque.scoring.game.result import Result, score_position
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Seat
from tranque.scoring.game.state import Move
from tranque.scoring.game.tiles import (
    Tile,
    repeated,
)
from tranque.scoring.messages import Doubt
from tranque.vision.config.tracking import Tracking, Voting
from tranque.vision.live.inference.chairs import Seated
from tranque.vision.live.inference.endings import Ending
from tranque.vision.live.inference.odds import chance_of, is_the_last
from tranque.vision.live.inference.passes import Chances
from tranque.vision.live.inference.questions import DISAGREE, MAY_NOT_BE_OVER, plainest_doubt
from tranque.vision.live.inference.racks import Racks
from tranque.vision.live.inference.record import Witness, vouched_for
from tranque.vision.live.inference.votes import Vote, camps_of, most_typical, share_of, votes_of
from tranque.vision.live.tiles.lines import Line
from tranque.vision.live.tiles.track import Track


@dataclass(frozen=True)
class HandOutcome:
    """`over` is the chance that the hand has ended. `hidden` hold tiles that were not seen."""

    result: Result
    over: float
    hidden: frozenset[Seat]
    line: Line
    moves: tuple[Move, ...]
    shown: dict[Track, Tile]
    histories: Chances
    chance: float  # that the result is right

    @property
    def needs_no_reveal(self) -> bool:
        """A domino that is worth one point, which the turns alone may settle."""
        hand = self.result.hand
        return self.result.rules.worth == "one" and hand is not None and hand.ending == "domino"

    def in_doubt(self) -> "HandOutcome":
        """As it stands once later views no longer bear it out."""
        found = self.result.doubts or (Doubt(MAY_NOT_BE_OVER),)
        return replace(self, result=replace(self.result, doubts=found), over=0.5)

    def after(self, settled: "HandOutcome | None", config: Voting) -> "HandOutcome":
        """In doubt if it overturns a `settled` one with no further move: tiles get moved about."""
        if not settled or len(self.line) > len(settled.line):
            return self
        if self.result.at_stake == settled.result.at_stake:
            return self
        result = replace(self.result, doubts=self.result.doubts or (Doubt(DISAGREE),))
        return replace(self, result=result, chance=self.chance * config.if_contradicted)


def decide(
    endings: Sequence[Ending],
    going_on: float,
    racks: Racks,
    seated: Seated,
    rules: Rules,
    names: Names,
    config: Tracking,
) -> HandOutcome | None:
    """None if no ending is worth a thought."""
    total = np.logaddexp.reduce([going_on, *(one.weight for one in endings)])
    over = 1 - exp(going_on - total)
    if not endings or over < config.voting.worth_a_thought:
        return None
    camps = camps_of(list(votes_of(endings, total, racks, rules, config)), rules, config)
    votes, *others = camps
    best = most_typical(_legal_if_they_may_be(votes, config))
    rules = best.played_by(rules)
    result = _as_seen(best, votes, rules, config)
    chance = chance_of(best, votes, result, config)
    impossible = impossibilities(result.position, rules)
    found = [Doubt(one) for one in impossible]
    if not result.hand:  # it was counted while somebody could play
        found.append(Doubt(doubts.NOT_OVER))
    elif seated.chance < config.voting.sure:
        found.append(Doubt(seated.doubt(names)))
    elif unshown := _unshown(best, result):
        found.append(Doubt(doubts.NOT_SHOWN(seat=name_of(unshown[0], names))))
    elif chance < config.voting.sure:
        differs = others and 1 - over < sum(map(share_of, others))
        rival = most_typical(others[0]) if differs else None
        unrivalled = (
            share_of(votes) > config.voting.sure and chance <= config.voting.if_contradicted
        )
        found.append(Doubt(DISAGREE) if unrivalled else plainest_doubt(best, rival, result, names))
    chance = min(chance, config.voting.if_contradicted) if impossible else chance
    everybody = [vote for camp in camps for vote in camp]
    shown = {track: name for track, name in best.ending.loose if name in best.owners}
    result = replace(result, doubts=tuple(found))
    witnesses = list(_witnesses(best, everybody))
    moves = vouched_for(best.history, result.position.hands, witnesses, over, rules, config.voting)
    records = [(one.share, one.history.moves) for one in everybody]
    hidden = frozenset(best.unseen.values())
    if seated.chance < config.voting.sure:
        moves, chance = tuple(replace(one, sure=False) for one in moves), chance * seated.chance
    if chairs := seated.of(rules):
        moves = tuple(replace(one, chair=chairs[one.seat]) for one in moves)
    return HandOutcome(result, over, hidden, best.ending.line, moves, shown, records, chance)


def _unshown(best: Vote, result: Result) -> list[Seat]:
    """Those whose tiles count, and who showed none. Of fewer than four, no hand is worked out."""
    rules = result.rules
    counted = result.counted_seats if best.ending.state.out else rules.seats
    hidden = set(best.unseen.values()) - set(best.owners.values())
    return [seat for seat in counted if seat in hidden and rules.players < 4]


def _legal_if_they_may_be(votes: Sequence[Vote], config: Tracking) -> Sequence[Vote]:
    """Of votes for one result, those with a legal chain, unless a misplay is sure."""
    endings = {id(one.ending): [laid.pips for laid in one.ending.line] for one in votes}
    sound = {key for key, chain in endings.items() if not (bad_joints(chain) or repeated(chain))}
    legal = [one for one in votes if id(one.ending) in sound]
    return (
        legal
        if share_of(legal) > (1 - config.voting.sure_of_a_misplay) * share_of(votes)
        else votes
    )


def _as_seen(best: Vote, votes: Sequence[Vote], rules: Rules, config: Tracking) -> Result:
    """Without the tiles that are only guessed. The rest of a double six names them, or a rack."""
    guessed = score_position(best.position(), rules)
    winner = guessed.hand.winner if guessed.hand else None
    compared = best.ending.state.ending == "tranque" and not (winner and rules.worth == "one")
    counts = compared or set(best.unseen.values()) & set(guessed.counted_seats)
    hidden = set(best.unseen.values())
    if rules.all_dealt and (counts or len(hidden) == 1):
        hidden = set()
    elif counts:
        hidden = {seat for tile, seat in best.unseen.items() if tile not in best.racked}
        hidden = (set() if rules.draws and is_the_last(best) else hidden) | set(
            _unshown(best, guessed)
        )
    position = best.position(leaving_out=hidden)
    if len(position.hands) < len(rules.seats):
        position = replace(position, winner=winner, ending=best.ending.state.ending)

    def known(fact: str) -> bool:
        agreed = [vote for vote in votes if getattr(vote, fact) == getattr(best, fact)]
        return share_of(agreed) > config.voting.sure_of_a_move * share_of(votes)

    seen = score_position(position, rules)
    # The pad takes the opener from here, so a guess is left out.
    position = replace(position, opener=best.opener if known("opener") else None)
    return Result(position, rules, seen.hand or guessed.hand, ())


def _witnesses(best: Vote, votes: Sequence[Vote]) -> Iterator[Witness]:
    """Blind votes know no moves. One that only repeats the best one's counts disputes none."""
    for vote in votes:
        if not vote.ending.blind:
            yield Witness(vote.share, vote.history.moves, vote.owners, vote.ending.state.out)
        elif best.ending.blind or vote.ending.state.held != best.ending.state.held:
            yield Witness(vote.share, (), {}, None)
