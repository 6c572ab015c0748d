"""The page's copy of the rules, run under node, against the server's on seeded cases."""

import json
import subprocess
from dataclasses import asdict
from itertools import combinations, product, takewhile
from pathlib import Path
from random import Random
from typing import get_args

import pytest

from tests.forked_server import ForkedServer
from tranque.app.match.views.match import line_view
from tranque.scoring.game.blocked import decide_tranque
from tranque.scoring.game.hand import Hand, hand_sum
from tranque.scoring.game.position import Position
from tranque.scoring.game.result import Result
from tranque.scoring.game.rules import CHOICES, PRESETS
from tranque.scoring.game.seats import seats_of
from tranque.scoring.game.tiles import full_set, pip_sum
from tranque.scoring.match.events import Entry, HandPlayed, LeftOpen, Offence, Stamp
from tranque.scoring.match.penalties import FINE, penalty_for
from tranque.scoring.match.state import Match

PAGE = Path(__file__).parent / "page"
MATCHES, MOST_WRITES = 7, 16  # for each preset, and in each match
OFFENCES = get_args(Offence)

TO_A_TARGET = [name for name, rules in PRESETS.items() if not rules.lowest_wins]

# Values to try for each option. A new option with a fixed list of values joins by itself.
VALUES = CHOICES | {
    "lowest_wins": (False,),
    "set": (6, 9),
    "players": (2, 3, 4, 4),
    "target": (6, 60, 150, 500),
    "capicua": (0, 25, 100, "double"),
    "chuchazo": (0, 25, 100),
    "opening_pass": (0, 2, 25),
    "opening_pass_mixed": (0, 50),
    "all_pass": (0, 3, 25),
    "premios": ((), (50, 25), (100, 75, 50, 25, 10, 5)),
}
# Options that matter only together, which chance would seldom draw.
TOGETHER = [{"pass_bonus_can_win": False, "all_pass": 25, "opening_pass": 25, "target": 150}]
# What the page says of a match while writes are unsent, and of each of their lines.
FORECAST = (
    "score",
    "needed",
    "winner",
    "winners",
    "won_by",
    "next_hand",
    "opener",
    "last_opener",
    "opening_tile",
    "opening_pass_paid",
    "premio",
    "warned",
)
LINE = ("side", "points", "resets")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("rules") / "data") as running:
        yield running


def ask_the_page(calls):
    node = ["node", "--import", PAGE / "globals.js", PAGE / "answer.js"]
    return json.loads(subprocess.check_output(node, input=json.dumps(calls), text=True))


def assert_page_answers(cases):
    """Each case is a call and its right answer."""
    answers = ask_the_page([call for call, _ in cases])
    for (call, right), answer in zip(cases, answers, strict=True):
        assert answer == right, call


def variants(chance, preset, count):
    """The preset, then with each of `TOGETHER`, then with about half of its options drawn anew."""
    yield from map(PRESETS[preset].with_options, [{}, *TOGETHER])
    for _ in range(count - 1 - len(TOGETHER)):
        changed = [key for key in VALUES if chance.random() < 0.5]
        options = {key: chance.choice(VALUES[key]) for key in changed}
        if options.get("players", PRESETS[preset].players) != 4:
            options["sides"] = "individual"
        yield PRESETS[preset].with_options(options)


def any_hand(chance, rules):
    """One that the keypad can enter."""
    if chance.random() < 0.2:
        return Hand(None, 0, "tranque")
    winner, pips = chance.choice(rules.all_sides), chance.choice([0, 10, 20, *range(1, 45, 4)])
    leader = chance.choice([None, *seats_of(winner)])
    if chance.random() < 0.25:
        return Hand(winner, pips, "tranque", leader=leader)
    capicua, chuchazo, touched = (chance.random() < share for share in (0.3, 0.3, 0.15))
    return Hand(winner, pips, "domino", capicua, chuchazo, touched, leader)


