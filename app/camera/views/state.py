"""The camera's results as JSON."""

from dataclasses import asdict

import numpy as np

from tranque.app.camera.results.auto_scorer import AutoScorer
from tranque.app.camera.results.proposals import Proposal
from tranque.app.camera.views.onlookers import count_view, play_view
from tranque.app.match.views.match import Json
from tranque.app.store.ledger import Record
from tranque.arrays import Picture
from tranque.firmware.camera_worker import CameraWorker
from tranque.scoring.game.chain import chain_as_json
from tranque.scoring.game.rules import Rules
from tranque.vision.config.tracking import TRACKING
from tranque.vision.live.tiles.table import TableEstimate
from tranque.vision.reading import Reading
from tranque.vision.table.outline import tiles_in_the_middle
from tranque.vision.tools.advice import assess


def scorer_view(scorer: AutoScorer, record: Record | None) -> Json:
    """Safe for anyone to see: played tiles, and leftover tiles only once the hand is over."""
    with scorer.lock:
        chain = scorer.chain
        return {
            "chain": chain_as_json(chain.tiles),
            "misplays": [doubt.as_json() for doubt in chain.doubts],
            "play": play_view(chain, scorer.seats_known),
            "count": record and count_view(chain, scorer.waiting_for(record), record),
        }


def proposal_view(proposal: Proposal, rules: Rules) -> Json:
    """With its tiles and its picture, for those who have the key."""
    facts = ("winner", "ending", "opener", "last", "last_tile")
    said = {name: value for name, value in asdict(proposal.position).items() if name in facts}
    return (proposal.evidence or {}) | {
        "id": proposal.id,
        "said": said,
        "direction": proposal.direction,
        "doubts": [doubt.as_json() for doubt in proposal.doubts],
        "own_doubts": [doubt.as_json() for doubt in proposal.own_doubts(rules)],
    }


def sight_view(frame: Picture, picture: Picture, reading: Reading) -> Json:
    """`picture` is the table's area of the `frame`, and the places of the advice are in it."""
    sight = assess(picture, reading)
    return {
        "size": frame.shape[1::-1],
        "tile_width": sight.width and round(sight.width),
        "brightness": round(sight.brightness),
        "advice": [advice.as_json() for advice in sight.advice],
    }


def chairs_view(worker: CameraWorker) -> list[list[float]] | None:
    """A point before each chair, in shares of the whole picture, if the table has been found."""
    south, frame, seen = worker.aim.south, worker.frame, worker.seen
    if south is None or frame is None or not seen:
        return None
    table, size = worker.table, np.array(frame.shape[1::-1])
    if not table and (tiles := tiles_in_the_middle(seen[1])):
        table = TableEstimate(tiles, tiles[len(tiles) // 2], seen[1].size, TRACKING.locating)
    if not table:
        return None
    corner = size * worker.aim.area[:2]
    return [*((table.chairs(size * south - corner) + corner) / size).round(3).tolist()]
