"""`tranque replay`."""

from pathlib import Path
from typing import Annotated

import typer

from tranque.app.commands.common import AsJson, Weights, print_doubts, print_json, written
from tranque.app.commands.table_options import (
    Bottom,
    Options,
    Preset,
    one_of,
    print_result,
    table_rules,
)
from tranque.app.result_view import result_view
from tranque.app.views import Json
from tranque.firmware.cameras.recording import folder_frames, video_frames
from tranque.scoring.chain import ends_of
from tranque.scoring.rules import Rules
from tranque.scoring.seats import SEATS
from tranque.vision.live.events import ChainChanged, Event, HandEnded, Passed
from tranque.vision.live.pipeline import follow
from tranque.vision.table_reader import TableReader


def replay(
    recording: Annotated[
        Path, typer.Argument(metavar="VIDEO|FOLDER", help="In a folder, each picture is one view.")
    ],
    rules: Preset = "parejas",
    option: Options = None,
    bottom: Bottom = "south",
    as_json: AsJson = False,
    weights: Weights = None,
) -> None:
    """Follow a recorded game, as the live camera would."""
    chosen, stills = table_rules(rules, option or []), recording.is_dir()
    frames = folder_frames(recording) if stills else video_frames(recording)
    hands = 0
    for event in follow(
        frames, TableReader(weights), chosen, one_of(bottom, SEATS, "--bottom"), stills
    ):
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
        case HandEnded(result=result):
            return {"event": "hand", "time": time} | result_view(result)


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
        case HandEnded(result=result):
            print_result(result)
