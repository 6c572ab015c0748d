"""A finished hand played again from one of its moves, with the coach in the other seats."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tranque.scoring.coach.advice import Question, advise
from tranque.scoring.coach.deals import ASLEEP, deal
from tranque.scoring.coach.decisions import Study
from tranque.scoring.coach.history import Option, Turn, ends_now, options, played
from tranque.scoring.coach.outlook import Leads, final_leads
from tranque.scoring.game.seats import SEATS, Seat, seat_after
from tranque.scoring.game.state import Move
from tranque.scoring.game.tiles import Tile, full_set, tile_name
from tranque.scoring.messages import Message, Refusal
from tranque.scoring.review.followed import FollowedHand

_NO_SUCH_MOVE = Message(
    "no_such_move", "No tile was played at move {move}.", "En la jugada {move} no se jugó ficha."
)
_DOES_NOT_ADD_UP = Message(
    "does_not_add_up",
    "This hand's tiles do not add up to a deal. Correct whose they were first.",
    "Las fichas de esta mano no cuadran con un reparto. Corrige antes de quién eran.",
)
_CANNOT_PLAY = Message(
    "cannot_play", "The {tile} cannot be played there.", "El {tile} no se puede jugar ahí."
)


@dataclass(frozen=True)
class Attempt:
    """It waits for `seat` to choose one of `options`, or is over and has `leads`.

    `plays` are everybody's tiles since it began.
    """

    seat: Seat
    hand: FollowedHand
    plays: list[Option]
    options: list[Option]
    leads: Leads | None


def attempt(study: Study, move: int, plays: Sequence[Option]) -> Attempt:
    """`plays` are made from that move on. Then the coach plays, until that move's player can."""
    if not (0 < move <= len(study.hand.moves) and study.hand.moves[move - 1].tile):
        raise Refusal(_NO_SUCH_MOVE(move=move))
    if not study.adds_up:
        raise Refusal(_DOES_NOT_ADD_UP)
    rules, owners, turns = study.rules, _whole_deal(study), list(study.turns_before(move))
    learner = seat = study.hand.moves[move - 1].seat
    made: list[Option] = []
    while True:
        gone, ends = played(turns), ends_now(turns)
        hands = _by_seat(owners, gone)
        over = not all(hands.values()) or not any(options(ends, one) for one in hands.values())
        legal = [] if over else options(ends, hands[seat])
        given = plays[len(made)] if len(made) < len(plays) and (legal or over) else None
        if given and given not in legal:
            raise Refusal(_CANNOT_PLAY(tile=tile_name(given.tile)))
        if over or (legal and not given and seat == learner):
            moves = [Move(one.seat, *(one.option or (None, None))) for one in turns]
            leads = final_leads(rules, turns, owners, study.premio) if over else None
            return Attempt(learner, FollowedHand(moves, hands), made, legal, leads)
        if len(legal) > 1 and not given:
            question = Question(rules, tuple(turns), seat, tuple(hands[seat]), study.premio)
            given = advise(question).choices[0].option
        option = given or next(iter(legal), None)
        turns.append(Turn(seat, option, option.ends_after(ends) if option else ends))
        made += [option] if option else []
        seat = seat_after(seat, rules.direction)


def _whole_deal(study: Study) -> dict[Tile, Seat]:
    """Tiles that were never shown are dealt in one of the ways that fit."""
    holders = deal(study.rules, study.turns(), study.owners, 1, np.random.default_rng(0))[:, 0]
    dealt = zip(full_set(study.rules.set), holders.tolist(), strict=True)
    return {tile: SEATS[holder] for tile, holder in dealt if holder != ASLEEP}


def _by_seat(owners: dict[Tile, Seat], gone: dict[Tile, Seat]) -> dict[Seat, list[Tile]]:
    held = [(tile, seat) for tile, seat in owners.items() if tile not in gone]
    return {seat: [tile for tile, at in held if at == seat] for seat in SEATS}
