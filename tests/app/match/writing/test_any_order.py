"""Whatever the network does, the pad is what happened at the table, or a question is open."""

import os
from bisect import bisect

import pytest

from tests.app.match.writing.evening import Evening, numbered_hand
from tranque.scoring.match import events

SEEDS = range(int(os.environ.get("TRANQUE_SEEDS", 12)))
FINE = {"seat": "east", "offence": "pass-by-mistake"}


def play(evening):
    """Gives what happened, and when. Few values are used, so that different hands look alike."""
    rng, happened, times = evening.rng, [], []
    for serial in range(9):
        evening.wait(rng.uniform(70, 200))
        times.append(evening.seconds - 1)
        side = rng.choice(["us", "them"])
        writers = rng.sample(evening.phones, rng.randint(0, 3))
        writers += [evening.judge] * bool(evening.judge and rng.random() < 0.2)
        if evening.judge and rng.random() < 0.12:
            happened.append(("them", -25))
            evening.judge.write(evening.seconds, "infractions", **FINE)
        elif writers and rng.random() < 0.25:
            happened.append((side, 25))
            for phone in writers:
                evening.wait(rng.uniform(1, 6))
                phone.write(evening.seconds, "bonuses", kind="all", side=side)
        else:
            happened.append((side, rng.choice([10, 20])))
            play_a_hand(evening, serial, *happened[-1], writers)
    return happened, times


def play_a_hand(evening, serial, side, pips, writers):
    """Nobody looks at the pad first. Some mistype, but one source at least is right."""
    rng = evening.rng
    if not writers or rng.random() < 0.5:
        sure = rng.random() < 0.6
        evening.film(serial, numbered_hand(serial, side, pips + 3 * (not sure)), sure)
    careful = rng.choice(writers) if writers else None
    for phone in writers:
        evening.wait(rng.uniform(1, 7))
        facts = {"winner": side, "ending": "tranque", "compared": (serial, serial)}
        if rng.random() < 0.15:
            phone.write(evening.seconds, "hands", points=99, **facts)
            phone.take_back(evening.seconds)
        slip = rng.choice([0, 0, 1, 2]) * (phone is not careful)
        phone.write(evening.seconds, "hands", points=pips + slip, **facts)


def pad_of(machine):
    return [(line.side, line.points) for line in machine.record.match.lines]


def answer_one(machine, happened, times):
    """As people who remember what happened, and look only at the question."""

    def serial(entry):
        hand = getattr(entry.event, "hand", None)
        return hand.compared[0] if hand else bisect(times, entry.made) - 1

    def is_right(entry):
        hand = getattr(entry.event, "hand", None)
        return not hand or (hand.winner, hand.pips) == happened[serial(entry)]

    match = machine.record.match
    entry = match.log[match.open_lines[0].event - 1]
    if isinstance(entry.event, events.LeftOpen):
        side, pips = happened[number := serial(entry)]
        hand = {"winner": side, "points": pips, "ending": "tranque", "compared": (number, number)}
        stamp = {"author": "looker", "seen": len(match.log), "fills": entry.number}
        write = {"path": "hands", "body": hand | stamp}
    else:
        question = match.versions.questions[entry.number]
        held, rival = question.held, question.rival
        same = rival and serial(held) == serial(rival)
        keep = "both" if not same else "pad" if is_right(rival) else "write"
        write = {"path": "answers", "body": {"event": entry.number, "keep": keep}}
    assert machine.take([write], has_key=True)[1][0].refusal is None


@pytest.mark.parametrize("in_a_tournament", [False, True])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_pad_is_right_or_asks_and_true_answers_make_it_right(
    tmp_path, monkeypatch, seed, in_a_tournament
):
    evening = Evening(tmp_path, seed, in_a_tournament, monkeypatch)
    happened, times = play(evening)
    evening.settle()
    for machine in evening.machines:
        assert pad_of(machine) == happened or machine.record.match.provisional
    for _ in range(60):
        if not (match := evening.machines[0].record.match).open_lines:
            break
        answer_one(evening.machines[0], happened, times)
        evening.wait(1)
    evening.settle()
    assert not match.open_lines
    assert [pad_of(machine) for machine in evening.machines] == [happened] * len(evening.machines)
    evening.close()
