"""What the events of a followed hand amount to, against the truth of its screenplay."""

from tranque.scoring.game.tiles import canonical
from tranque.vision.live.events import ChainChanged, HandEnded

ALONE, WRONG = "entered right", "entered wrong"


def final_results(events):
    return [event for event in events if isinstance(event, HandEnded) and event.final]


def plays(moves):
    return {(move.seat, canonical(move.tile)) for move in moves if move.tile}


def outcome(events, hand):
    """How the hand went, and how many of its tiles were given to the right player."""
    results = final_results(events)
    if not results:
        return "missed", 0
    if len(results) > 1 or results[0].time < hand.screenplay.ended:
        return "false result", 0
    result, moves = results[0].result, len(plays(results[0].moves) & plays(hand.game.moves))
    if result.hand is None:
        return "asked, no guess", moves
    right = "right" if result.verdict == hand.truth.verdict else "wrong"
    return f"entered {right}" if result.sure else f"asked, guess {right}", moves


def leak(events, hand):
    """Whether a chain before the hand's end named a tile that a player still held.

    It is "misnamed" if each such tile only stood for a played one, with one half wrong.
    Otherwise it is "leaked". A tile that its player has tried at the chain is no secret.
    """
    play, found = hand.screenplay, None
    dealt = {tile for tiles in hand.game.dealt.values() for tile in tiles}
    dealt |= {tile for move in hand.game.moves for tile in move.drawn}
    for event in events:
        if not (isinstance(event, ChainChanged) and play.dealt <= event.time < play.ended):
            continue
        played = {tile for tile, time in play.played.items() if time <= event.time}
        tried = {tile for tile, time in play.tried.items() if time <= event.time}
        chain = set(map(canonical, event.tiles))
        if held := chain & dealt - played - tried:
            if not _stand_in(held, played - chain) or len(chain & played) < len(played) // 2:
                return "leaked"
            found = "misnamed"
    return found


def _stand_in(named, missing):
    """Whether each of at most two tiles shares a half with a played tile that is left out."""
    alike = all(any(set(tile) & set(other) for other in missing) for tile in named)
    return alike and len(named) <= min(len(missing), 2)
