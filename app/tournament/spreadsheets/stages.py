"""Which round a sheet or a cell names, and whether that is a stage of a final."""

import re
from dataclasses import dataclass

from tranque.app.spreadsheets.sheets import folded

ROUND = r"(?:r|round|ronda|vuelta|jornada)? ?([0-9]{1,3})"

_ORDINALS = (
    *("primera?|first", "segunda|second", "tercera?|third", "cuarta|fourth", "quinta|fifth"),
    *("sexta|sixth", "septima|seventh", "octava|eighth", "novena|ninth", "decima|tenth"),
)
_A_ROUND = "(?:round|ronda|vuelta|jornada)"
_NUMBERED = re.compile(
    f"(?:r|{_A_ROUND})(?:no?)?([0-9]{{1,3}})|([0-9]{{1,3}})[a-z]{{0,3}}{_A_ROUND}"
)


@dataclass(frozen=True)
class Stage:
    """`size` is how many play at that stage of a final, or 0 if its name does not say."""

    size: int
    for_third: bool = False


# Each is matched against folded text, in this order.
_STAGES = {
    "(?:tercer[o]?|third|3(?:er|ro|rd|o)?)(?:y?(?:cuarto|4(?:to|o)?))?(?:lugar|puesto|place)"
    "|bronce|bronze": Stage(2, for_third=True),
    "octavos(?:definal)?": Stage(16),
    "cuartos(?:definal)?|quarter(?:finals?)?": Stage(8),
    "semi(?:finale?)?s?": Stage(4),
    "fasefinal|finales|finals|playoffs?|eliminatorias?|knockout": Stage(0),
    "(?:la|gran|grand)?final": Stage(2),
}


def round_named(text: str) -> int | None:
    """As in "Ronda 2", "R2", "2da ronda" or "Segunda ronda"."""
    if found := _NUMBERED.fullmatch(word := folded(text)):
        return int(found[1] or found[2])
    patterns = (f"(?:{one}){_A_ROUND}?|{_A_ROUND}(?:{one})" for one in _ORDINALS)
    return next((n for n, one in enumerate(patterns, 1) if re.fullmatch(one, word)), None)


def stage_named(text: str) -> Stage | None:
    """Only if it says nothing else: a sheet "Resultados finales" is no final."""
    word = folded(text)
    return next((stage for one, stage in _STAGES.items() if re.fullmatch(one, word)), None)


def stage_in(cell: str) -> Stage | None:
    """For a column of stages, whose cells may say more, as "Semifinal 2" does."""
    word = folded(cell)
    return next((stage for one, stage in _STAGES.items() if re.search(one, word)), None)
