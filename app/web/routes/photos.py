"""Routes that read photos and score tiles."""

from dataclasses import replace
from functools import cache
from typing import Annotated

from fastapi import APIRouter, Form, Query, Response, UploadFile
from fastapi.responses import FileResponse

from tranque.app.camera.views.reading import FileReading, ReadTiles, reading_view
from tranque.app.match import bodies
from tranque.app.match.views.result import Result, result_view
from tranque.app.schemas import Doubt, doubt_view
from tranque.app.store.files.album import as_jpeg
from tranque.app.web.routes.rules import chosen_rules
from tranque.app.web.security.permissions import Caller
from tranque.app.web.state import AppState, AtTable, State
from tranque.datasets.tables import sample_table
from tranque.scoring.game.hand import pips_left
from tranque.scoring.game.position import Position
from tranque.scoring.game.result import score_position, score_typed
from tranque.scoring.game.rules import PRESETS, Rules
from tranque.scoring.game.seats import Seat
from tranque.scoring.game.tiles import MOST_PIPS, checked_set
from tranque.scoring.messages import Message, Missing, Refusal
from tranque.vision.photos import MOST_BYTES, Photo, decode_photo
from tranque.vision.reading import Link
from tranque.vision.table.result import doubts_that_matter, position_of, seating_for
from tranque.vision.table.seating import Place
from tranque.vision.table_reader import TableReader

router = APIRouter(prefix="/api", tags=["photos"])

_NO_SUCH_PHOTO = Message(
    "no_such_photo", "That photo is no longer kept.", "Esa foto ya no está guardada."
)
_ONE_PLAYERS = Message(
    "one_at_a_time",
    "In this game each player's tiles are counted by themselves, at /api/leftovers.",
    "En este juego las fichas de cada quien se cuentan aparte, en /api/leftovers.",
)
_ALL_PLAYERS = Message(
    "needs_winner",
    "In this game a hand pays its winner. Send the whole table's photo to /api/tables.",
    "En este juego la mano se le anota a quien gana. Envía la foto de la mesa a /api/tables.",
)
_BAD_LINKS = Message(
    "bad_links",
    "links: each must name one of the tiles, once.",
    "La cadena nombra fichas que no existen.",
)


class TileDoubt(Doubt):
    tile: int | None


class SeatedReading(ReadTiles):
    """`places` follows `tiles`, and `photo` names the photo for the hand that may follow."""

    doubts: list[TileDoubt]
    photo: str | None
    places: list[Place]
    links: list[Link]


class LeftoversReading(SeatedReading):
    """`pips` is what the tiles count under the rules, and `sure` says that there is no doubt."""

    pips: int


@router.post("/read")
@Caller.ANY_TABLE
async def read_photo(
    photo: UploadFile,
    state: State,
    table: AtTable,
    in_form: Annotated[int | None, Form(alias="set")] = None,
    in_query: Annotated[int, Query(alias="set")] = MOST_PIPS,
) -> FileReading:
    """The tiles and the chain in a photo, as `tranque read` gives them. Nothing is stored."""
    highest = checked_set(in_query if in_form is None else in_form)
    reading = await state.on_photo_worker(lambda: table.table_reader.read(decoded(photo), highest))
    return FileReading(**dict(reading_view(reading)), file=photo.filename)


@router.post("/tables")
@Caller.READER
async def read_table(
    photo: UploadFile,
    state: State,
    table: AtTable,
    highest: Annotated[int, Form(alias="set")] = 6,
    bottom: Annotated[Seat, Form()] = "south",
    match: Annotated[bodies.Name, Form()] = "",
) -> SeatedReading:
    """Read a photo, give each tile its place, and hold the photo for the hand that may follow.

    With `match`, its rules take the place of `set`, and decide which doubts matter.
    """

    def job() -> SeatedReading:
        rules = _rules_of(state, match) if match else Rules().with_options({"set": highest})
        if rules.lowest_wins:
            raise Refusal(_ONE_PLAYERS)
        return _seated(state, table.table_reader, photo, rules, bottom)

    return await state.on_photo_worker(job)