def body_of(hand):
    body = asdict(hand)
    return {"points": body.pop("pips"), **body}


def any_write(chance, rules, match):
    """The path and body of one that the page offers in this match, and that does not forfeit it."""
    side, seat = chance.choice(rules.all_sides), chance.choice(rules.seats)
    passes = [{"kind": "all"}]
    if not match["opening_pass_paid"]:
        passes += [{"kind": "opening"}, {"kind": "opening", "after_double": False}]
    offence = chance.choice([one for one in OFFENCES if one != "pass-on-purpose"])
    others = [
        ("opener", {"opener": chance.choice([side, seat])}),
        ("redeals", {"reason": "misdeal"}),
        ("adjustments", {"side": side}),
        ("adjustments", {"side": side, "points": chance.choice([-30, -1, 1, 30])}),
        ("infractions", {"seat": seat, "offence": offence}),
    ]
    # To where a pass reaches the target exactly, or falls one short.
    to_the_brink = rules.target - rules.all_pass - chance.randrange(2) - match["score"][side]
    if to_the_brink and rules.all_pass and not rules.pass_bonus_can_win:
        others += [("adjustments", {"side": side, "points": to_the_brink})] * 4
    paid = [("bonuses", one | {"side": side}) for one in passes if rules.pass_points(**one)]
    if rules.score_ends:
        paid += [("bonuses", {"kind": "ends", "side": side, "points": chance.randrange(5, 40, 5)})]
    hand = ("hands", body_of(any_hand(chance, rules)) | {"number": match["next_hand"]})
    return chance.choice([hand] * 6 + paid * 2 + others)


def play(server, chance, rules, most=MOST_WRITES):
    """The match at its start and after each write, and the writes."""
    states, writes = [server.start_match(options=rules.as_options())], []
    while len(writes) < most and not states[-1]["winner"]:
        path, body = any_write(chance, rules, states[-1])
        stamp = {"id": str(len(writes)), "author": "ana", "seen": states[-1]["revision"]}
        writes.append({"path": path, "body": body | stamp})
        sent = server.owner.post(
            f"/api/matches/{states[0]['id']}/writes", json={"writes": writes[-1:]}
        )
        answer = sent.raise_for_status().json()
        assert answer["outcomes"][0]["outcome"] in ("written", "unchanged"), writes
        states.append(answer["match"])
    return states, writes


def lines_since(before, after):
    """Those that the page draws while they are unsent."""
    lines = sorted(after["hands"] + after["extras"], key=lambda line: line["row"])
    new = [line for line in lines if line["event"] > before["revision"]]
    drawn = ("hand", "bonus", "ends", "adjustment", "warning", "fine")
    return [line for line in new if line["kind"] in drawn]


def outline(match, lines, streak):
    return {key: match[key] for key in FORECAST} | {
        "on_the_board": streak and set(match["on_the_board"]),
        "lines": [{key: line.get(key) for key in LINE} for line in lines],
        "hands": [line["number"] for line in lines if line.get("kind") == "hand"],
    }


@pytest.mark.parametrize("preset", TO_A_TARGET)
def test_unsent_writes_show_what_the_server_then_makes_of_them(server, preset):
    """The phone goes offline at each point of a match, and stays so for any number of writes."""
    chance = Random(preset)
    played = [play(server, chance, rules) for rules in variants(chance, preset, MATCHES)]
    outages = [(states[n:], writes[n:]) for states, writes in played for n in range(len(writes))]
    answers = ask_the_page([("forecasts", states[0], writes) for states, writes in outages])
    for ((before, *later), writes), forecasts in zip(outages, answers, strict=True):
        streak = before["rules"]["streak"]
        for count, (shown, after) in enumerate(zip(forecasts, later, strict=True), 1):
            case = str([before["rules"], before["score"], writes[:count]])
            right = outline(after, lines_since(before, after), streak)
            assert outline(shown, shown["unsent"], streak) == right, case
            assert shown["shuffler"] in (None, after["shuffler"]), case


