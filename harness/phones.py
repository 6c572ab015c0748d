"""Stand-ins for a camera phone: what it would post of a film, and the posting of it.

The posts are made beforehand, so that a benchmark's two cores are left to the server.
"""

import base64
import json
import math
import subprocess
import time
from dataclasses import dataclass, fields, replace
from pathlib import Path

import cv2
import numpy as np

from harness.films import FilmedHand, room_scene
from harness.pictures import FELT, row_of
from harness.serving import HOST
from tranque.datasets.camera import Camera
from tranque.datasets.films.habits import Habits
from tranque.datasets.films.phone import south_of
from tranque.datasets.films.room_film import RoomFilm
from tranque.datasets.films.screenplay import TIDY
from tranque.datasets.looks import classic_look
from tranque.datasets.scenes import compose
from tranque.datasets.surfaces import plain_surface
from tranque.firmware.cameras.phone_cut import UNCUT, Box, window
from tranque.firmware.cameras.phone_decoder import FrameDecoder
from tranque.firmware.cameras.phone_inbox import Frame, Part
from tranque.firmware.cameras.phone_sight import sight_of
from tranque.scoring.game.rules import PRESETS
from tranque.vision.live.frames.view import halved
from tranque.vision.photos import Photo
from tranque.vision.table_reader import TableReader

ROUTE = "/api/camera/frames"
_POLICY = Path(__file__).with_name("phone_policy.js")
_TILES_LAID = 60  # seconds into a film at people's pace
_SMALL_SIDE, _THUMBNAIL_SIDE = 480, 240


@dataclass(frozen=True)
class Post:
    time: float
    whole: bytes = b""
    small: bytes = b""
    parts: tuple[Part, ...] = ()
    size: tuple[int, int] | None = None
    after: float | None = None
    cut: Box = UNCUT

    @property
    def body(self):
        return b"".join([self.small, self.whole, *(one.jpeg for one in self.parts)])

    @property
    def query(self):
        query = {"time": round(self.time, 3)}
        if self.small or not self.whole:
            query["small"] = len(self.small)
        if self.cut != UNCUT:
            query["cut"] = ",".join(map(str, self.cut))
        if self.parts:
            query["parts"] = ",".join(f"{one.left},{one.top},{len(one.jpeg)}" for one in self.parts)
            query |= {"size": "{},{}".format(*self.size), "after": round(self.after, 3)}
        return query

    @property
    def frame(self):
        """As the route would put it in the inbox."""
        return Frame(**{field.name: getattr(self, field.name) for field in fields(self)})

    def later(self, seconds):
        after = None if self.after is None else self.after + seconds
        return replace(self, time=self.time + seconds, after=after)

    def send(self, client, **more):
        """`client` is an httpx client of the server. `more` are further query parameters."""
        headers = {"Content-Type": "image/jpeg"}
        return client.post(ROUTE, params=self.query | more, content=self.body, headers=headers)


def jpeg(frame, quality=0.8):
    options = [cv2.IMWRITE_JPEG_QUALITY, round(100 * quality)]
    return cv2.imencode(".jpg", cv2.cvtColor(frame, cv2.COLOR_RGB2BGR), options)[1].tobytes()


def table_in_a_room(size, tile_width, middle, tilt=45, floor=(120, 80, 50)):
    """A felt table with four tiles laid on it and two people before it, seen over a corner.

    Gives the picture and the table's corners. They and its `middle` are shares of the picture.
    """
    shift = complex(*((np.array(middle) - 0.5) * size))
    camera = Camera(*size, tile_width, 80, math.radians(tilt), yaw=math.pi / 4, shift=shift)
    corners = camera.project(17 * np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]))
    room = np.full((*size[::-1], 3), floor, np.uint8)
    cv2.fillConvexPoly(room, corners.round().astype(np.int32), FELT.tolist())
    for x, shirt in ((-22, (200, 40, 90)), (22, (40, 60, 190))):
        at = np.multiply(middle, size) + tile_width * np.array([x, 9])
        cv2.ellipse(room, (at.tolist(), (12 * tile_width, 22 * tile_width), 0), shirt, -1)
    tiles, rng = row_of("6-4 3-2 5-5 1-4"), np.random.default_rng(0)
    scene = compose(rng, room, camera, classic_look(), tiles, harshness=0.05)
    return scene.picture, corners / size


