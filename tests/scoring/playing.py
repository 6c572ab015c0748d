from tranque.scoring.game.hand import Hand
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.match import actions, events
from tranque.scoring.match.events import Entry
from tranque.scoring.match.state import Match


class Play:
    """A match in memory, written to through the referee."""

    def __init__(self, preset="parejas", **options):
        self.rules, self.log, self.minutes = PRESETS[preset].with_options(options), [], 0

    @property
    def match(self):
        return Match(self.rules, {}, self.log)

    @property
    def score(self):
        return tuple(self.match.score.values())

    def do(self, request, *values, **named):
        event = request(self.match, *values, **named)
        if event:
            self.log = [*self.log, Entry(len(self.log) + 1, event, self.minutes * 60)]
        return self.match

    def hand(self, winner, pips=0, **facts):
        return self.do(actions.add_hand, None, Hand(winner, pips, **facts))

    def tie(self):
        return self.hand(None, ending="tranque")

    def offend(self, seat, offence):
        return self.do(actions.in_play, events.Infraction(seat, offence))
