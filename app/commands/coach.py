"""`tranque coach`."""

from collections.abc import Iterator

from tranque.app.coach.views import Choice, Coaching, coaching_view
from tranque.app.commands.common import AsJson, print_json, with_progress
from tranque.app.commands.review import HandFile
from tranque.app.commands.table_options import Options, Preset, table_rules
from tranque.app.match.files.hand_record import MOST_BYTES, parse_records
from tranque.scoring.coach.analysis import analyse
from tranque.scoring.coach.decisions import Study
from tranque.scoring.game.offers import require
from tranque.scoring.game.tiles import tile_name


def coach(
    record: HandFile, rules: Preset = "parejas", option: Options = None, as_json: AsJson = False
) -> None:
    """Judge each decision of a finished hand, on what its player could know."""
    require(chosen := table_rules(rules, option or []), "coach")
    hands = [one.followed(chosen) for one in parse_records(record.read(MOST_BYTES + 1))]
    for number, hand in enumerate(with_progress(hands, "Studying"), 1):
        study = Study(hand, chosen)
        coaching = coaching_view(analyse(study), {})
        if as_json:
            print_json(coaching)
            continue
        lines = _lines(coaching) if study.adds_up else ["A seat has more tiles than are dealt."]
        for line in lines:
            print(f"Hand {number}. " * (len(hands) > 1) + line)


def _lines(coaching: Coaching) -> Iterator[str]:
    for one in coaching.decisions:
        best, made = one.choices[0], next(choice for choice in one.choices if choice.played)
        why = " ".join(f"{reason.message}." for reason in one.reasons)
        start = f"Move {one.move}: {one.seat} played {_named(made)}"
        if one.verdict == "mistake":
            loss = round(one.loss, 1 if one.loss > 1 else 2)
            yield f"{start} and gave away {loss} points. Better: {_named(best)}. {why}"
        elif one.verdict:
            yield f"{start}, a fine move. {why}"
    mistakes = sum(one.verdict == "mistake" for one in coaching.decisions)
    yield f"Decisions: {len(coaching.decisions)}. Clear mistakes: {mistakes}."
    if coaching.unjudged:
        yield f"Not judged, as the player or their tiles are in doubt: {coaching.unjudged}."


def _named(choice: Choice) -> str:
    return tile_name(choice.tile) + ("" if choice.end is None else f" on the {choice.end}")