@pytest.mark.parametrize("preset", TO_A_TARGET)
def test_unsent_corrections_and_removals_show_what_the_server_then_counts(server, preset):
    chance, cases = Random(preset), []
    for rules in variants(chance, preset, 4):
        # The page does not know what a pass would have paid once the server has dropped it.
        rules = rules.with_options({"pass_bonus_can_win": True})
        before = play(server, chance, rules, most=8)[0][-1]
        lines, writes = before["hands"] + before["extras"], []
        for n, line in enumerate(chance.sample(lines, min(len(lines), 3))):
            body = {"id": f"change-{n}", "author": "ana", "event": line["event"]}
            if line["kind"] == "hand" and chance.random() < 0.7:
                hand = body_of(any_hand(chance, rules))
                writes.append({"path": f"hands/{line['number']}", "body": body | hand})
            else:
                writes.append({"path": "removals", "body": body})
        sent = server.owner.post(f"/api/matches/{before['id']}/writes", json={"writes": writes})
        cases.append((("forecasts", before, writes), sent.raise_for_status().json()["match"]))

    def counted(match, lines):
        totals = {key: match[key] for key in ("score", "winner", "next_hand", "premio")}
        return totals, {one["event"]: (one["points"], one["counted"]) for one in lines}

    for (call, after), shown in zip(cases, ask_the_page([call for call, _ in cases]), strict=True):
        kept = [line for line in shown[-1]["lines"] if line["event"] not in shown[-1]["leaving"]]
        assert counted(shown[-1], kept) == counted(after, after["hands"] + after["extras"]), call


def any_train_write(chance, match):
    """What one phone may do: enter anybody's next hand, or change what it had from the server."""
    side = chance.choice(list(match["score"]))
    left = {side: chance.choice([0, 5, 5, 120])}
    cells = [(one["number"], one["left"][side]) for one in match["rounds"] if side in one["left"]]
    to_come = [one["number"] for one in match["rounds"] if side not in one["left"]]
    changes = [(f"hands/{number}", {"left": left}) for number, _ in cells]
    changes += [("removals", {"event": cell["event"]}) for _, cell in cells[-1:]]
    entries = [("hands", {"number": number, "left": left}) for number in to_come[:1]]
    adjustment = ("adjustments", {"side": side, "points": chance.choice([-5, 5])})
    return chance.choice(entries * 12 + changes + [adjustment])


def test_unsent_leftovers_show_what_the_server_then_makes_of_them(server):
    chance, cases = Random(0), []
    for players in (2, 2, 2, 3, 3, 4, 5, 8):
        options = {"players": players, "hands": 3 if players < 5 else 2}
        states = [server.start_match(rules="mexican-train", options=options)]
        writes = []
        while not states[-1]["winner"]:
            path, body = any_train_write(chance, states[-1])
            stamp = {"id": str(len(writes)), "author": "ana", "seen": states[-1]["revision"]}
            writes.append({"path": path, "body": body | stamp})
            states.append(server.write("writes", writes=writes[-1:])["match"])
        for start in range(len(writes)):
            # A phone cannot remove a number that it has not sent: it takes the write back.
            run = [
                writes[start],
                *takewhile(lambda w: w["path"] != "removals", writes[start + 1 :]),
            ]
            cases.append((("forecasts", states[start], run), states[start + 1 :]))

    def outline(match):
        keys = ("score", "winner", "winners", "next_hand", "waiting_for", "opening_double")
        left = [{side: c["pips"] for side, c in one["left"].items()} for one in match["rounds"]]
        return left, {key: match[key] for key in keys}

    assert any(len(later[-1]["winners"]) > 1 for _, later in cases)
    for (call, later), shown in zip(cases, ask_the_page([c for c, _ in cases]), strict=True):
        assert [*map(outline, shown)] == [*map(outline, later[: len(shown)])], call[2]


