"""Call out the ends and each hand: python examples/call_the_game.py VIDEO|CAMERA [RULES]"""

import sys
from collections import Counter

import tranque

points: Counter[str] = Counter()
for event in tranque.follow(*sys.argv[1:3]):
    match event:
        case tranque.ChainEvent(ends=(left, right)):
            print(f"{event.time:6.1f} s  ends {left} and {right}")
        case tranque.HandEvent(sure=False) | tranque.PassEvent(sure=False):
            print(f"{event.time:6.1f} s  not sure: count this one yourselves")
        case tranque.HandEvent(winner=str(side)) | tranque.PassEvent(side=side):
            points[side] += event.points or 0
            print(f"{event.time:6.1f} s  {event.points} for {side}, who now have {points[side]}")
