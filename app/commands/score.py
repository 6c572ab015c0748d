"""`tranque score`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from tranque.app.commands.common import (
    AsJson,
    Draw,
    Weights,
    print_doubts,
    print_json,
    save_drawing,
    written,
)
from tranque.app.result_view import result_view
from tranque.app.rules_file import option_name, read_rules
from tranque.scoring import doubts
from tranque.scoring.chain import ends_of
from tranque.scoring.hand import explain
from tranque.scoring.messages import quoted
from tranque.scoring.position import Position
from tranque.scoring.result import Result, score_typed
from tranque.scoring.rules import Rules, preset
from tranque.scoring.seats import PAIRS, SEATS, Seat, Side
from tranque.scoring.tiles import Tile, canonical, parse_tiles, pip_sum
from tranque.vision.draw import draw_reading
from tranque.vision.eyes import Eyes
from tranque.vision.photos import open_photo
from tranque.vision.seating import seat_tiles
from tranque.vision.table import score_reading

T = TypeVar("T", bound=str)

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
    rules: Annotated[
        str, typer.Option(metavar="PRESET", help="A preset, or a TOML file of house rules.")
    ] = "parejas",
    option: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="Change one rule.")
    ] = None,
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
    bottom: Annotated[
        str, typer.Option(metavar="SEAT", help="The seat at the photo's lower edge.")
    ] = "south",
    as_json: AsJson = False,
    draw: Draw = None,
    weights: Weights = None,
) -> None:
    """Score one hand, from a photo or from typed tiles."""
    if bool(photo) == bool(hand or chain):
        raise typer.BadParameter("give either a PHOTO, or each player's tiles with --hand")
    table_rules = _rules(rules, option or [])
    said = Position(
        winner=None if winner is None else _one_of(winner, _SIDES, "--winner"),
        ending="tranque" if tranque else None,
        capicua=capicua,
        opener=None if opener is None else _one_of(opener, _SIDES, "--opener"),
        last=None if last is None else _one_of(last, SEATS, "--last"),
        last_tile=None if last_tile is None else _one_tile(last_tile),
    )
    if photo:
        picture = open_photo(photo)
        reading = Eyes(weights).read(picture, table_rules.set)
        seating = seat_tiles(reading, _one_of(bottom, SEATS, "--bottom"))
        result = score_reading(reading, seating, table_rules, said)
        if draw:
            captions = [place[0].upper() if place in SEATS else "" for place in seating.places]
            save_drawing(
                draw_reading(picture, replace(reading, doubts=result.doubts), captions), photo, draw
            )
    else:
        result = score_typed(
            replace(said, hands=_hands(hand or []), chain=parse_tiles(chain)), table_rules
        )
    if as_json:
        print_json(result_view(result))
    else:
        _print_result(result)


def _one_of(text: str, choices: tuple[T, ...], flag: str) -> T:
    for choice in choices:
        if choice == text.strip().lower():
            return choice
    raise typer.BadParameter(f"{quoted(text)} is not one of {', '.join(choices)}", param_hint=flag)


def _one_tile(text: str) -> Tile:
    tiles = parse_tiles(text)
    if len(tiles) != 1:
        raise typer.BadParameter("give one tile, such as 1-0", param_hint="--last-tile")
    return tiles[0]


def _split(setting: str, flag: str, example: str) -> tuple[str, str]:
    key, equals, value = setting.partition("=")
    if not equals:
        raise typer.BadParameter(
            f"{quoted(setting)} has no '=': write it like {example}", param_hint=flag
        )
    return key, value


def _rules(name: str, options: list[str]) -> Rules:
    is_file = name.lower().endswith(".toml") or Path(name).name != name
    base = read_rules(Path(name)) if is_file else preset(name)
    settings = (_split(option, "--option", "target=150") for option in options)
    return base.with_options({option_name(key): value for key, value in settings})


def _hands(settings: list[str]) -> dict[Seat, list[Tile]]:
    hands: dict[Seat, list[Tile]] = {}
    for name, tiles in (_split(setting, "--hand", "east=6-6,4-3") for setting in settings):
        seat = _one_of(name, SEATS, "--hand")
        if seat in hands:
            raise typer.BadParameter(f"{seat} is given twice", param_hint="--hand")
        hands[seat] = parse_tiles(tiles)
    return hands


def _print_result(result: Result) -> None:
    position = result.position
    line = explain(result.hand, result.parts, {}).en if result.hand else "No result"
    print(line + ("." if result.sure else ". Not sure."))
    groups = {seat: position.hands[seat] for seat in SEATS if seat in position.hands}
    for name, tiles in [
        *groups.items(),
        *([("tiles", position.pooled)] if position.pooled else []),
    ]:
        print(f"  {name:6}{pip_sum(tiles):4}  {written(map(canonical, tiles)) or 'no tiles'}")
    if position.chain:
        print(
            "  chain       {}  (ends {} and {})".format(
                written(position.chain), *ends_of(position.chain)
            )
        )
    print_doubts(result.doubts)
    for flag in (
        _ANSWERED_BY[doubt.reason] for doubt in result.doubts if doubt.reason in _ANSWERED_BY
    ):
        print(f"  Answer with {flag}.")
