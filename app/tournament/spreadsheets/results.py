"""The results in an organiser's spreadsheet: on one sheet, or on a sheet for each round."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from tranque.app.spreadsheets import scores
from tranque.app.spreadsheets.scores import POINTS, bad_cell, number_in, of_each_side
from tranque.app.spreadsheets.sheets import Headers, Row, Sheet, folded, read_sheets
from tranque.app.tournament.spreadsheets import stages
from tranque.app.tournament.spreadsheets.stages import ROUND, Stage
from tranque.scoring.competition.standings import Meeting, Outcome, Status
from tranque.scoring.competition.tournament import Pair, players_of
from tranque.scoring.game.names import name_key, two_players
from tranque.scoring.messages import Message, Refusal, quoted

_PAIR_WORDS = ("pair", "pareja", "equipo", "team")
_PLAYER_WORDS = ("player", "jugador", "jugadora")
_PARTNER_WORDS = ("partner", "compañero", "compañera", "pareja")
_COLUMNS: dict[str, Sequence[str]] = {
    "round": ("round", "ronda", "vuelta", "jornada"),
    **of_each_side("pair", *_PAIR_WORDS),
    **of_each_side("points", *scores.POINTS_WORDS),
    "score": scores.SCORE_WORDS,
    "winner": ("winner", "ganador", "ganadora", "ganadores", "pareja ganadora"),
    "status": ("status", "estado", "estatus"),
}
_HEADERS = Headers(
    _COLUMNS,
    needed=["round", "pair_a", "pair_b", *POINTS],
    repeated={("pair_a", "pair_b"): _PAIR_WORDS, POINTS: scores.POINTS_WORDS},
    instead={POINTS: ["score"]},
)
_PLAYER_HEADERS = Headers(
    _COLUMNS | of_each_side("pair", *_PLAYER_WORDS) | of_each_side("partner", *_PARTNER_WORDS),
    needed=[*_HEADERS.needed, "partner_a", "partner_b"],
    repeated={
        ("pair_a", "pair_b"): _PLAYER_WORDS,
        ("partner_a", "partner_b"): _PARTNER_WORDS,
        POINTS: scores.POINTS_WORDS,
    },
    instead={POINTS: ["score"]},
)
_STAGE_HEADERS = {"stage", "fase", "etapa", "phase"}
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
    """`stage` is None in an ordinary round."""

    round: int
    meeting: Meeting
    stage: Stage | None


def results_in(content: bytes, pairs: Sequence[Pair], individual: bool = False) -> list[Result]:
    """In the order of the rounds. `individual`: `pairs` are single players, two to a side."""
    known = {name_key(pair.name): index for index, pair in enumerate(pairs)}
    headers = _PLAYER_HEADERS if individual else _HEADERS
    seen: dict[tuple[int, int], Row] = {}
    results = []
    for row, number, stage in _rows(read_sheets(content, headers), headers, known):
        row, seated = _as_listed(scores.with_points(row), pairs, known), []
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
        results += [Result(number, one, stage) for one in meetings]
    return sorted(results, key=lambda result: result.round)


def _as_listed(row: Row, pairs: Sequence[Pair], known: Collection[str]) -> Row:
    """A pair that is written as its two players gets its name in the list."""
    cells = dict(row.cells)
    for column in ("pair_a", "pair_b", "winner"):
        if name_key(row[column]) not in known and (two := two_players(row[column])):
            wanted = sorted(map(name_key, two))
            players = (players_of(pairs, (n,)) for n in range(len(pairs)))
            fitting = [n for n, own in enumerate(players) if sorted(map(name_key, own)) == wanted]
            cells[column] = pairs[fitting[0]].name if len(fitting) == 1 else row[column]
    return replace(row, cells=cells)


def _rows(
    sheets: Sequence[Sheet], headers: Headers, known: Collection[str]
) -> list[tuple[Row, int, Stage | None]]:
    """The rows of every visible sheet, each with its round. No sheet of results is passed over."""
    usable = []
    for sheet in sheets:
        of_round, stage = stages.round_named(sheet.grid.name), stages.stage_named(sheet.grid.name)
        has_stages = stage or any(folded(cell) in _STAGE_HEADERS for cell in sheet.header)
        missing = [
            one for one in sheet.missing if not (one == "round" and (of_round or has_stages))
        ]
        if not missing:
            usable.append(sheet)
        elif not sheet.grid.hidden and (
            len(missing) == 1
            or (of_round and any(map(any, sheet.grid.rows)))
            or any(_looks_like_a_result(cells, known) for cells in sheet.grid.rows)
        ):
            raise sheet.refusal(headers.missing(missing))
    if not usable:
        raise Refusal(headers.missing(min((one.missing for one in sheets), key=len, default=[])))
    rows = _numbered([one for sheet in usable if not sheet.grid.hidden for one in _placed(sheet)])
    rounds, shown = {number for _, number, _ in rows}, {stage for _, _, stage in rows}
    # A hidden sheet may be a draft of a round that is shown, or a finished round put away.
    for sheet in usable:
        for row, stage in _placed(sheet) if sheet.grid.hidden else ():
            found = re.fullmatch(ROUND, row["round"].casefold())
            if (found and int(found[1]) not in rounds) or (stage and stage not in shown):
                raise sheet.hidden_refusal()
    return rows


def _looks_like_a_result(cells: Sequence[str], known: Collection[str]) -> bool:
    """Whether it names two entrants, and has two figures or a score after the first."""
    words = [scores.plain(cell) for cell in cells if cell]
    named = [n for n, word in enumerate(words) if word in known and not word.isdigit()]
    after = words[named[0] :] if len(set(map(words.__getitem__, named))) > 1 else []
    return sum(map(str.isdigit, after)) > 1 or any(map(scores.SCORE.fullmatch, after))


def _placed(sheet: Sheet) -> Iterator[tuple[Row, Stage | None]]:
    """A round or a stage may be written once for all its rows: in a merged cell, or as the
    sheet's name. A stage that has no round's number is left with an empty `round`."""
    of_sheet = stages.stage_named(sheet.grid.name)
    current, stage = str(stages.round_named(sheet.grid.name) or ""), of_sheet
    for row in sheet.rows():
        said = [cell for header, cell in row.others.items() if folded(header) in _STAGE_HEADERS]
        written = row["round"] or ("" if "round" in row.cells else "".join(said))
        named = stages.stage_in(written)
        number = "" if named else str(stages.round_named(written) or written or current)
        if said or named or number != current:
            stage = stages.stage_in("".join(said)) or named or of_sheet
        current = number
        yield replace(row, cells={**row.cells, "round": number}), stage


def _numbered(rows: Sequence[tuple[Row, Stage | None]]) -> list[tuple[Row, int, Stage | None]]:
    """Stages with no number follow the last round that has one, from the largest to the final."""
    numbered = [
        (row, number_in(row, "round", ROUND), stage)
        for row, stage in rows
        if row["round"] or not stage
    ]
    later = [(row, stage) for row, stage in rows if stage and not row["round"]]
    sizes = sorted({stage.size for _, stage in later}, reverse=True)
    first = max((number for _, number, _ in numbered), default=0) + 1
    return numbered + [(row, first + sizes.index(stage.size), stage) for row, stage in later]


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
        raise bad_cell(row, "status", _A_STATUS)
    first, second = (
        number_in(row, column) if row[column] or status == "played" else 0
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
        raise bad_cell(row, "winner", _A_RIVAL)
    # After a forfeit the offenders have 0, so only a positive score against 0 shows who won.
    if first == second or (status != "played" and min(first, second) != 0):
        raise row.refusal(NEEDS_WINNER)
    return Outcome((first, second), int(second > first), status)
