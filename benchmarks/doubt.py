"""The trade between asking and being silently wrong, and how well `confidence` is calibrated.

The pictures are leftover tiles of any look, badly lit, with no chain to vouch for them.
`--hidden` and `--racks` measure other kinds in their place.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from benchmarks.hands import one_thread_reader
from harness.pictures import sorted_tiles
from tranque.app.camera.learning.labels import read_labels
from tranque.datasets import groups
from tranque.datasets.camera import Camera
from tranque.datasets.chains import ChainStyle, lay_chain
from tranque.datasets.games import play_game, shuffled_set
from tranque.datasets.looks import random_look
from tranque.datasets.pieces import unit
from tranque.datasets.racks import Support, random_rack
from tranque.datasets.scenes import compose, lay_surface
from tranque.datasets.seated_scenes import compose_seated
from tranque.datasets.surfaces import painted_table, random_surface
from tranque.scoring.game.tiles import canonical
from tranque.vision.decode.decoder import SURE_MARGIN
from tranque.vision.photos import Photo, open_photo
from tranque.vision.tools.evaluation import Label, LabelledTile, judge

OTHER_DOUBTS = {"maybe_a_tile", "cut_off", "beyond_the_set", "too_small", "no_tiles"}
MARGINS = np.arange(-1, 6.01, 0.25)
BANDS = (0, 0.5, 0.8, 0.924, 0.99, 1.01)


def rendered(seed):
    rng, highest = np.random.default_rng(seed), 9 if seed % 3 == 2 else 6
    tiles = shuffled_set(rng, highest)[: rng.integers(3, 12)]
    pieces = (
        groups.heap(rng, tiles) if seed % 2 else groups.rows(rng, tiles, 6, rng.uniform(0, 0.4))
    )
    camera = Camera(640, 640, rng.uniform(22, 44), 50, rng.uniform(0, 0.6))
    table = lay_surface(rng, camera, random_surface(rng), 30)
    scene = compose(rng, table, camera, random_look(rng), pieces, harshness=0.5)
    placed = zip(scene.pieces, scene.frames[..., 2].tolist(), strict=True)
    label = Label([LabelledTile(piece.pips, halves) for piece, halves in placed])
    return measured(Photo.of(scene.picture), label, highest)


def partly_hidden(seed):
    """Four double-nine leftovers, with a finger on them, or a patch of glare or blur."""
    rng, finger = np.random.default_rng(seed), seed % 4 == 3
    pieces = groups.rows(rng, shuffled_set(rng, 9)[:4], 4, rng.uniform(0, 0.4))
    camera = Camera(320, 240, rng.uniform(24, 48), 50, rng.uniform(0, 0.5))
    table, look = lay_surface(rng, camera, random_surface(rng), 30), random_look(rng)
    scene = compose_seated(
        rng, table, camera, look, pieces, [], harshness=0.2, fingers=finger, flaws=not finger
    )
    if not scene.hidden.any():
        return Counter()
    reading = one_thread_reader().read(Photo.of(scene.picture), 9)
    wrong = sorted_tiles(one.pips for one in reading.tiles) != sorted_tiles(
        one.pips for one in pieces
    )
    kind = "finger" if finger else "glare or blur"
    return Counter({kind: 1, f"{kind}, wrong and sure": wrong and reading.sure})


def with_a_rack(seed):
    """A chain from a seat, 35 to 62 degrees off overhead, with a player's own tiles before it."""
    rng = np.random.default_rng(seed)
    game = play_game(rng, 6)
    length = int(rng.integers(2, 9))
    chain = lay_chain(rng, game.chain[:length], ChainStyle(7 + 4j), -6 - 3.5j)
    own = game.chain[length:][::-2]
    rack = random_rack(rng, own[: rng.integers(2, 7)], list(Support)[seed % 3])
    racks = [rack.moved(5j, unit(rng.uniform(-0.8, 0.8)))]
    camera = Camera(720, 540, rng.uniform(22, 34), 30, np.radians(rng.uniform(35, 62)))
    table = lay_surface(rng, camera, painted_table(rng) if seed % 2 else random_surface(rng), 36)
    scene = compose_seated(rng, table, camera, random_look(rng), chain, racks, harshness=0.2)
    reading, counts = one_thread_reader().read(Photo.of(scene.picture), 6), Counter(pictures=1)
    for fate, tiles in (("listed", reading.tiles), ("left out", reading.ignored)):
        for tile in tiles:
            apart = np.linalg.norm(scene.frames[..., 2].mean(axis=1) - tile.centre, axis=1)
            if apart.min() < tile.width / 2:
                pose = "upright" if scene.pieces[apart.argmin()].standing else "lying"
                counts[f"{pose}, {fate}"] += 1
    wrong = counts["upright, listed"] or counts["lying, left out"]
    return counts + Counter({"pictures with either fault, and sure": bool(wrong and reading.sure)})