def hand_in_4k(seed):
    """From a shelf, on all of the sensor, with racks and the table to one side."""
    habits = Habits(mount="shelf", sensor=True, off_centre=True, racks=True)
    scene, rng = room_scene(seed, PRESETS["parejas"], habits, TIDY), np.random.default_rng(seed)
    camera, play = replace(scene.camera, width=3840, height=2160, shift=0), scene.screenplay
    cloth, south = plain_surface(rng, FELT), south_of(camera, play.edge)
    film = RoomFilm(rng, classic_look(), cloth, play, camera, habits, south)
    return FilmedHand(scene.rules, TIDY, scene.truth, play, lambda: film, scene.game)


def plain_posts(frames):
    """Each of the timed RGB frames whole, as a script would send them."""
    return [Post(seconds, jpeg(frame, 0.9)) for seconds, frame in frames]


def cut_at_set_up(frames):
    """The cut that the server offers, if Done is tapped with some tiles on the table."""
    frame = next(frame for at, frame in frames if at >= _TILES_LAID)
    reading = TableReader().read(Photo.of(frame), 6)
    return sight_of(frame, reading, UNCUT, UNCUT, max(frame.shape)).cut


def page_posts(frames, cut=None):
    """What the camera page sends of them. Node runs its policy, and OpenCV is its canvas."""
    area, scale = (cut.area, cut.scale) if cut else (UNCUT, 1)
    posts, encoded, sharp_at = [], None, 0
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(["node", _POLICY], **pipes) as policy:
        for seconds, filmed in frames:
            frame = cv2.resize(filmed[window(filmed, area)], None, fx=scale, fy=scale)
            small = _reduced(frame, _SMALL_SIDE)
            thumbnail = cv2.cvtColor(_reduced(small, _THUMBNAIL_SIDE), cv2.COLOR_RGB2RGBA)
            look = dict(zip(("height", "width"), thumbnail.shape, strict=False))
            size = frame.shape[1::-1]
            look |= {"time": seconds, "size": size, "pixels": base64.b64encode(thumbnail).decode()}
            print(json.dumps(look | {"encoded": encoded}), file=policy.stdin)
            kind, quality, boxes = json.loads(policy.stdout.readline())
            encoded = None
            if kind == "same":
                posts.append(Post(seconds, cut=area))
            elif kind:
                whole = jpeg(frame, quality) if kind == "whole" else b""
                parts = tuple(Part(x, y, jpeg(frame[y : y + h, x : x + w])) for x, y, w, h in boxes)
                posts.append(Post(seconds, whole, jpeg(small), parts, size, sharp_at, area))
                encoded = (kind, len(posts[-1].body))
                sharp_at = seconds if whole or parts else sharp_at
    return posts


def play(client, posts, started=None, cut=(0, 0), **query):
    """Post them, each at its time after `started` on `time.monotonic()`, or else all at once.

    Those between the two times of `cut` are held back until its end. Like the page, it sends a
    whole frame when the server asks for one.
    """
    asked = False
    for number, post in enumerate(posts):
        if started is not None:
            due = cut[1] if cut[0] <= post.time < cut[1] else post.time
            time.sleep(max(started + due - time.monotonic(), 0))
        sent = made_whole(posts[: number + 1]) if asked and post.parts else post
        asked = sent.send(client, **query).raise_for_status().json()["needs_whole"]


def made_whole(posts):
    """The last of these posts, with the whole picture that they add up to in place of its parts."""
    first = max((number for number, post in enumerate(posts) if post.whole), default=None)
    if first is None:
        return posts[-1]
    decoder = FrameDecoder()
    for post in posts[first:]:
        if post.whole or post.parts:
            shot = decoder.shot(post.frame)
    return Post(posts[-1].time, jpeg(shot.picture), posts[-1].small, cut=shot.cut)


def megabits_a_second(posts, seconds):
    return 8 * sum(len(post.body) for post in posts) / seconds / 1e6


def _reduced(frame, side):
    """By halves first, as the page does."""
    frame = halved(frame, side * min(frame.shape[:2]) // max(frame.shape))
    scale = side / max(frame.shape)
    return cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def chromium_filming(path, frames):
    """Writes the timed RGB frames to a .y4m file, and gives the flags that make it the camera.

    Chromium plays it from the start whenever a page opens the camera, and then over and over.
    """
    with path.open("wb") as file:
        for _, frame in frames:
            if not file.tell():
                height, width = frame.shape[:2]
                file.write(f"YUV4MPEG2 W{width} H{height} F5:1 Ip A1:1 C420jpeg\n".encode())
            file.write(b"FRAME\n" + cv2.cvtColor(frame, cv2.COLOR_RGB2YUV_I420).tobytes())
    return [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={path}",
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
        "--no-proxy-server",
        "--disable-background-networking",
    ]
