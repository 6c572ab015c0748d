"""A column of dates, as people and spreadsheets write them in English or Spanish."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Literal, NamedTuple

from tranque.app.spreadsheets.scores import bad_cell, plain
from tranque.app.spreadsheets.sheets import Row
from tranque.scoring.messages import Message, Refusal, quoted

DateOrder = Literal["day-first", "month-first"]

_MONTH_NAMES = (
    *("enero january", "febrero february", "marzo march", "abril april", "mayo may", "junio june"),
    *("julio july", "agosto august", "septiembre setiembre september", "octubre october"),
    *("noviembre november", "diciembre december"),
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, len(name))
}
# A weekday, a word between the parts, or an ordinal's ending. "mar" is March if nothing else is.
_FILLER = re.compile(
    "lun(es)?|mar(tes)?|mie(rcoles)?|jue(ves)?|vie(rnes)?|sab(ado)?|dom(ingo)?"
    "|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?|del?|of|a|las?|at|st|nd|rd|th|o|ro"
)
_TIME = re.compile(
    r"(?:^|[ t,])([0-9]{1,2})(?:[:h]([0-9]{2})(?::([0-9]{2})(?:[.,][0-9]+)?)?|(?= ?[ap]\.? ?m))"
    r" ?(?:([ap])\.? ?m\.?|h(?:rs|s)?\.?)? ?(z|utc|[+-][0-9]{2}:?[0-9]{2})?$"
)
_SERIAL = re.compile("[3-6][0-9]{4}(?:[.,][0-9]+)?")  # days, as a spreadsheet keeps a date
_SERIAL_ZERO = datetime(1899, 12, 30)
_NOON = time(12)  # for a date with no time, so that it stays on its day in a nearby zone

_A_DATE = Message(
    "", "a date with its year, such as 2026-05-16", "una fecha con su año, como 2026-05-16"
)
_A_TIME = Message("", "a time, such as 17:30 or 5:30 pm", "una hora, como 17:30 o 5:30 pm")
_EITHER_WAY = Message(
    "ambiguous_date",
    "{cell} may have the day or the month first. Say which, with --dates day-first or month-first.",
    "{cell} puede empezar por el día o el mes. Indica cuál, con --dates day-first o month-first.",
)
_OTHER_WAY = Message(
    "bad_cell",
    "{cell} does not have the day and the month in the order of the other dates.",
    "{cell} no lleva el día y el mes en el mismo orden que las demás fechas.",
)


class _Written(NamedTuple):
    """`days` has the day under each order in which the cell is a date."""

    days: dict[DateOrder, date]
    at: time | None


def moments(rows: Sequence[Row], order: DateOrder | None = None) -> list[datetime]:
    """Of the columns `date` and `time`. They are naive unless a cell gives its offset.

    Without `order`, a day above 12 anywhere in the column says it for all the rows.
    """
    written = [_written(row) for row in rows]
    order = order or next((next(iter(one.days)) for one in written if len(one.days) == 1), None)
    found = []
    for row, (days, at) in zip(rows, written, strict=True):
        if not order and len(set(days.values())) > 1:
            placed = row.refusal(_EITHER_WAY(cell=quoted(row["date"]))).message
            raise Refusal(replace(placed, code=_EITHER_WAY.code))  # at which the page asks
        if (day := days.get(order or "day-first")) is None:
            raise row.refusal(_OTHER_WAY(cell=quoted(row["date"])))
        found.append(datetime.combine(day, _time_of(row) or at or _NOON))
    return found


def _written(row: Row) -> _Written:
    text = _bare(row["date"])
    with suppress(ValueError):
        if _SERIAL.fullmatch(text):
            seconds = round(float(text.replace(",", ".")) * 86_400)
            moment = _SERIAL_ZERO + timedelta(seconds=seconds)
            days, at = _either_way(moment.date()), moment.time()
        elif clock := _TIME.search(text):
            days, at = _days(text[: clock.start()]), _clock(clock)
        else:
            days, at = _days(text), time()
        if days:  # a spreadsheet writes midnight for a date that has no time
            return _Written(days, None if at.replace(tzinfo=None) == time() else at)
    raise bad_cell(row, "date", _A_DATE)


def _days(text: str) -> dict[DateOrder, date]:
    if re.fullmatch("(19|20)[0-9]{6}", text):
        return _either_way(date.fromisoformat(text))
    numbers, words = re.findall("[0-9]+", text), re.findall("[a-z]+", text)
    months = [_MONTHS[word] for word in words if word in _MONTHS]
    others = [word for word in words if not (months[-1:] and _MONTHS.get(word) == months[-1])]
    if not all(map(_FILLER.fullmatch, others)):
        return {}
    if months and len(numbers) == 2:
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        return _either_way(date(_year(year), months[-1], int(day)))
    first, second, third = numbers
    if len(first) == 4:
        return _either_way(date(int(first), int(second), int(third)))
    days: dict[DateOrder, date] = {}
    with suppress(ValueError):
        days["day-first"] = date(_year(third), int(second), int(first))
    with suppress(ValueError):
        days["month-first"] = date(_year(third), int(first), int(second))
    return days


def _either_way(day: date) -> dict[DateOrder, date]:
    return {"day-first": day, "month-first": day}


def _year(digits: str) -> int:
    if len(digits) not in (2, 4):
        raise ValueError(digits)
    return int(digits) if len(digits) == 4 else datetime.strptime(digits, "%y").year


def _time_of(row: Row) -> time | None:
    if not (text := _bare(row["time"]).strip("-")):
        return None
    with suppress(ValueError):
        if re.fullmatch("0[.,][0-9]{3,}", text):  # a share of the day, as a spreadsheet keeps it
            seconds = round(float(text.replace(",", ".")) * 86_400)
            return (_SERIAL_ZERO + timedelta(seconds=seconds)).time()
        if clock := _TIME.search(re.sub(r"^([0-9]{1,2})\.(?=[0-9]{2}\b)", r"\1:", text)):
            return _clock(clock)
    raise bad_cell(row, "time", _A_TIME)


def _clock(found: re.Match[str]) -> time:
    hour, minute, second = (int(part or 0) for part in found.groups()[:3])
    if found[4] and hour <= 12:
        hour = hour % 12 + 12 * (found[4] == "p")
    return time(hour, minute, second, tzinfo=_zone(found[5]))


def _zone(offset: str | None) -> tzinfo | None:
    return datetime.strptime(offset.replace("utc", "z").upper(), "%z").tzinfo if offset else None


def _bare(cell: str) -> str:
    """In lower case, without accents."""
    letters = unicodedata.normalize("NFKD", plain(cell))
    return "".join(one for one in letters if not unicodedata.combining(one))
