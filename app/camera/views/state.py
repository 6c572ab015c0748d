"""A table's camera, as anyone may see it: played tiles, and leftovers once the hand is over."""

from typing import Literal

from tranque.app.camera.results.remarks import RemarksView
from tranque.app.camera.service import CameraService, Watching
from tranque.app.camera.views.onlookers import HandCount, HandInPlay, count_view, play_view
from tranque.app.camera.views.waiting import WaitingView, waiting_view
from tranque.app.match.views.match import MatchView, match_view
from tranque.app.match.views.result import Chain, chain_view
from tranque.app.schemas import Doubt, Schema, Text, doubt_view, text_or_none
from tranque.app.store.record import Record


class CameraState(Schema):
    """`waiting` is the first result that waits, and `entering` a later one that counts down.

    While there are `seats_to_confirm` the camera has a new view, and enters nothing by itself.
    `not_offered` says why it does not follow this match's game at all.
    """

    source: Literal["none", "pi", "usb", "network", "file", "demo", "phone"]
    state: Watching
    low_battery: bool
    overloaded: bool
    seated: bool
    seats_to_confirm: bool
    remarks: RemarksView
    problem: Text | None
    not_offered: Text | None
    chain: Chain | None
    misplays: list[Doubt]
    play: HandInPlay | None
    count: HandCount | None
    waiting: WaitingView | None
    entering: WaitingView | None
    demo: MatchView | None


def camera_view(camera: CameraService, match: Record | None = None) -> CameraState:
    """What waits is for this `match`, or for the one in play."""
    scorer, worker = camera.scorer, camera.shown_worker
    with scorer.lock:
        in_play, chain = scorer.current(), scorer.chain
        demo = in_play if scorer is not camera.own_scorer else None
        record = demo or match or in_play
        waiting = [
            waiting_view(scorer, one, record)
            for n, one in enumerate(scorer.waiting_for(record) if record else ())
            if record and (n == 0 or one.id == scorer.counting_down)
        ]
        return CameraState(
            source="demo" if demo else camera.source.kind,
            state=camera.state,
            low_battery=camera.low_battery,
            overloaded=camera.overloaded,
            seated=camera.settings.seated,
            seats_to_confirm=camera.seats_to_confirm,
            remarks=scorer.remarks.view(in_play, camera.settings.noted),
            problem=text_or_none(worker.status[1] if worker else None),
            not_offered=text_or_none(None if demo else camera.not_offered),
            chain=chain_view(chain.tiles),
            misplays=list(map(doubt_view, chain.doubts)),
            play=play_view(chain, scorer.seats_known),
            count=count_view(chain, scorer.waiting_for(in_play), in_play) if in_play else None,
            waiting=waiting[0] if waiting else None,
            entering=waiting[1] if waiting[1:] else None,
            demo=match_view(demo) if demo else None,
        )
