"""The results in an organiser's spreadsheet: on one sheet, or on a sheet for each round."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tranque.app.tournament.spreadsheets.sheets import Headers, Row, Sheet, folded, read_sheets
from tranque.scoring.competition.standings import Meeting, Outcome, Status
from tranque.scoring.competition.tournament import Pair
from tranque.scoring.game.names import name_key
from tranque.scoring.messages import Message, Refusal, quoted


def _of_each_side(column: str, *names: str) -> dict[str, list[str]]:
    return {
        f"{column}_{letter}": [f"{name}_{mark}" for mark in (letter, number) for name in names]
        for letter, number in ("a1", "b2")
    }


_COLUMNS: dict[str, Sequence[str]] = {
    "round": ("round", "ronda", "vuelta", "jornada"),
    **_of_each_side("pair", "pair", "pareja", "equipo", "team"),
    **_of_each_side("points", "points", "puntos", "tantos", "pts", "score"),
    "winner": ("winner", "ganador", "ganadora", "ganadores", "pareja ganadora"),
    "status": ("status", "estado", "estatus"),
}
_HEADERS = Headers(_COLUMNS, needed=["round", "pair_a", "pair_b", "points_a", "points_b"])
_PLAYER_HEADERS = Headers(
    _COLUMNS
    | _of_each_side("pair", "player", "jugador", "jugadora")
    | _of_each_side("partner", "partner", "compañero", "compañera", "pareja"),
    needed=[*_HEADERS.needed, "partner_a", "partner_b"],
)
_STAGE_HEADERS = {"stage", "fase", "etapa", "phase"}
_OF_THE_FINAL = re.compile("final|semi|cuartos|quarter|playoff|eliminatoria|knockout")
_ROUND = r"(?:r|round|ronda|vuelta|jornada)? ?([0-9]{1,3})"
_ROUND_SHEET = re.compile(
    "(?:r|round|ronda|vuelta|jornada)([0-9]{1,3})|([0-9]{1,3})[a-z]{0,2}ronda"
)
_WORDS: dict[Status, str] = {
    "played": "played decision juez ok normal jugada jugado bye descanso descansa",
    "no-show": "noshow absent ausente ausencia nosepresento nopresentada incomparecencia",
    "forfeit": "forfeit forfeited forfait abandono descalificada descalificado descalificacion",
}
_STATUSES = {word: status for status, words in _WORDS.items() for word in words.split()}
_BYE = {"bye", "descansa", "descanso", "libre"}
_NEITHER = {"neither", "none", "nobody", "ninguna", "ninguno", "nadie"}

# An organiser writes one of these when the judge gives the match to the pair that is behind.
# The desk's own export says `played`.
_BY_DECISION = {"decision", "juez", "played"}

NO_NAME = Message("no_name", "the pair has no name.", "falta el nombre de la pareja.")
_NO_PLAYER = Message("no_name", "a player is missing.", "falta un jugador.")
_NOT_ONE_OF = Message(
    "bad_cell",
    "{column} is {cell}, and must be {wanted}.",
    "{column} dice {cell}, y debe ser {wanted}.",
)
_A_NUMBER = Message(
    "", "a whole number of up to four digits", "un número entero de hasta cuatro cifras"
)
_A_STATUS = Message("", "no-show, forfeit, decision or empty", "ausente, abandono, decisión o nada")
_A_RIVAL = Message("", "one of the row's two pairs", "una de las dos parejas de la fila")
_UNKNOWN = Message("unknown_pair", "{name} is not among the pairs.", "{name} no está inscrita.")
_PLAYS_TWICE = Message(
    "plays_twice",
    "{name} is twice in round {round}; see {earlier}.",
    "{name} aparece dos veces en la ronda {round}; mira {earlier}.",
)
NEEDS_WINNER = Message(
    "need_winner",
    "the points do not say who won: name the winner.",
    "los puntos no dicen quién ganó: indica el ganador.",
)
_BYE_WITH_RIVAL = Message(
    "missing_rival", "pair_b is empty, but has points.", "falta la pareja B, pero tiene puntos."
)
_ROW = Message("", "row {number}", "la fila {number}")
_ROW_OF_SHEET = Message("", "row {number} of {sheet}", "la fila {number} de {sheet}")
_NOT_A_BYE = Message(
    "missing_rival",
    "{name} has no rival, which is a bye and a win, but the row says {cell}."
    " Name the rival and the winner, or delete the row if the pair was not drawn.",
    "{name} no tiene rival, así que descansa y gana, pero la fila dice {cell}."
    " Indica el rival y el ganador, o borra la fila si no entró en el sorteo.",
)
_WINNER_BEHIND = Message(
    "winner_behind",
    "{name} is the winner with {own} points against {other}."
    " Correct the row, or give it the status decision or forfeit.",
    "{name} figura como ganadora con {own} puntos contra {other}."
    " Corrige la fila, o ponle el estado decisión o abandono.",
)


@dataclass(frozen=True)
class Result:
    round: int
    meeting: Meeting
    of_the_final: bool


def results_in(content: bytes, pairs: Sequence[Pair], individual: bool = False) -> list[Result]:
    """In the order of the rounds. `individual`: `pairs` are single players, two to a side."""
    known = {name_key(pair.name): index for index, pair in enumerate(pairs)}
    headers = _PLAYER_HEADERS if individual else _HEADERS
    seen: dict[tuple[int, int], Row] = {}
    results = []
    for row in _rows(read_sheets(content, headers), headers):
        number, seated = _number(row, "round", _ROUND), []
        is_bye = name_key(row["pair_b"]) not in known and _is_nobody(row["pair_b"])
        columns = ["pair_a", "pair_b", *["partner_a", "partner_b"] * individual]
        if is_bye:
            columns = ["pair_a", *(one for one in columns[2:3] if not _is_nobody(row[one]))]
        for name in (row[column] for column in columns):
            if name_key(name) not in known:
                nameless = _NO_PLAYER if individual else NO_NAME
                raise row.refusal(_UNKNOWN(name=quoted(name)) if name else nameless)
            seated.append(known[name_key(name)])
            if earlier := seen.get((number, seated[-1])):
                place = _ROW if earlier.sheet == row.sheet else _ROW_OF_SHEET
                where = place(number=earlier.number, sheet=quoted(earlier.sheet))
                raise row.refusal(_PLAYS_TWICE(name=quoted(name), round=number, earlier=where))
            seen[number, seated[-1]] = row
        if is_bye:
            _check_bye(row)
            meetings = [Meeting(one) for one in seated]
        else:
            partners = (seated[2], seated[3]) if individual else None
            meetings = [Meeting(seated[0], seated[1], _outcome(row), partners)]
        results += [Result(number, one, _is_of_the_final(row)) for one in meetings]
    return sorted(results, key=lambda result: result.round)


def _is_of_the_final(row: Row) -> bool:
    stages = (cell for header, cell in row.others.items() if folded(header) in _STAGE_HEADERS)
    return any(_OF_THE_FINAL.search(folded(cell)) for cell in stages)


def _rows(sheets: Sequence[Sheet], headers: Headers) -> Iterator[Row]:
    """The rows of every visible sheet. No sheet that looks like results is passed over."""
    usable = []
    for sheet in sheets:
        of_round = _round_of(sheet)
        missing = [column for column in sheet.missing if not (column == "round" and of_round)]
        if not missing:
            usable.append(sheet)
        elif not sheet.grid.hidden and (
            len(missing) == 1 or (of_round and any(map(any, sheet.grid.rows)))
        ):
            raise sheet.refusal(headers.missing(missing))
    if not usable:
        raise Refusal(headers.missing(headers.needed))
    rounds = set()
    for sheet in usable:
        for row in () if sheet.grid.hidden else _with_rounds(sheet):
            rounds.add(_number(row, "round", _ROUND))
            yield row
    # A hidden sheet may be a draft of a round that is shown, or a finished round put away.
    for sheet in usable:
        for row in _with_rounds(sheet) if sheet.grid.hidden else ():
            found = re.fullmatch(_ROUND, row["round"].casefold())
            if found and int(found[1]) not in rounds:
                raise sheet.hidden_refusal()


def _round_of(sheet: Sheet) -> str:
    found = _ROUND_SHEET.fullmatch(folded(sheet.grid.name))
    return found[1] or found[2] if found else ""


def _with_rounds(sheet: Sheet) -> Iterator[Row]:
    """A round may be written once for all its rows: in a merged cell, or as the sheet's name."""
    current = _round_of(sheet)
    for row in sheet.rows():
        current = row["round"] or current
        yield replace(row, cells={**row.cells, "round": current})


