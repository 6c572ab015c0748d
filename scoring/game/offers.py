"""What Tranque does not do for some games, and why."""

from typing import Literal

from tranque.scoring.game.rules import Rules
from tranque.scoring.messages import Message, Refusal

Feature = Literal["camera", "coach", "queue", "tournament", "penalties"]

_CAMERA = Message(
    "not_offered",
    "The camera follows one line of tiles, and in this game the line branches."
    " Type each hand, or photograph it.",
    "La cámara sigue una sola fila de fichas, y en este juego la fila se ramifica."
    " Anota cada mano, o tómale una foto.",
)
_COACH = Message(
    "not_offered",
    "The coach knows only the game for four, on one line and without drawing.",
    "El entrenador solo conoce el juego de cuatro, en una sola fila y sin robar.",
)
_QUEUE = Message(
    "not_offered",
    "A night's queue calls four players to a table, for a match to a target.",
    "La cola de una noche llama a cuatro jugadores a cada mesa, para una partida con meta.",
)
_PAIRS_ONLY = Message(
    "pairs_only", "A tournament is played in pairs.", "Un torneo se juega en parejas."
)
_TOURNAMENT = Message(
    "not_offered",
    "A tournament's tables score only at the end of a hand, and for passes.",
    "En un torneo solo se anota al final de la mano, y por los pases.",
)
_PENALTIES = Message(
    "not_offered",
    "Here the lowest total wins, so taking points away is no penalty. Add some as an adjustment.",
    "Aquí gana quien menos suma, así que quitar puntos no castiga. Súmalos con un ajuste.",
)


def not_offered(rules: Rules) -> dict[Feature, Message]:
    four, in_pairs = rules.players == 4, rules.sides == "pairs"
    reasons: dict[Feature, tuple[bool, Message]] = {
        "camera": (rules.branches, _CAMERA),
        "coach": (rules.branches or rules.draws or not four, _COACH),
        "queue": (rules.lowest_wins or not four, _QUEUE),
        "tournament": (rules.branches or not in_pairs, _TOURNAMENT if in_pairs else _PAIRS_ONLY),
        "penalties": (rules.lowest_wins, _PENALTIES),
    }
    return {feature: why for feature, (left_out, why) in reasons.items() if left_out}


def require(rules: Rules, feature: Feature) -> None:
    if why := not_offered(rules).get(feature):
        raise Refusal(why)
