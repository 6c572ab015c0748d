"""Parts of a phone's picture, from the inbox to the gate's views, over a link that fails."""

import pickle
import random

import cv2
import numpy as np
import pytest

from harness.phones import Post, jpeg, made_whole, page_posts
from tests.firmware.test_phone import scene
from tranque.firmware.cameras.phone_cut import UNCUT
from tranque.firmware.cameras.phone_decoder import FrameDecoder
from tranque.firmware.cameras.phone_inbox import Frame, FrameInbox, Part
from tranque.firmware.cameras.phone_turns import turned
from tranque.firmware.shot_gate import ShotGate

PLACES = [(150 + 30 * n, 210 + n % 2 * 15) for n in range(7)]


def picture(tiles=0, sway=0):
    large = cv2.resize(scene(PLACES[:tiles]), None, fx=2, fy=2)
    return cv2.warpAffine(
        large, np.array([[1.0, 0, sway], [0, 1, 0]]), (960, 540), borderMode=cv2.BORDER_REPLICATE
    )


def small(whole):
    return jpeg(cv2.resize(whole, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))


def tiles_in(whole):
    return [bool(whole[2 * y + 16, 2 * x + 8].min() > 200) for x, y in PLACES]


def with_parts(time, whole, *boxes, **more):
    parts = tuple(Part(x, y, jpeg(whole[y : y + h, x : x + w])) for x, y, w, h in boxes)
    return Frame(time, b"", small(whole), parts=parts, size=whole.shape[1::-1], **more)


class Server:
    def __init__(self):
        self.now, self.views = 0, []
        self.inbox = FrameInbox(lambda: self.now)
        self.decoder, self.gate = FrameDecoder(), ShotGate()

    def put(self, frame):
        self.now = max(self.now, frame.time)
        self.inbox.put(frame)
        while taken := self.inbox.take(0):
            self.shot = self.decoder.shot(pickle.loads(pickle.dumps(taken)))
            self.inbox.note(self.decoder.report)
            if view := self.shot and self.gate.see(self.shot, UNCUT, None):
                self.views.append(view)


@pytest.fixture(scope="module")
def posts():
    """A tile appears every 1.6 seconds."""
    return page_posts((step / 5, picture(min(step // 8, 7))) for step in range(70))


def test_the_page_sends_each_tile_as_a_part_and_each_makes_a_view(posts):
    server = Server()
    for post in posts:
        server.put(post.frame)
        assert not server.inbox.needs_whole
    assert [sum(tiles_in(view.picture)) for view in server.views] == list(range(8))
    assert [post.time for post in posts if post.whole] == [0, 0.8]


@pytest.mark.parametrize("seed", range(12))
def test_no_view_is_stale_whatever_is_lost_repeated_overtaken_or_restarted(posts, seed):
    chance, server = random.Random(seed), Server()
    late = sorted(range(len(posts)), key=lambda n: n + chance.choice([0, 0, 0, 2.5]))
    for n in late:
        if (fate := chance.random()) < 0.03:
            server = Server()
        elif fate < 0.06:
            server.decoder, server.gate = FrameDecoder(), ShotGate()
        post = (
            made_whole(posts[: n + 1]) if server.inbox.needs_whole and posts[n].parts else posts[n]
        )
        for _ in range(chance.choice([0, 1, 1, 1, 2])):
            server.put(post.frame)
        for view in server.views:
            # What is said to be new is in the picture, as in the cells that motion is followed in.
            for (x, y), shown in zip(PLACES, tiles_in(view.picture), strict=True):
                cell = (y + 8) // 2, (x + 4) // 2
                assert not view.changed[cell] or shown == (view.cells[cell].min() > 200)
    server.put(Post(15).frame)
    assert server.inbox.needs_whole or all(tiles_in(server.views[-1].picture))


def test_a_change_makes_no_view_until_its_own_part_has_come():
    server, later = Server(), picture(1)
    server.put(Frame(0, jpeg(picture()), small(picture())))
    for step in range(1, 20):
        server.put(with_parts(step / 5, later, (600, 100, 80, 80)))
    assert len(server.views) == 1
    server.put(with_parts(4, later, (260, 400, 100, 80)))
    assert [tiles_in(view.picture)[0] for view in server.views] == [False, True]


def test_a_part_from_a_camera_that_has_swayed_lands_where_the_table_was():
    server = Server()
    server.put(Frame(0, jpeg(picture()), small(picture())))
    for step in range(1, 5):
        server.put(with_parts(step / 5, picture(1, sway=6), (260, 400, 100, 80)))
    around = np.s_[410:460, 280:340]
    assert cv2.PSNR(server.views[-1].picture[around], picture(1)[around]) > 28


@pytest.mark.parametrize("turns", range(4))
def test_a_part_of_a_turned_and_cut_picture_lands_in_its_place(turns):
    server, cut = Server(), (0.1, 0.1, 0.9, 0.9)
    before, after = (np.ascontiguousarray(turned(picture(n), -turns % 4)) for n in (0, 1))
    rows, columns = np.nonzero((before != after).any(axis=2))
    box = (int(columns.min()) - 16, int(rows.min()) - 16, 64, 64)
    server.put(Frame(0, jpeg(before), small(before), turns, cut=cut))
    for step in range(1, 4):
        server.put(with_parts(step / 5, after, box, cut=cut))
    for whole in (server.views[-1].picture, server.shot.picture):
        assert cv2.PSNR(whole, picture(1)) > 32


def test_parts_of_another_picture_are_left_out_and_a_whole_one_is_asked_for():
    server, other = Server(), cv2.resize(picture(1), (1280, 720))
    server.put(Frame(0, jpeg(picture()), small(picture())))
    server.put(with_parts(0.2, other, (1100, 600, 100, 100), after=0))
    assert server.inbox.needs_whole
    assert cv2.PSNR(server.shot.picture, picture()) > 32