def _is_nobody(cell: str) -> bool:
    """Whether a cell names no rival: it is empty, a dash or a word for a bye."""
    return folded(cell) in _BYE or not cell.strip("-\u2013\u2014")


def _check_bye(row: Row) -> None:
    if not _is_nobody(row["partner_b"]):
        raise row.refusal(_NO_PLAYER)
    if row["points_b"].strip("-\u2013\u20140.,"):
        raise row.refusal(_BYE_WITH_RIVAL)
    for column, fitting in (
        ("points_a", re.fullmatch("[0-9]*", folded(row["points_a"]))),
        ("winner", name_key(row["winner"]) in (name_key(row["pair_a"]), "a")),
        ("status", _STATUSES.get(folded(row["status"])) == "played"),
    ):
        if not (fitting or _is_nobody(row[column])):
            raise row.refusal(_NOT_A_BYE(name=quoted(row["pair_a"]), cell=quoted(row[column])))


def _outcome(row: Row) -> Outcome:
    status = _STATUSES.get(folded(row["status"]) or "played")
    if status is None:
        raise _bad_cell(row, "status", _A_STATUS)
    first, second = (
        _number(row, column, r"([-+]?[0-9]{1,4})") if row[column] or status == "played" else 0
        for column in ("points_a", "points_b")
    )
    named = name_key(row["winner"])
    partners = (row["partner_a"], row["partner_b"])
    for names in ((row["pair_a"], row["pair_b"]), partners, ("a", "b")):
        if named and named in (keys := [name_key(name) for name in names]):
            winner = keys.index(named)
            own, other = (second, first) if winner else (first, second)
            if status == "played" and own < other and folded(row["status"]) not in _BY_DECISION:
                name = quoted(row["pair_b" if winner else "pair_a"])
                raise row.refusal(_WINNER_BEHIND(name=name, own=own, other=other))
            return Outcome((first, second), winner, status)
    if status == "no-show" and named in _NEITHER:
        return Outcome((0, 0), None, status)
    if named:
        raise _bad_cell(row, "winner", _A_RIVAL)
    # After a forfeit the offenders have 0, so only a positive score against 0 shows who won.
    if first == second or (status != "played" and min(first, second) != 0):
        raise row.refusal(NEEDS_WINNER)
    return Outcome((first, second), int(second > first), status)


def _number(row: Row, column: str, pattern: str) -> int:
    written = name_key(row[column]).translate({0x2212: "-", 0x2013: "-"})
    if found := re.fullmatch(f"{pattern}(?:[.,]00?)?", written):
        return int(found[1])
    raise _bad_cell(row, column, _A_NUMBER)


def _bad_cell(row: Row, column: str, wanted: Message) -> Refusal:
    return row.refusal(_NOT_ONE_OF(column=column, cell=quoted(row[column]), wanted=wanted))
