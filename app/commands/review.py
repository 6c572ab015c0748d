"""`tranque review`."""

from typing import Annotated

import typer

from tranque.app.commands.common import AsJson, print_json
from tranque.app.commands.table_options import Options, Preset, table_rules
from tranque.app.match.files.hand_record import MOST_BYTES, parse_records
from tranque.app.match.views.findings import review_view
from tranque.scoring.review.checks import review as review_hand

HandFile = Annotated[
    typer.FileBinaryRead,
    typer.Argument(
        metavar="HAND.json",
        help="A hand's moves and hands, or the output of replay --json. - is standard input.",
    ),
]


def review(
    record: HandFile,
    rules: Preset = "parejas",
    option: Options = None,
    as_json: AsJson = False,
) -> None:
    """Check a finished hand for a false pass, a false tranque or a tile that does not fit."""
    chosen = table_rules(rules, option or [])
    hands = [one.followed(chosen) for one in parse_records(record.read(MOST_BYTES + 1))]
    for number, hand in enumerate(hands, 1):
        moves = hand.moves
        findings = review_hand(moves, hand.hands, chosen, unseen=hand.unseen)
        if as_json:
            print_json(review_view(findings))
            continue
        lines = [f"Move {one.move}: {one.message({}).en}" for one in findings] or [
            "No fault found."
        ]
        if unsure := sum(not move.sure for move in moves):
            lines.append(f"Not judged, as they are not sure: {unsure} of {len(moves)} moves.")
        for line in lines:
            print(f"Hand {number}. " * (len(hands) > 1) + line)
