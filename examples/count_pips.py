"""Add up the face-up tiles in each photo: python examples/count_pips.py PHOTO..."""

import sys

import tranque

for name in sys.argv[1:]:
    try:
        reading = tranque.read(name)
    except tranque.Refusal as refusal:
        print(f"{name}: {refusal}")
        continue
    print(f"{name}: {reading.total} pips on {len(reading.tiles)} tiles")
    for doubt in reading.doubts:
        print(f"  {doubt.message}")
