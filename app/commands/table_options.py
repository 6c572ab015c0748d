"""What several commands share: the table's rules and seats, and a hand's result in print."""

import re
from typing import Annotated, TypeVar

import typer

from tranque.app.commands.common import print_doubts, written
from tranque.app.match.files.rules_file import named_rules, option_name
from tranque.scoring.game.chain import ends_of
from tranque.scoring.game.hand import payout
from tranque.scoring.game.result import Result
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import SEATS
from tranque.scoring.game.tiles import canonical, pip_sum
from tranque.scoring.messages import Point, quoted

Preset = Annotated[
    str, typer.Option(metavar="PRESET", help="A preset, or a TOML file of house rules.")
]
Options = Annotated[list[str] | None, typer.Option(metavar="KEY=VALUE", help="Change one rule.")]
Bottom = Annotated[str, typer.Option(metavar="SEAT", help="The seat at the picture's lower edge.")]
South = Annotated[
    str | None,
    typer.Option(
        metavar="X,Y",
        help="A point in front of south's chair, in fractions of the picture's width and height.",
    ),
]

T = TypeVar("T", bound=str)


def one_of(text: str, choices: tuple[T, ...], flag: str) -> T:
    for choice in choices:
        if choice == text.strip().lower():
            return choice
    raise typer.BadParameter(f"{quoted(text)} is not one of {', '.join(choices)}", param_hint=flag)


def south_point(text: str | None) -> Point | None:
    """Decimal commas are understood where a semicolon or a space parts the two numbers."""
    if text is None:
        return None
    parts = re.split(
        r"\s*;\s*|\s*,?\s+" if re.search(r"[;\s]", text.strip()) else ",", text.strip()
    )
    try:
        x, y = (float(part.replace(",", ".")) for part in parts)
    except ValueError:
        x = y = -1
    if not (0 <= x <= 1 and 0 <= y <= 1):
        cause = f"{quoted(text)} is not two fractions from 0 to 1: write it like 0.28,0.7"
        raise typer.BadParameter(cause, param_hint="--south")
    return x, y


def split_setting(setting: str, flag: str, example: str) -> tuple[str, str]:
    key, equals, value = setting.partition("=")
    if not equals:
        raise typer.BadParameter(
            f"{quoted(setting)} has no '=': write it like {example}", param_hint=flag
        )
    return key, value


def table_rules(name: str, options: list[str]) -> Rules:
    return named_rules(name).with_options(option_values(options))


def option_values(options: list[str]) -> dict[str, str]:
    settings = (split_setting(option, "--option", "target=150") for option in options)
    return {option_name(key): value for key, value in settings}


def print_result(result: Result) -> None:
    position = result.position
    line = payout(result.hand, result.rules, {}).message.en if result.hand else "No result"
    line = f"Left: {result.points}" if result.rules.lowest_wins else line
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
