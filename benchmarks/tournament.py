"""Pairing a large field, and many tables that report at the same moment."""

import json
import random
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import httpx2

from harness.serving import HOST, Server
from tranque.app.store.codec import encode
from tranque.app.tournament.remote.protocol import VERSION, VERSION_HEADER
from tranque.scoring.competition.formats import Competition, Plan
from tranque.scoring.competition.standings import Meeting, Outcome, standings
from tranque.scoring.competition.swiss import next_round
from tranque.scoring.game.hand import Hand
from tranque.scoring.match.events import HandPlayed

TABLES, HANDS = 64, 8
LARGEST = [
    ("round-robin", 64, 63),
    ("knockout", 512, 9),
    ("rotating", 64, 12),
    ("rotating", 512, 12),
]


def slowest_pairing(pairs, rounds=12):
    rng, meetings, slowest = random.Random(0), [], 0
    for _ in range(rounds):
        started = time.perf_counter()
        draw = next_round(standings(pairs, meetings, 100), meetings)
        slowest = max(slowest, time.perf_counter() - started)
        for table in draw.tables:
            points = (rng.randrange(130), rng.randrange(130))
            meetings.append(Meeting(*table, Outcome(points, int(points[1] > points[0]))))
        meetings += [Meeting(draw.bye)] * (pairs % 2)
    return slowest


def slowest_round(format_, entrants, rounds):
    """In processor time. One entrant withdraws before every third round."""
    rng, slowest = random.Random(0), 0
    now = Competition(Plan(format_), entrants, set(range(entrants)), 100)
    for number in range(1, rounds + 1):
        if number % 3 == 0:
            now = replace(now, active=now.active - {rng.choice(sorted(now.active))})
        started = time.process_time()
        if now.is_complete:
            break
        draw = now.next_round(0)
        slowest = max(slowest, time.process_time() - started)
        outcomes = (Outcome((rng.randrange(130), 50), rng.randrange(2)) for _ in draw.tables)
        now = replace(now, rounds=[*now.rounds, list(draw.meetings(outcomes))])
    return slowest


def watch_the_projector(server, caught_up):
    """Notes when the projector first shows that every table has played each number of hands."""
    with httpx2.stream(
        "GET", f"{server.owner.base_url}/api/channel/live", timeout=60, trust_env=False
    ) as live:
        for line in live.iter_lines():
            if line.startswith("data: {"):
                tables = json.loads(line[6:])["tournament"]["round"]["tables"]
                for hands in range(min(table["hands"] for table in tables) + 1):
                    caught_up.setdefault(hands, time.perf_counter())
                if HANDS in caught_up:
                    return


def reporting(server):
    """Seconds from the moment that all tables send, until the projector shows them all."""
    server.owner.post("/api/tournament", json={})
    server.owner.post(
        "/api/tournament/pairs", json={"text": "\n".join(map(str, range(2 * TABLES)))}
    )
    server.owner.post("/api/tournament/draw")
    seats = server.owner.post("/api/tournament/start").json()["tournament"]["round"]["tables"]
    codes = server.owner.get("/api/tournament/codes").json()["tables"]
    kind, body = encode(HandPlayed(Hand("us", 7)))
    # Each from an address of its own, and not as the owner, so that codes and rates apply.
    clients = [
        httpx2.Client(
            base_url=server.owner.base_url,
            headers={
                "Authorization": f"Bearer {code['code']}",
                "Host": HOST,
                VERSION_HEADER: VERSION,
            },
            transport=httpx2.HTTPTransport(local_address=f"127.0.0.{n + 2}", verify=False),
            timeout=60,
        )
        for n, code in enumerate(codes)
    ]

    def report(table, number):
        entry = {"number": number, "hand_number": number, "kind": kind, "body": body, "elapsed": 1}
        sent = {"match": seats[table]["match"], "own_match": "a", "entries": [entry]}
        clients[table].post("/api/reports", json=sent).raise_for_status()

    caught_up, started = {}, {}
    projector = threading.Thread(target=watch_the_projector, args=(server, caught_up))
    projector.start()
    with ThreadPoolExecutor(TABLES) as threads:
        for number in range(1, HANDS + 1):
            time.sleep(1)
            started[number] = time.perf_counter()
            list(threads.map(report, range(TABLES), [number] * TABLES))
    projector.join()
    tables = server.owner.get("/api/tournament").json()["tournament"]["round"]["tables"]
    assert {tuple(table["score"]) for table in tables} == {(7 * HANDS, 0)}
    return [caught_up[number] - sent for number, sent in started.items()]


if __name__ == "__main__":
    for pairs in (255, 256, 512):
        print(
            f"{pairs} pairs: the slowest of 12 rounds is paired in {slowest_pairing(pairs):.2f} s"
        )
    for format_, entrants, rounds in LARGEST:
        seconds = slowest_round(format_, entrants, rounds)
        print(f"{format_}, {entrants} entrants: the slowest of {rounds} rounds in {seconds:.3f} s")
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as desk:
        delays = reporting(desk)
    print(f"{TABLES} tables at once: none lost; on the projector within {max(delays):.2f} s")
