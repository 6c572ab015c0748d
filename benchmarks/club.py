"""A large club's ranking and calls, and how well the rating finds strengths that are known."""

import asyncio
import json
import random
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import mean

from benchmarks.live import open_page, report
from harness.clubs import agreements, season
from harness.serving import Server
from tranque.app.store.folder import Store
from tranque.scoring.game.hand import Hand
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import PAIRS, SEATS
from tranque.scoring.match.events import HandPlayed, Stamp
from tranque.scoring.match.origin import Origin

PLAYERS = [f"Player {number}" for number in range(200)]
MATCHES, A_NIGHT = 20_000, 40
TABLES = 10


def fill(folder):
    """Weekly nights. Each match has two hands, since a ranking reads only results."""
    chance = random.Random(0)
    with closing(Store(folder)) as store:
        with store.database.transaction() as sql:
            connection = sql
        connection.execute("PRAGMA synchronous = OFF")  # only while filling
        for count in range(MATCHES):
            weeks_ago = (MATCHES - count) // A_NIGHT + 1
            store.calendar.learn(time.time() - weeks_ago * 7 * 86400 + count % A_NIGHT * 400)
            names = dict(zip(SEATS, chance.sample(PLAYERS, 4), strict=True))
            match = store.ledger.start(Origin.CASUAL, "parejas", Rules(target=100), names)
            for side, pips in zip(
                chance.sample(PAIRS, 2), (chance.randrange(100), 100), strict=True
            ):
                match = store.ledger.add(match, HandPlayed(Hand(side, pips)), Stamp())


def timed(server, what, path):
    started = time.perf_counter()
    answer = server.owner.get(path).raise_for_status().json()
    print(f"{what}: {time.perf_counter() - started:.2f} s")
    return answer


def rankings(server):
    best = timed(server, "the ranking of all time, first after a start", "/api/ratings")["players"][
        0
    ]
    timed(server, "again", "/api/ratings")
    timed(server, "a player's page", f"/api/ratings/{best['id']}")
    for which, skip in (("latest", 0), ("oldest", MATCHES - 1)):
        match = server.owner.get(f"/api/matches?limit=1&skip={skip}").json()["matches"][0]["id"]
        server.owner.patch(f"/api/matches/{match}/hands/1", json={"points": 1}).raise_for_status()
        time.sleep(2)  # the copy of the scores that a finished match sets off
        timed(server, f"after a correction of the {which} match", "/api/ratings")
    timed(server, "the roster", "/api/players")


async def calls(server):
    """From sending a match's last hand until table 1's television has the call."""
    owner, delays = server.owner, []
    owner.put("/api/night", json={"tables": TABLES, "options": {"target": 100}}).raise_for_status()
    for name in PLAYERS:
        owner.post("/api/night/arrivals", json={"names": [name]}).raise_for_status()
    matches = {n: owner.post(f"/api/night/tables/{n}/start").json() for n in range(1, TABLES + 1)}
    reader, _writer = await open_page(server.port)

    async def heard(called):
        async for line in reader:
            if (
                line.startswith(b"data: {")
                and bool(json.loads(line[6:])["night"]["calls"]) == called
            ):
                return time.perf_counter()
        raise EOFError

    for table in list(matches) * 6:
        await asyncio.sleep(1)
        path, started = f"/api/matches/{matches[table]['id']}/hands", time.perf_counter()
        sent = asyncio.to_thread(owner.post, path, json={"winner": "us", "points": 100})
        delays.append(1000 * ((await asyncio.gather(heard(True), sent))[0] - started))
        matches[table] = owner.post(f"/api/night/tables/{table}/start").json()
        await heard(False)
    report("the next call", delays)


if __name__ == "__main__":
    for nights in (4, 12, 40):
        found = [agreements(*season(seed, nights)) for seed in range(2000, 2100)]
        means = ", ".join(f"{way} {mean(one[way] for one in found):.2f}" for way in found[0])
        ahead = sum(max(one, key=one.get) == "rating" for one in found)
        print(f"{nights} nights: {means}; the rating is best in {ahead} of {len(found)} clubs")
    with tempfile.TemporaryDirectory() as scratch:
        fill(Path(scratch))
        with Server(Path(scratch)) as running:
            rankings(running)
            asyncio.run(calls(running))
