"""`tranque replay`."""

from collections.abc import Iterator
from pathlib import Path
from textwrap import fill
from typing import Annotated

import typer

from tranque.app.camera.following import follow_recording
from tranque.app.camera.views.events import event_view, is_final, pass_points, unseen_in
from tranque.app.commands.common import AsJson, Weights, print_doubts, print_json, written
from tranque.app.commands.table_options import (
    Options,
    South,
    one_of,
    option_values,
    print_result,
    south_point,
)
from tranque.app.match.files.rules_file import named_rules
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import SEATS
from tranque.scoring.game.state import Move
from tranque.scoring.game.tiles import tile_name
from tranque.vision.live.events import ChainChanged, Event, HandEnded, Passed
from tranque.vision.table_reader import TableReader


def replay(
    recording: Annotated[
        Path,
        typer.Argument(
            metavar="VIDEO|FOLDER|HAND.json",
            help="In a folder, each picture is one view. A saved hand has its own rules and seats.",
        ),
    ],
    rules: Annotated[
        str | None,
        typer.Option(
            metavar="PRESET",
            help="A preset, or a TOML file of house rules.",
            show_default="parejas",
        ),
    ] = None,
    option: Options = None,
    bottom: Annotated[
        str | None,
        typer.Option(
            metavar="SEAT", help="The seat at the picture's lower edge.", show_default="south"
        ),
    ] = None,
    as_json: AsJson = False,
    weights: Weights = None,
    south: South = None,
) -> None:
    """Follow a recorded game, as the live camera would."""
    chosen, events = follow_recording(
        recording,
        lambda: TableReader(weights),
        named_rules(rules) if rules else None,
        option_values(option or []),
        one_of(bottom, SEATS, "--bottom") if bottom else None,
        south_point(south),
    )
    hands, remarked = 0, set[str]()
    for event in filter(is_final, events):
        hands += isinstance(event, HandEnded)
        if as_json:
            print_json(event_view(event, chosen))
        else:
            _print_event(event, chosen, recording.is_dir())
            for remark in [one for one in _remarks(event, chosen) if one not in remarked]:
                remarked.add(remark)
                print(f"  {remark}")
    if not (hands or as_json):
        print("No hand was seen to end.")


def _remarks(event: Event, rules: Rules) -> Iterator[str]:
    if isinstance(event, ChainChanged) and event.direction:
        yield (
            f"Play goes to the {event.direction}, and the rules say {rules.direction}."
            " It is followed as it is played."
        )
    if isinstance(event, ChainChanged) and event.highest:
        yield (
            f"These are double-{event.highest} tiles, and the rules are for double {rules.set}."
            " Try --rules cubano."
        )


def _print_event(event: Event, rules: Rules, stills: bool) -> None:
    minutes, seconds = divmod(int(event.time), 60)
    print(f"{event.time:6}" if stills else f"{minutes:3}:{seconds:02}", end="  ")
    match event:
        case ChainChanged(tiles=tiles, doubts=doubts):
            print(written(tiles) or "No chain.")
            print_doubts(doubts)
        case Passed(kind=kind, seat=seat, sure=sure):
            name = "Opening pass" if kind == "opening" else "Pase corrido"
            print(f"{name}: {pass_points(event, rules)} for {seat}.{'' if sure else ' Not sure.'}")
        case HandEnded(result=result, moves=moves):
            print_result(result)
            if unseen := sorted(unseen_in(event), reverse=True):
                print(f"  not seen    {written(unseen)}")
            if text := ", ".join(map(_written_move, moves)):
                print(fill(text, 100, initial_indent="  moves       ", subsequent_indent=" " * 14))


def _written_move(move: Move) -> str:
    seat, drew = move.seat + "?" * (not move.sure), f"draws {move.drew} and " * bool(move.drew)
    return f"{seat} {drew}{tile_name(move.tile) if move.tile else 'pass'}"
