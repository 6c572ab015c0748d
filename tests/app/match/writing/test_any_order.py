"""Whatever the network does, the pad is what happened at the table, or a question is open."""

import os
from bisect import bisect
from dataclasses import dataclass, field

import pytest

from tests.app.match.writing.evening import Evening, numbered_hand
from tranque.scoring.match import events

SEEDS = range(int(os.environ.get("TRANQUE_SEEDS", 12)))
FINE = {"seat": "east", "offence": "pass-by-mistake"}
SHORT_MATCH = 45  # so that nine lines make two or three matches


@dataclass
class Truth:
    """Each line that was played, when, and in which of the evening's matches."""

    lines: list = field(default_factory=list)
    times: list = field(default_factory=list)
    matches: list = field(default_factory=list)
    begun: dict = field(default_factory=dict)  # the place of each match that people started

    def pad(self, place):
        return [line for line, own in zip(self.lines, self.matches, strict=True) if own == place]

    @property
    def pads(self):
        return [self.pad(place) for place in range(self.matches[-1] + 1)]


def play(evening):
    """Few values are used, so that different hands look alike."""
    rng, truth, place = evening.rng, Truth(), 0
    for serial in range(9):
        if rng.random() < 0.25:
            evening.stop_or_start_the_clock()
        evening.wait(rng.uniform(70, 200))
        truth.times.append(evening.seconds - 1)
        truth.matches.append(place)
        side = rng.choice(["us", "them"])
        writers = rng.sample(evening.phones, rng.randint(0, 3))
        writers += [evening.judge] * bool(evening.judge and rng.random() < 0.2)
        if not writers and evening.table.record.match.winner:  # the camera would begin a rematch
            writers = evening.phones[:1]
        if evening.judge and rng.random() < 0.12:
            truth.lines.append(("them", -25))
            evening.judge.write("infractions", **FINE)
        elif writers and rng.random() < 0.25:
            truth.lines.append((side, 25))
            for phone in writers:
                evening.wait(rng.uniform(1, 6))
                phone.write("bonuses", kind="all", side=side)
        else:
            truth.lines.append((side, rng.choice([10, 20])))
            play_a_hand(evening, serial, *truth.lines[-1], writers)
        total = sum(points for own, points in truth.pad(place) if own == side)
        if total >= evening.table.record.match.rules.target:
            evening.wait(rng.uniform(3, 10))
            # People tap Rematch if they see the match won as it was. Otherwise they play on.
            shown = evening.table.record.match
            if shown.winner and pad_of(shown) == truth.pad(place) and rng.random() < 0.8:
                truth.begun[evening.tap_rematch()] = place + 1
            place += 1
    return truth


def play_a_hand(evening, serial, side, pips, writers):
    """Nobody looks at the pad first. Some mistype, but one source at least is right."""
    rng = evening.rng
    if not writers or (rng.random() < 0.5 and not evening.table.record.match.winner):
        sure = rng.random() < 0.6
        evening.film(serial, numbered_hand(serial, side, pips + 3 * (not sure)), sure)
    facts = {"winner": side, "ending": "tranque", "compared": (serial, serial)}
    careful = rng.choice(writers) if writers else None
    for phone in writers:
        evening.wait(rng.uniform(1, 5))
        if rng.random() < 0.2:
            match_id, wrong = phone.shown.id, phone.write("hands", points=99, **facts)
            if rng.random() < 0.7:
                evening.wait(2)
            phone.take_back(wrong, match_id)
        slip = rng.choice([0, 0, 1, 2]) * (phone is not careful)
        phone.write("hands", points=pips + slip, **facts)
    if (slow := [one for one in evening.phones if one not in writers]) and rng.random() < 0.15:
        evening.wait(rng.uniform(32, 50))
        slow[0].write("hands", points=pips, **facts)


def pad_of(match):
    return [(line.side, line.points) for line in match.lines]


def pads_of(machine):
    pads = [pad_of(record.match) for record in machine.records]
    return pads if pads[-1] else pads[:-1]


def answer_one(machine, truth, rng):
    """As people who remember what happened, and look only at the question, if there is one."""
    records, places = machine.records, [-1]
    for record in records:
        places.append(truth.begun.get(record.id, places[-1] + 1))
    asking = [(n, line) for n, one in enumerate(records) for line in one.match.open_lines[:1]]
    if not asking:
        return False
    n, line = rng.choice(asking)
    record, match = records[n], records[n].match

    def serial(entry):
        hand = getattr(entry.event, "hand", None)
        made = machine.now() - record.age + entry.age
        return hand.compared[0] if hand else bisect(truth.times, made) - 1

    def is_right(entry):
        hand = getattr(entry.event, "hand", None)
        return not hand or (hand.winner, hand.pips) == truth.lines[serial(entry)]

    entry = match.log[line.event - 1]
    if isinstance(entry.event, events.LeftOpen):
        side, pips = truth.lines[number := serial(entry)]
        hand = {"winner": side, "points": pips, "ending": "tranque", "compared": (number, number)}
        stamp = {"author": "looker", "seen": len(match.log), "fills": entry.number}
        write = {"path": "hands", "body": hand | stamp}
    else:
        question = match.versions.questions[entry.number]
        held, rival = question.held, question.rival
        # Only a match that has been left, or a line after the end, offers the next match.
        may_go_on = record is not records[-1] or question.asked.cause == "after_the_end"
        if rival and serial(held) == serial(rival):
            keep = "pad" if is_right(rival) else "write"
        elif not (rival or is_right(held)):
            keep = "pad"
        else:
            keep = "next" if may_go_on and truth.matches[serial(held)] > places[n + 1] else "both"
        write = {"path": "answers", "body": {"event": entry.number, "keep": keep}}
    assert machine.take(record.id, [write], has_key=True)[0].refusal is None
    return True


@pytest.mark.parametrize("kind", ["one_match", "tournament", "rematches"])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_pad_is_right_or_asks_and_true_answers_make_it_right(tmp_path, monkeypatch, seed, kind):
    target = SHORT_MATCH if kind == "rematches" else 10_000
    evening = Evening(tmp_path, seed, kind == "tournament", monkeypatch, target)
    truth = play(evening)
    evening.settle()
    for machine in evening.machines:
        asks = any(record.match.open_lines for record in machine.records)
        assert (
            pads_of(machine) == truth.pads
            or machine.record.match.provisional
            or (kind == "rematches" and asks)
        )
    for _ in range(60):
        if not (asked := answer_one(evening.machines[0], truth, evening.rng)):
            break
        evening.wait(1)
    evening.settle()
    assert not asked
    assert [pads_of(machine) for machine in evening.machines] == [truth.pads] * len(
        evening.machines
    )
    evening.close()
