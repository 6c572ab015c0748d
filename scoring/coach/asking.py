"""A position that somebody gives, checked and turned into a question."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tranque.scoring.coach.advice import Question
from tranque.scoring.coach.history import (
    Ends,
    likelier_direction,
    passes_until,
    turns_of,
)
from tranque.scoring.game import doubts
from tranque.scoring.game.offers import require
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Seat
from tranque.scoring.game.state import Move
from tranque.scoring.game.tiles import HAND_SIZE, Tile, canonical, repeated, tile_name
from tranque.scoring.messages import Message, Refusal, side_name

_IS_OVER = Message(
    "hand_is_over",
    "The hand is over: {seat} has played {count} tiles.",
    "La mano terminó: {seat} ya jugó {count} fichas.",
)
_WRONG_COUNT = Message(
    "wrong_count",
    "{seat} was dealt {dealt} tiles and has played {played}, so holds {holds}, not {given}.",
    "{seat} recibió {dealt} fichas y jugó {played}, así que tiene {holds}, no {given}.",
)
_NO_FIT = Message(
    "no_fit",
    "Move {move}: the {tile} fits neither end.",
    "Jugada {move}: el {tile} no va por ninguna punta.",
)


def question_of(moves: Sequence[Move], seat: Seat, tiles: Sequence[Tile], rules: Rules) -> Question:
    """It is that seat's turn, so any seats before it that the moves leave out have passed."""
    require(rules, "coach")
    known = [*(move.tile for move in moves if move.tile), *tiles]
    if beyond := [tile for tile in known if max(tile) > rules.set]:
        raise Refusal(doubts.NOT_IN_SET(tile=tile_name(beyond[0]), set=rules.set))
    if twice := repeated(known):
        raise Refusal(doubts.TILE_TWICE(tile=tile_name(twice[0])))
    dealt, plays = HAND_SIZE[rules.set], Counter(move.seat for move in moves if move.tile)
    for player, count in plays.items():
        if count >= dealt:
            raise Refusal(_IS_OVER(seat=side_name(player), count=count))
    if len(tiles) != (holds := dealt - plays[seat]):
        counts = {"dealt": dealt, "played": plays[seat], "holds": holds, "given": len(tiles)}
        raise Refusal(_WRONG_COUNT(seat=side_name(seat), **counts))
    direction = likelier_direction([*(move.seat for move in moves), seat], rules.direction)
    groups = turns_of(moves, direction)
    ends: Ends = ()
    for number, group in enumerate(groups, 1):
        for turn in group:
            if turn.option and ends and turn.option.end not in ends:
                raise Refusal(_NO_FIT(move=number, tile=tile_name(turn.option.tile)))
            ends = turn.ends
    turns = [turn for group in groups for turn in group]
    turns += passes_until(turns, seat, direction)
    held = tuple(sorted(map(canonical, tiles)))
    return Question(replace(rules, direction=direction), tuple(turns), seat, held)
