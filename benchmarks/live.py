"""With many stored matches and many open pages: start-up, and how fast a hand reaches them all."""

import asyncio
import json
import statistics
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

from harness.pictures import DOMINO, table_jpeg
from harness.serving import Server
from tranque.app.store.folder import Store
from tranque.scoring.game.hand import Hand
from tranque.scoring.game.rules import Rules
from tranque.scoring.match.events import HandPlayed, Stamp
from tranque.scoring.match.origin import Origin

MATCHES = 10_000
PAGES = 50
HANDS = 200
HANDS_A_MATCH = 9


def fill(folder):
    with closing(Store(folder)) as store:
        with store.database.transaction() as sql:
            connection = sql
        connection.execute("PRAGMA synchronous = OFF")  # only while filling
        for count in range(MATCHES):
            names = {
                seat: f"Player {(count + n * 7) % 40}"
                for n, seat in enumerate(("south", "east", "north", "west"))
            }
            match = store.ledger.start(Origin.CASUAL, "parejas", Rules(), names)
            for number in range(HANDS_A_MATCH):
                event = HandPlayed(Hand("them" if number % 2 else "us", 40))
                match = store.ledger.add(match, event, Stamp())


async def open_page(port, table=1):
    """The page's own event stream, on a bare socket so that the clients cost little."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=10**6)
    writer.write(b"GET /api/live?table=%d HTTP/1.1\r\nHost: localhost\r\n\r\n" % table)
    return reader, writer


async def heard(reader, match_id, hands):
    while True:
        line = await reader.readline()
        match = line.startswith(b"data: {") and json.loads(line[6:])["match"]
        if match and match["id"] == match_id and len(match["hands"]) == hands:
            return time.perf_counter()


async def delays(server):
    """Milliseconds from sending each hand until the last page has it."""
    pages, found = [await open_page(server.port) for _ in range(PAGES)], []
    for count in range(HANDS):
        number = count % HANDS_A_MATCH + 1
        if number == 1:
            match_id = server.start_match()["id"]
            await asyncio.gather(*(heard(reader, match_id, 0) for reader, _ in pages))
        hand = {"number": number, "winner": "us" if number % 2 else "them", "points": 40}
        started = time.perf_counter()
        sent = asyncio.to_thread(server.owner.post, f"/api/matches/{match_id}/hands", json=hand)
        *times, _ = await asyncio.gather(
            *(heard(reader, match_id, number) for reader, _ in pages), sent
        )
        found.append((max(times) - started) * 1000)
        await asyncio.sleep(0.03)
    for _, writer in pages:
        writer.close()
    return found


def report(name, found):
    slow = statistics.quantiles(found, n=20)[-1]
    print(f"{name}: median {statistics.median(found):.0f} ms, 95th percentile {slow:.0f} ms")


def keep_reading_photos(server, stop):
    photo = table_jpeg(DOMINO)
    while not stop.is_set():
        server.owner.post("/api/read", files={"photo": photo})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        fill(Path(scratch))
        started = time.perf_counter()
        with Server(Path(scratch)) as server:
            print(f"{MATCHES} matches: first answer in {time.perf_counter() - started:.2f} s")
            started = time.perf_counter()
            server.owner.get("/api/stats").raise_for_status()
            print(f"standings over all of them: {time.perf_counter() - started:.2f} s")
            report(f"a hand to {PAGES} pages", asyncio.run(delays(server)))
            stop = threading.Event()
            reading = threading.Thread(target=keep_reading_photos, args=[server, stop])
            reading.start()
            report("the same while photos are read without pause", asyncio.run(delays(server)))
            stop.set()
            reading.join()