def test_who_wins_a_tie_between_players():
    cases = []
    ties = ("opener", "blocker", "non-blocker")
    for tie, direction, players in product(ties, CHOICES["direction"], (2, 3, 4)):
        rules = PRESETS["cubano"].with_options(
            {"sides": "individual", "tie": tie, "direction": direction, "players": players}
        )
        seats, score = rules.seats, dict.fromkeys(rules.seats, 0)
        match = {"rules": rules.as_options(), "direction": direction, "score": score}
        for level, seat in product([*combinations(seats, 2), *combinations(seats, 3)], seats):
            pips = {one: 5 if one in level else 9 for one in seats}
            winner, _ = decide_tranque(pips, rules, seat, seat)
            cases.append((("winnerOfTie", match, level, seat), winner))
    assert_page_answers(cases)


def test_a_hand_for_an_open_line_has_that_lines_premio():
    """Only a camera leaves a line open, so these matches are counted here, without a server."""
    chance, cases = Random(0), []
    for rules in (one for preset in TO_A_TARGET for one in variants(chance, preset, 30)):
        rules = rules.with_options({"target": 10_000, "streak": False})
        events = [HandPlayed(any_hand(chance, rules)) for _ in range(4)]
        events.insert(chance.randrange(5), LeftOpen("hand", "proposal"))
        match = Match(rules, {}, [Entry(n, one, n) for n, one in enumerate(events, 1)])
        (line,), hand = match.open_lines, any_hand(chance, rules)
        filled = match.with_entries([Entry(6, HandPlayed(hand), 6, Stamp(fills=line.event))])
        shown = {
            "id": "match",
            "rules": rules.as_options(),
            "score": match.score,
            "next_hand": match.next_hand,
            "hands": [line_view(one, row).model_dump() for row, one in enumerate(match.hands)],
            "extras": [],
            "infractions": {},
            "questions": [
                {"event": line.event, "number": line.hand_number, "row": line.lines_before}
            ],
            "writes": [],
        }
        write = {"path": "hands", "body": body_of(hand) | {"author": "ana", "fills": line.event}}
        (points,) = (one.points for one in filled.hands if one.event == 6)
        cases.append((("forecasts", shown, [write]), points))
    for (call, points), (shown,) in zip(cases, ask_the_page([c for c, _ in cases]), strict=True):
        assert shown["unsent"][0]["points"] == points, call


def test_what_hands_and_passes_pay():
    chance, cases = Random(0), []
    for rules in (one for preset in TO_A_TARGET for one in variants(chance, preset, 40)):
        options = rules.as_options()
        match = {"rules": options, "score": dict.fromkeys(rules.all_sides, 0)}
        cases.append((("onlyTheWinnerMatters", options), rules.only_the_winner_matters))
        for kind, after_double in product(("opening", "all"), (True, False)):
            call = ("passPoints", options, {"kind": kind, "after_double": after_double})
            cases.append((call, rules.pass_points(kind, after_double)))
        for hand in (any_hand(chance, rules) for _ in range(12)):
            premio, seat = chance.choice([0, 75]), chance.choice(rules.seats)
            call = ("pointsOf", body_of(hand), options, premio)
            cases.append((call, sum(hand_sum(hand, rules, premio).values())))
            if hand.winner and rules.worth != "one":
                counted = Result(Position(), rules, hand, ()).counted_seats
                cases.append((("seatCounts", match, seat, hand.winner), seat in counted))
    assert_page_answers(cases)


def test_penalties_and_the_pips_of_a_set():
    pips = {str(highest): pip_sum(full_set(highest)) for highest in CHOICES["set"]}
    penalties = [
        (("penaltyFor", *facts), penalty_for(*facts)) for facts in product(OFFENCES, (True, False))
    ]
    assert_page_answers([(("FINE",), FINE), (("PIPS_IN_SET",), pips), *penalties])
