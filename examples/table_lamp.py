"""Light a lamp as the table plays: python examples/table_lamp.py SERVER [LAMP]

SERVER is an address such as http://localhost:8000, with ?table=2 for another table. LAMP is the
address of a light that runs WLED. Without one, each colour is only printed.
"""

import json
import sys
import time
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

COLOURS = {
    "blue": (0, 80, 255),
    "red": (255, 40, 0),
    "green": (0, 200, 60),
    "violet": (150, 0, 255),
    "amber": (255, 140, 0),
    "white": (255, 220, 180),
}
SIDES = {"us": "blue", "them": "red", "south": "blue", "east": "red"}
SIDES |= {"north": "green", "west": "violet"}


def events(server: str) -> Iterator[dict[str, Any]]:
    """Without end. After a break it goes on from the last event that came whole."""
    address, last_id = urlsplit(server)._replace(path="/api/events").geturl(), ""
    while True:
        try:
            # The server sends something every 15 seconds, so a longer silence is a break.
            with urlopen(Request(address, headers={"Last-Event-ID": last_id}), timeout=40) as lines:
                fields: dict[str, str] = {}
                for line in lines:
                    name, _, value = line.decode().strip().partition(": ")
                    if name:
                        fields[name] = value
                        continue
                    last_id = fields.get("id", last_id)
                    if "data" in fields:
                        yield json.loads(fields["data"])
                    fields = {}
        except HTTPError as refusal:
            sys.exit(f"{address}: {refusal.read().decode()}")
        except (OSError, HTTPException) as error:
            print(f"No connection, trying again: {error}", file=sys.stderr)
        time.sleep(1)


def colour_for(event: dict[str, Any]) -> str | None:
    match event:
        case {"event": "hand" | "match", "change": "entered" | "won", "winner": str(side)}:
            return SIDES[side]
        case {"event": "question", "change": "asked"}:
            return "amber"
        case {"change": "current" | "started" | "removed" | "played"}:
            return "white"
    return None


def light(lamp: str, colour: str, blink: bool) -> None:
    state = {"on": True, "seg": [{"col": [COLOURS[colour]], "fx": int(blink)}]}
    headers = {"Content-Type": "application/json"}
    try:
        urlopen(Request(f"{lamp}/json/state", json.dumps(state).encode(), headers), None, 3).close()
    except OSError as error:
        print(f"The lamp did not answer: {error}", file=sys.stderr)


if len(sys.argv) < 2:
    sys.exit(__doc__)
shown = None
for event in events(sys.argv[1]):
    colour, won = colour_for(event), event["change"] == "won"
    if colour and (colour, won) != shown:
        shown = (colour, won)
        for lamp in sys.argv[2:]:
            light(lamp.rstrip("/"), colour, blink=won)
        print(f"{event['event']} {event['change']}: {colour}", flush=True)
