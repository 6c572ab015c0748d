"""The SFDA's warnings and penalties."""

from typing import Literal

from tranque.scoring.match.events import Offence
from tranque.scoring.messages import Message

Penalty = Literal["warning", "fine", "forfeit"]

FINE = 25
LEAVES_A_TOUCHED_TILE: tuple[Offence, ...] = ("touched-tile", "out-of-turn")

_OFFENCES: dict[Offence, Message] = {
    "signal": Message("", "comment, gesture or signal", "comentario, gesto o seña"),
    "pass-by-mistake": Message("", "passed with a playable tile", "pasó con ficha"),
    "pass-on-purpose": Message(
        "", "passed on purpose with a playable tile", "pasó con ficha a propósito"
    ),
    "touched-tile": Message("", "touched a tile that does not fit", "tocó una ficha que no va"),
    "out-of-turn": Message("", "played out of turn", "jugó fuera de turno"),
}
_PENALTIES: dict[Penalty, Message] = {
    "warning": Message(
        "warning", "Warning for {name}: {offence}", "Advertencia a {name}: {offence}"
    ),
    "fine": Message(
        "fine", "Fine of {fine} for {name}: {offence}", "Multa de {fine} a {name}: {offence}"
    ),
    "forfeit": Message(
        "forfeit", "{name} forfeits the match: {offence}", "{name} pierde la partida: {offence}"
    ),
}


def penalty_for(offence: Offence, warned: bool) -> Penalty:
    """A pass is penalised at once, and leaves the player's one warning unused."""
    if offence == "pass-on-purpose":
        return "forfeit"
    return "fine" if warned or offence == "pass-by-mistake" else "warning"


def explain_penalty(penalty: Penalty, offence: Offence, name: Message) -> Message:
    return _PENALTIES[penalty](name=name, offence=_OFFENCES[offence], fine=FINE)
