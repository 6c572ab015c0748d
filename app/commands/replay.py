"""`tranque replay`."""

from pathlib import Path
from textwrap import fill
from typing import Annotated

import typer

from tranque.app.commands.common import AsJson, Weights, print_doubts, print_json, written
from tranque.app.commands.table_options import (
    Options,
    South,
    one_of,
    print_result,
    south_point,
    table_rules,
    with_options,
)
from tranque.app.result_view import moves_view, result_view
from tranque.app.views import Json
from tranque.firmware.cameras.recording import folder_frames, video_frames
from tranque.scoring.chain import ends_of
from tranque.scoring.game import Move
from tranque.scoring.rules import Rules
from tranque.scoring.seats import SEATS
from tranque.scoring.tiles import tile_name
from tranque.vision.live.events import ChainChanged, Event, HandEnded, Passed
from tranque.vision.live.game_tracker import GameTracker
from tranque.vision.live.hand_file import SUFFIX, open_hand
from tranque.vision.live.pipeline import follow, follow_observations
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
    stills = recording.is_dir()
    saved = open_hand(recording) if recording.suffix.lower() == SUFFIX and not stills else None
    base = saved.rules if saved and not rules else table_rules(rules or "parejas", [])
    chosen = with_options(base, option or [])
    seats = (one_of(bottom or "south", SEATS, "--bottom"), south_point(south))
    if saved:
        seats = seats if bottom or south else (saved.bottom, saved.south)
        events = follow_observations(saved.observations, GameTracker(chosen, *seats))
    else:
        frames = folder_frames(recording) if stills else video_frames(recording)
        events = follow(frames, TableReader(weights), chosen, seats[0], stills, seats[1])
    hands = 0
    for event in events:
        if isinstance(event, HandEnded) and not event.final:
            continue
        hands += isinstance(event, HandEnded)
        if as_json:
            print_json(_event_view(event, chosen))
        else:
            _print_event(event, chosen, stills)
    if not (hands or as_json):
        print("No hand was seen to end.")


def _points(event: Passed, rules: Rules) -> int:
    return rules.opening_pass if event.kind == "opening" else rules.all_pass


def _event_view(event: Event, rules: Rules) -> Json:
    time = round(event.time, 2)
    match event:
        case ChainChanged(tiles=tiles, doubts=doubts):
            ends = ends_of(tiles) if tiles else []
            found = [doubt.as_json() for doubt in doubts]
            return {"event": "chain", "time": time, "tiles": tiles, "ends": ends, "doubts": found}
        case Passed(kind=kind, seat=seat, sure=sure):
            paid = {"side": rules.side_of(seat), "points": _points(event, rules), "sure": sure}
            return {"event": "pass", "time": time, "kind": kind, "seat": seat} | paid
        case HandEnded(result=result, moves=moves):
            return {
                "event": "hand",
                "time": time,
                **result_view(result),
                "moves": moves_view(moves),
            }


def _print_event(event: Event, rules: Rules, stills: bool) -> None:
    minutes, seconds = divmod(int(event.time), 60)
    print(f"{event.time:6}" if stills else f"{minutes:3}:{seconds:02}", end="  ")
    match event:
        case ChainChanged(tiles=tiles, doubts=doubts):
            print(written(tiles) or "No chain.")
            print_doubts(doubts)
        case Passed(kind=kind, seat=seat, sure=sure):
            name = "Opening pass" if kind == "opening" else "Pase corrido"
            print(f"{name}: {_points(event, rules)} for {seat}.{'' if sure else ' Not sure.'}")
        case HandEnded(result=result, moves=moves):
            print_result(result)
            text = ", ".join(map(_written_move, moves))
            print(fill(text, 100, initial_indent="  moves       ", subsequent_indent=" " * 14))


def _written_move(move: Move) -> str:
    return f"{move.seat}{'' if move.sure else '?'} {tile_name(move.tile) if move.tile else 'pass'}"
