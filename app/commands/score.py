"""`tranque score`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from tranque.app.commands.common import (
    AsJson,
    Draw,
    Weights,
    print_json,
    save_drawing,
)
from tranque.app.commands.table_options import (
    Bottom,
    Options,
    Preset,
    one_of,
    print_result,
    split_setting,
    table_rules,
)
from tranque.app.match.views.result import result_view
from tranque.scoring.game import doubts
from tranque.scoring.game.position import Position
from tranque.scoring.game.result import score_typed
from tranque.scoring.game.seats import PAIRS, SEATS, Seat, Side
from tranque.scoring.game.tiles import Tile, parse_tiles
from tranque.vision.photos import open_photo
from tranque.vision.table.result import score_reading, seating_for
from tranque.vision.table_reader import TableReader
from tranque.vision.tools.draw import draw_reading

_SIDES: tuple[Side, ...] = (*PAIRS, *SEATS)
_ANSWERED_BY = {
    doubts.NEED_WINNER.code: "--winner",
    doubts.NEED_OPENER.code: "--opener",
    doubts.NEED_BLOCKER.code: "--last",
    doubts.NEED_LAST_TILE.code: "--last-tile",
    doubts.NEED_CAPICUA.code: "--capicua or --no-capicua",
}


def score(
    photo: Annotated[
        Path | None,
        typer.Argument(metavar="[PHOTO]", help="A finished hand, or its leftover tiles."),
    ] = None,
    hand: Annotated[
        list[str] | None,
        typer.Option(metavar="SEAT=TILES", help="Such as east=6-6,4-3, or south= for none."),
    ] = None,
    chain: Annotated[
        str, typer.Option(metavar="TILES", help="With --hand: the chain in order.")
    ] = "",
    rules: Preset = "parejas",
    option: Options = None,
    winner: Annotated[str | None, typer.Option(metavar="SIDE", help="us, them, or a seat.")] = None,
    capicua: Annotated[
        bool | None, typer.Option(help="Whether the last tile fitted both ends.")
    ] = None,
    tranque: Annotated[
        bool, typer.Option("--tranque", help="With --winner: the hand was blocked.")
    ] = False,
    opener: Annotated[
        str | None, typer.Option(metavar="SEAT", help="Who played the first tile.")
    ] = None,
    last: Annotated[
        str | None, typer.Option(metavar="SEAT", help="Who played the last tile.")
    ] = None,
    last_tile: Annotated[str | None, typer.Option(metavar="TILE", help="Such as 1-0.")] = None,
    bottom: Bottom = "south",
    as_json: AsJson = False,
    draw: Draw = None,
    weights: Weights = None,
) -> None:
    """Score one hand, from a photo or from typed tiles."""
    if bool(photo) == bool(hand or chain):
        raise typer.BadParameter("give either a PHOTO, or each player's tiles with --hand")
    chosen = table_rules(rules, option or [])
    said = Position(
        winner=None if winner is None else one_of(winner, _SIDES, "--winner"),
        ending="tranque" if tranque else None,
        capicua=capicua,
        opener=None if opener is None else one_of(opener, _SIDES, "--opener"),
        last=None if last is None else one_of(last, SEATS, "--last"),
        last_tile=None if last_tile is None else _one_tile(last_tile),
    )
    if photo:
        picture = open_photo(photo)
        reading = TableReader(weights).read(picture, chosen.set)
        seating = seating_for(reading, chosen, one_of(bottom, SEATS, "--bottom"))
        result = score_reading(reading, seating, chosen, said)
        if draw:
            captions = [place[0].upper() if place in SEATS else "" for place in seating.places]
            save_drawing(
                draw_reading(picture, replace(reading, doubts=result.doubts), captions), photo, draw
            )
    else:
        result = score_typed(
            replace(said, hands=_hands(hand or []), chain=parse_tiles(chain)), chosen
        )
    if as_json:
        print_json(result_view(result))
    else:
        print_result(result)
        for doubt in result.doubts:
            if doubt.reason in _ANSWERED_BY:
                print(f"  Answer with {_ANSWERED_BY[doubt.reason]}.")


def _one_tile(text: str) -> Tile:
    tiles = parse_tiles(text)
    if len(tiles) != 1:
        raise typer.BadParameter("give one tile, such as 1-0", param_hint="--last-tile")
    return tiles[0]


def _hands(settings: list[str]) -> dict[Seat, list[Tile]]:
    hands: dict[Seat, list[Tile]] = {}
    for name, tiles in (split_setting(setting, "--hand", "east=6-6,4-3") for setting in settings):
        seat = one_of(name, SEATS, "--hand")
        if seat in hands:
            raise typer.BadParameter(f"{seat} is given twice", param_hint="--hand")
        hands[seat] = parse_tiles(tiles)
    return hands
