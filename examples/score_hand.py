"""Score a finished hand, and show whose tiles count: python examples/score_hand.py PHOTO [RULES]"""

import sys

import tranque

result = tranque.score(*sys.argv[1:3])
print(result.explanation.message if result.explanation else "No result")
for seat in result.counted:
    print(f"  {seat}: {result.pips.get(seat, 'not shown')}")
for doubt in result.doubts:
    print(f"  Not sure: {doubt.message}")
