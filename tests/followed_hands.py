"""Hands with their moves, as the camera or a phone writes them."""

from dataclasses import asdict

from harness.bouts import at_random, play_hand
from tests.saved_hands import TRUTH, followed, of_kind
from tranque.app.camera.results.proposals import evidence_of
from tranque.app.match.followed import evidence_without_photo
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.game.seats import SEATS
from tranque.scoring.game.state import Move
from tranque.scoring.game.tiles import parse_tiles
from tranque.scoring.review.followed import FollowedHand
from tranque.vision.live.events import HandEnded

# North opens with 0-0 and goes out with a capicúa, leaving East and West 54 pips.
HONEST = TRUTH["pushed-and-knocked"]
# West passes on 6 and 2 at move 22, here with East's 6-0 in hand.
FALSE_PASS = HONEST | {"hands": "4-0 4-4 5-1 | 4-1 1-1 6-6 6-4 |  | 5-5 5-4 6-0"}


def hand_of(truth):
    turns = (move.split() for move in truth["moves"].split(", "))
    moves = [Move(seat, None if tile == "pass" else parse_tiles(tile)[0]) for seat, tile in turns]
    hands = map(parse_tiles, truth["hands"].split("|"))
    return FollowedHand(moves, dict(zip(SEATS, hands, strict=True)))


def body_of(truth, turn=0, rules="parejas"):
    """For `POST /hands`."""
    hand = hand_of(truth).turned(turn)
    return _body(hand.scored(PRESETS[rules]).hand, evidence_without_photo(hand))


def random_body(seed):
    """The same for a hand of `parejas` that was played at random, and so has mistakes."""
    hand = play_hand(PRESETS["parejas"], [at_random] * 4, seed)
    return _body(hand.scored(PRESETS["parejas"]).hand, evidence_without_photo(hand))


def filmed_body(name):
    """The same for a saved hand as the tracker follows it, with its tiles' corners."""
    (ended,) = of_kind(HandEnded, followed(name))
    return _body(ended.result.hand, evidence_of(ended, None))


def _body(hand, evidence):
    facts = asdict(hand)
    return {"points": facts.pop("pips"), **facts, "evidence": evidence}