def measured(photo, label, highest):
    """Whether it is right, its least confidence, and each tile's confidence and rightness."""
    reading = one_thread_reader().read(photo, highest)
    tiles = [
        (
            tile.confidence,
            any(
                canonical(one.pips) == canonical(tile.pips)
                and np.linalg.norm(np.mean(one.halves, axis=0) - tile.centre) < tile.width / 2
                for one in label.tiles
            ),
        )
        for tile in reading.tiles
    ]
    doubted = any(doubt.reason in OTHER_DOUBTS for doubt in reading.doubts)
    least = 0 if doubted else min(confidence for confidence, _ in tiles)
    return judge(label, reading).rates["exact"], least, tiles


def curve(results):
    right, least = np.array([one[:2] for one in results]).T
    sure = least >= 1 / (1 + np.exp(-MARGINS[:, None]))
    return 100 * np.column_stack([(~sure).mean(axis=1), (sure & (right == 0)).mean(axis=1)])


def plot(curves):
    def at(asked, silent):
        return f"{50 + 12.5 * asked:.1f},{230 - 35 * silent:.1f}"

    def text(place, words, style='text-anchor="middle"'):
        return f'<text transform="translate({place})" {style}>{words}</text>'

    parts = ['<rect width="580" height="280" fill="#fff"/>']
    for silent in range(7):
        parts.append(f'<path d="M{at(0, silent)}H550" stroke="#ddd"/>')
        parts.append(text(at(-1.6, silent - 0.1), f"{silent}%"))
    parts += [text(at(asked, -0.55), f"{asked}%") for asked in range(0, 41, 10)]
    parts += [
        text(at(20, -1.15), "Photos called not sure"),
        text("14,125) rotate(-90", "Wrong and sure"),
    ]
    for n, ((name, points), colour) in enumerate(
        zip(curves.items(), ("#a83a15", "#17558f"), strict=False)
    ):
        line = " ".join(at(*point) for point in points if point[0] <= 40)
        chosen = at(*points[np.abs(MARGINS - SURE_MARGIN).argmin()])
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts.append(f'<circle transform="translate({chosen})" r="5" fill="{colour}"/>')
        parts.append(text(at(39, 5.4 - n), name, f'fill="{colour}" text-anchor="end"'))
    head = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 580 280" width="580"'
    return f'{head} font-family="sans-serif" font-size="13">\n' + "\n".join(parts) + "\n</svg>\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=int, default=1000)
    parser.add_argument("--first", type=int, default=20_000, help="the first seed")
    parser.add_argument("--photos", type=Path, help="a labelled folder, for a second curve")
    parser.add_argument("--plot", type=Path, help="an SVG to write")
    for flag, kind in (("--hidden", partly_hidden), ("--racks", with_a_rack)):
        parser.add_argument(flag, dest="kind", action="store_const", const=kind, help=kind.__doc__)
    options = parser.parse_args()
    with ProcessPoolExecutor() as processes:
        seeds = range(options.first, options.first + options.pictures)
        if options.kind:
            counts = sum(processes.map(options.kind, seeds, chunksize=10), Counter())
            print(*(f"{count:6} {name}" for name, count in sorted(counts.items())), sep="\n")
            parser.exit()
        runs = {"Rendered, badly lit": list(processes.map(rendered, seeds, chunksize=10))}
    if options.photos:
        runs["Real photos"] = [
            measured(
                photo := open_photo(options.photos / name), one.at_width(photo.size[0]), one.set
            )
            for name, one in read_labels(options.photos).items()
            if not one.ignore
        ]
    for name, results in runs.items():
        print(name, len(results), "margin, asked, silent:")
        print(np.column_stack([MARGINS, curve(results)])[2::4].round(1))
        confidence, right = np.array([tile for one in results for tile in one[2]]).T
        for band in range(len(BANDS) - 1):
            inside = np.digitize(confidence, BANDS) == band + 1
            if inside.any():
                stated, found = confidence[inside].mean(), right[inside].mean()
                print(f"{inside.sum():6} tiles: stated {stated:.1%}, right {found:.1%}")
    if options.plot:
        options.plot.write_text(plot({name: curve(results) for name, results in runs.items()}))