@router.post("/leftovers")
@Caller.READER
async def read_leftovers(
    photo: UploadFile, state: State, table: AtTable, match: Annotated[bodies.Name, Form()] = ""
) -> LeftoversReading:
    """Count one player's tiles, and hold the photo. Without `match`, as in `mexican-train`."""

    def job() -> LeftoversReading:
        rules = _rules_of(state, match) if match else PRESETS["mexican-train"]
        if not rules.lowest_wins:
            raise Refusal(_ALL_PLAYERS)
        seen = _seated(state, table.table_reader, photo, rules)
        loose = seen.model_copy(update={"links": [], "chain": None, "sure": not seen.doubts})
        return LeftoversReading(
            **dict(loose), pips=pips_left((one.pips for one in seen.tiles), rules)
        )

    return await state.on_photo_worker(job)


def _rules_of(state: AppState, match: str) -> Rules:
    return state.store.ledger.get(match).match.rules


def _seated(
    state: AppState, reader: TableReader, photo: UploadFile, rules: Rules, bottom: Seat = "south"
) -> SeatedReading:
    picture = decoded(photo)
    reading = reader.read(picture, rules.set)
    seating = seating_for(reading, rules, bottom)
    position = position_of(
        [tile.pips for tile in reading.tiles], seating.places, reading.links, rules, Position()
    )
    doubts = doubts_that_matter(reading, seating, score_position(position, rules))
    indices = {tile.centre: index for index, tile in enumerate(reading.tiles)}
    placed = [
        TileDoubt(**dict(doubt_view(one)), tile=indices.get(one.at) if one.at else None)
        for one in doubts
    ]
    return SeatedReading(
        **reading_view(reading).model_dump(exclude={"doubts"}),
        doubts=placed,
        photo=state.store.album.add_draft(as_jpeg(picture.pixels)),
        places=list(seating.places),
        links=list(reading.links),
    )


@router.post("/score")
@Caller.READER
def score(body: bodies.Scoring, state: State) -> Result:
    """A hand's result, as `tranque score` gives it. Nothing is stored."""
    match = state.store.ledger.get(body.match).match if body.match else None
    rules = match.rules if match else chosen_rules(state, body)
    rules = replace(rules, direction=body.direction or (match or rules).direction)
    if body.hands is not None:
        result = score_typed(body.said, rules)
    else:
        linked = [link.tile for link in body.links]
        if sorted(linked) != sorted(set(linked) & set(range(len(body.tiles)))):
            raise Refusal(_BAD_LINKS)
        pips, places = [tile.pips for tile in body.tiles], [tile.place for tile in body.tiles]
        result = score_position(position_of(pips, places, body.links, rules, body.said), rules)
    if not match:
        return result_view(result)
    line = next((one for one in match.open_lines if one.event == body.fills), None)
    premio = line.premio if line else match.next_premio
    return result_view(result, match.names, premio, (line or match).breakers)


@router.get("/photos/{photo_id}", response_class=FileResponse)
@Caller.READER
def get_photo(photo_id: str, state: State) -> FileResponse:
    path = state.store.album.find(photo_id)
    if path is None:
        raise Missing(_NO_SUCH_PHOTO)
    return FileResponse(
        path, media_type="image/jpeg", headers={"Cache-Control": "private, no-cache"}
    )


@router.get("/sample", response_class=Response)
@Caller.ANY_TABLE
async def get_sample(state: State, highest: Annotated[int, Query(alias="set")] = 6) -> Response:
    """A rendered table at the end of a hand."""
    rules = Rules().with_options({"set": highest})
    return Response(
        await state.on_photo_worker(lambda: _sample(rules.set)), media_type="image/jpeg"
    )


@cache
def _sample(highest: int) -> bytes:
    return as_jpeg(sample_table(highest).scene.picture)


def decoded(upload: UploadFile) -> Photo:
    return decode_photo(upload.file.read(MOST_BYTES + 1))
