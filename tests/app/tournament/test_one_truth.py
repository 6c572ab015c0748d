"""After any mistake that is put right, a tournament is as if it had been entered right at first.

A seed picks the format, a final and the number of tables: every 16 seeds have each combination.
"""

import os
import random

import pytest

from tests.app.tournament.venues import Careless, Truth, Venue

# By default, five that have every format, a void final, a replay and pairings that stay.
SEEDS = range(int(os.environ.get("TRANQUE_SEEDS", 0))) or (0, 4, 7, 13, 14)
FORMATS = ("swiss", "round-robin", "knockout", "rotating")


def kinds(view):
    return {flag["reason"] for flag in view["flags"]}


def seated(round_):
    teams = (team for seat in round_["tables"] for team in seat["sides"])
    return [*(one for team in teams for one in team), *round_["resting"]]


class Evening:
    def __init__(self, open_api, seed):
        self.chance = chance = random.Random(seed)
        self.format = FORMATS[seed % 4]
        self.has_final = self.format != "knockout" and (seed + seed // 4) % 2 == 0
        self.right, self.careless = Venue(open_api, "right"), Careless(open_api, "wrong", chance)
        self.truths = {}
        few_tables = (seed // 2 + seed // 8) % 2
        self.both(
            name="Copa",
            format=self.format,
            tables=chance.randint(1, 2) if few_tables else None,
            tie_breaks=chance.choice([["wins", "efectividad", "points"], ["wins", "head_to_head"]]),
        )
        count = chance.randint(8, 10) if self.format == "rotating" else chance.randint(5, 9)
        self.both("/pairs", text="\n".join(map(self.name, range(count))))

    def name(self, number):
        return f"Ñ{number}" if self.format == "rotating" else f"Ana {number} / Luis {number}"

    def both(self, *request, **body):
        self.careless(*request, **body)
        return self.right(*request, **body)

    def compare(self, in_full=False):
        careless, right = self.careless.shown(in_full), self.right.shown(in_full)
        assert sorted(careless.items() ^ right.items(), key=str) == []

    def play(self):
        for _ in range(9 if self.format == "knockout" else self.chance.randint(2, 3)):
            self.play_a_round()
        if self.has_final:
            active = sum(pair["active"] for pair in self.right.view["pairs"])
            sizes = [size for size in (2, 4, 4, 8) if size <= active]
            self.play_a_round(self.chance.choice(sizes[self.format == "rotating" :]))
            for _ in range(self.chance.choice([0, 2, 2, 2])):
                self.play_a_round()
        self.end()

    def play_a_round(self, final=None):
        if final or not self.right.view["complete"]:
            self.start(final)
            self.compare()
            self.finish()
            self.change_the_field()
            self.compare()

    def draw(self, venue, final):
        return venue("/final", size=final) if final else venue("/draw", seed=7, allow_repeats=True)

    def start(self, final):
        """A wrong result may be in the careless draw, and is noticed before or after the start."""
        careless, settled = self.careless, []
        due = self.draw(self.right, final)
        for tie in (one for one in due["flags"] if one["reason"] == "tie_for_the_final" and final):
            settled.append(self.chance.sample(tie["pairs"], len(tie["pairs"])))
            self.right("/tie", "PUT", order=settled[-1])
            due = self.draw(self.right, final)
        mend = self.spoil(of_the_last_round=not final) if self.chance.random() < 0.7 else None
        if mend and careless.view["complete"] and not final:
            mend()
            mend = None
        drawn = self.draw(careless, final)
        too_late = mend and self.chance.random() < 0.6 and self.can_be_mended(drawn, due, final)
        if too_late:
            careless("/start")
        if mend:
            mend()
        for order in settled:
            careless("/tie", "PUT", order=order)
        if too_late and not final:
            self.start_as_played(due["round"], drawn["round"])
            return
        if too_late:
            view = careless.view
            assert "other_finalists" in kinds(view)
            careless.write(view["round"]["tables"][0], "hands", winner="us", points=100)
            careless("/final", "DELETE")
        elif seated(drawn["round"]) != seated(due["round"]):
            assert "stale_draw" in kinds(careless.view)
            if self.chance.random() < 0.5:
                careless("/draw", "DELETE")
        self.draw(careless, final)
        self.both("/start")

    def can_be_mended(self, drawn, due, final):
        """Whether the wrong round, once started, can still become the right one."""
        if final:
            return set(drawn["finalists"]) != set(due["finalists"])
        pairs = due["pairs"]
        wrong, right = drawn["round"], due["round"]
        same_byes = wrong["resting"] == right["resting"]
        return not due["bracket"] or (same_byes and all(one["active"] for one in pairs))

    def start_as_played(self, due, drawn):
        """A knockout's wrong match is played again. Other pairings stay, so both get them."""
        if not due["stage"]:
            have = seated(due)
            for place, wanted in enumerate(seated(drawn)):
                if have[place] != wanted:
                    have = seated(self.right("/swap", pairs=(have[place], wanted))["round"])
        else:
            for wrong, right in zip(drawn["tables"], due["tables"], strict=True):
                if wrong["sides"] != right["sides"]:
                    self.play_again(drawn["number"], wrong["table"])
        self.right("/start")

    def play_again(self, number, table):
        careless = self.careless
        view = careless.view
        assert "misplaced" in kinds(view)
        if (seat := view["round"]["tables"][table - 1])["match"]:
            careless.play(number, seat, Truth.drawn(self.chance))
        careless(f"/rounds/{number}/tables/{table}/replay")
        if seat["match"]:
            careless("/seat", table=table, at=seat["at"])

    def spoil(self, of_the_last_round=False, unfinished=False):
        last = max((number for number, _ in self.truths), default=0)
        known = [key for key in self.truths if key[0] == last or not of_the_last_round]
        if unfinished:  # the pad's result would take the place of a typed one
            known = [
                key for key in known if not (self.truths[key].hands and self.truths[key].typed)
            ]
        key = self.chance.choice(known) if known else None
        return key and self.careless.spoil(*key, self.truths[key], unfinished)

    def finish(self):
        round_ = self.right.view["round"]
        number = round_["number"]
        if self.chance.random() < 0.5 and (mend := self.spoil(unfinished=True)):
            assert "no_result" in kinds(self.careless.view)
            mend()
        for seat in round_["tables"]:
            table, truth = seat["table"], Truth.drawn(self.chance)
            self.truths[number, table] = truth
            if not seat["at"] and (truth.hands or self.chance.random() < 0.5):
                self.both("/seat", table=table)
            for venue in (self.right, self.careless):
                venue.api.seconds += 20
                venue.play(number, venue.view["round"]["tables"][table - 1], truth)
            if self.chance.random() < 0.2:
                self.careless.slip()
            if self.chance.random() < 0.3:
                self.careless.mishap()

    def change_the_field(self):
        view, what = self.right.view, self.chance.random()
        index = self.chance.randrange(count := len(view["pairs"]))
        if what < 0.25 and all(pair["active"] for pair in view["pairs"]):
            self.both(f"/pairs/{index}", "PATCH", active=False)
        elif what < 0.35 and not view["bracket"]:
            self.both("/pairs", text=self.name(count))

    def end(self):
        for tie in (one for one in self.both("/closed", "PUT", on=True)["flags"] if one["pairs"]):
            self.both("/tie", "PUT", order=self.chance.sample(tie["pairs"], len(tie["pairs"])))
        self.careless("/closed", "PUT", on=False)
        self.spoil()()
        self.careless("/closed", "PUT", on=True)
        self.careless.mishap()
        self.compare(in_full=True)


@pytest.mark.parametrize("seed", SEEDS)
def test_mistakes_that_are_put_right_leave_no_trace(open_api, seed):
    Evening(open_api, seed).play()
