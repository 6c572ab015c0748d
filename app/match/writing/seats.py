"""Correct who played or held a tile. The hand's points change only if its author says so."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from tranque.app.match.followed import evidence_with, followed_hand
from tranque.scoring.game.hand import Hand
from tranque.scoring.game.names import name_of
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Seat
from tranque.scoring.game.tiles import Tile, canonical, tile_name
from tranque.scoring.match import actions
from tranque.scoring.match.direction import as_played
from tranque.scoring.match.events import HandEdited, Struck
from tranque.scoring.match.state import Line, Match, in_words
from tranque.scoring.messages import Conflict, Message, Refusal
from tranque.scoring.review.followed import FollowedHand

_NOT_IN_THE_HAND = Message(
    "not_in_the_hand",
    "Nobody played or held the {tile} in this hand.",
    "Nadie jugó ni tenía el {tile} en esta mano.",
)
_TOO_MANY = Message(
    "dealt_too_many",
    "{name} would have had {count} tiles, and each player has {most}. Give one to another player.",
    "{name} tendría {count} fichas, y cada quien lleva {most}. Pásale una a otro jugador.",
)
_CHANGED_SINCE = Message(
    "hand_changed",
    "This hand has been changed on another phone. Look at it again.",
    "Esta mano cambió en otro teléfono. Mírala otra vez.",
)
_CHANGES_THE_SCORE = Message(
    "changes_the_score",
    'With these seats the hand is: {line}. Say whether to "change" or "keep" the score.',
    'Con estos asientos la mano queda así: {line}. Indica "change" o "keep" en "score".',
)


@dataclass(frozen=True)
class Correction:
    """`turn` moves every tile that many seats on, and `owners` then names some one by one."""

    event: int
    turn: int
    owners: Mapping[Tile, Seat]


@dataclass(frozen=True)
class Reseated:
    """What a correction would come to. `result` is the hand as the corrected tiles score it."""

    line: Line
    followed: FollowedHand
    result: Hand
    problem: Message | None
    rules: Rules

    @property
    def changes_the_score(self) -> bool:
        return not (self.line.hand and self.result.pays_the_same_as(self.line.hand, self.rules))

    def edit(self, hand: Hand) -> HandEdited:
        evidence = evidence_with(self.line.evidence or {}, self.followed)
        return HandEdited(self.line.event, hand, evidence)


def reseated(match: Match, correction: Correction) -> Reseated:
    rules = match.rules
    line = actions.hand_line(match, actions.number_of_hand(match, correction.event))
    before = followed_hand(line, rules)
    owners = {canonical(tile): seat for tile, seat in correction.owners.items()}
    for tile in owners.keys() - {*before.owners, *map(canonical, before.pooled)}:
        raise Refusal(_NOT_IN_THE_HAND(tile=tile_name(tile)))
    for seat in owners.values():
        rules.checked_seat(seat)
    before_turned = before.turned(correction.turn, rules.seats)
    after = before_turned.with_owners(owners, as_played(rules, before.moves))
    was, now = before.scored(rules), after.scored(rules)

    most = rules.most_in_play if rules.draws else rules.hand_size
    problems = [
        _TOO_MANY(name=name_of(seat, match.names), count=after.dealt[seat], most=most)
        for seat in rules.seats
        if after.dealt[seat] > max(most, before_turned.dealt[seat])
    ]
    known = {doubt.reason for doubt in was.doubts}
    problems += [doubt.message for doubt in now.doubts if doubt.reason not in known]

    # What a person typed over the camera's count stands, unless this correction bears on it.
    result = line.hand
    assert result
    if now.hand and now.hand != was.hand:
        recounted = replace(now.hand, touched=result.touched and now.hand.ending == "domino")
        same_count = was.hand and was.hand.pays_the_same_as(now.hand, rules)
        typed_over = same_count and not recounted.pays_the_same_as(result, rules)
        result = result if typed_over else recounted
    return Reseated(line, after, result, next(iter(problems), None), rules)


def version_of(match: Match, line: Line) -> int:
    """The latest entry that wrote this hand, corrected it, or took a correction back."""
    about = {line.event}
    for entry in match.log[line.event :]:
        if isinstance(entry.event, HandEdited | Struck) and entry.event.target in about:
            about.add(entry.number)
    return max(about)


def correct(
    match: Match,
    correction: Correction,
    version: int | None,
    score: Literal["change", "keep"] | None,
) -> HandEdited | None:
    now = reseated(match, correction)
    assert now.line.hand
    if now.followed == followed_hand(now.line, match.rules):
        return None
    if version not in (None, version_of(match, now.line)):
        raise Conflict(_CHANGED_SINCE)
    if now.problem:
        raise Refusal(now.problem)
    if now.changes_the_score and score is None:
        words = in_words(now.edit(now.result), match.rules, match.names)
        raise Conflict(_CHANGES_THE_SCORE(line=words))
    return now.edit(now.line.hand if now.changes_the_score and score == "keep" else now.result)
