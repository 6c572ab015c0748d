"""Table tops and cloths, made from noise and shapes."""

import string
from collections.abc import Callable

import cv2
import numpy as np

from tranque.arrays import Array, Canvas, Colours
from tranque.datasets.colours import any_colour, blackish, hsv, ink, whitish
from tranque.datasets.noise import fractal_noise, mix, smooth_noise, tinted

SIZE = 256
_SHAPE = (SIZE, SIZE)
_Y, _X = np.mgrid[:SIZE, :SIZE].astype(np.float32)


def random_surface(rng: np.random.Generator) -> Canvas:
    painters, weights = zip(*_SURFACES.items(), strict=True)
    painter = painters[rng.choice(len(painters), p=np.array(weights) / sum(weights))]
    return _finished(painter(rng))


def plain_surface(rng: np.random.Generator, colour: Colours, roughness: float = 0.02) -> Canvas:
    return _finished(_grained(rng, colour, roughness))


def flowered_cloth(rng: np.random.Generator) -> Canvas:
    return _finished(_flowers(rng))


def slats(rng: np.random.Generator) -> Canvas:
    """Boards with gaps between them. What shows through is cut into strips, as tiles are."""
    pitch, gap = rng.uniform(30, 110), rng.uniform(3, 16)
    below: Array = cv2.GaussianBlur(_jumble(rng), (0, 0), rng.uniform(0.5, 2.5))
    below *= np.clip(smooth_noise(rng, _SHAPE, 12, 12) + rng.uniform(0, 0.8), 0.08, 1.2)[..., None]
    from_gap = np.abs(_Y % pitch - pitch / 2) - gap / 2
    boards = mix(_wood(rng), 0, np.clip(1 - from_gap / rng.uniform(1, 4), 0, 0.8))
    return _finished(np.where(from_gap[..., None] < 0, below, boards))


def painted_table(rng: np.random.Generator) -> Canvas:
    """Wood or lacquer with an emblem, ribbons and lettering, inside a raised rim."""
    top = _finished(_wood(rng) if rng.random() < 0.7 else _plain(rng))
    paints = [ink(hsv(rng, saturation=(0.5, 1), value=(0.3, 1))) for _ in range(3)]
    paints += [ink(whitish(rng)), ink(blackish(rng))]
    for size in np.sort(rng.uniform(0.1, 1, rng.integers(4, 40)) ** 2 * 80)[::-1]:
        x, y = rng.normal(SIZE / 2, SIZE / 6, 2).astype(int).tolist()
        paint, axes = paints[rng.integers(5)], (int(size) + 1, int(size * rng.random()) + 1)
        match rng.integers(4):
            case 0:
                cv2.ellipse(top, (x, y), axes, rng.uniform(0, 180), 0, 360, paint, -1, cv2.LINE_AA)
            case 1:
                cv2.ellipse(top, (x, y), axes, 0, 20, 160, paint, int(size / 6) + 1, cv2.LINE_AA)
            case 2:
                cv2.rectangle(top, (x, y), (x + axes[0], y + axes[1]), paint, -1)
            case _:
                word = "".join(rng.choice(list(string.ascii_uppercase), rng.integers(3, 12)))
                cv2.putText(top, word, (x - 40, y), 0, 0.3 + size / 90, paint, 1, cv2.LINE_AA)
    rim, inset = hsv(rng, (0.02, 0.12), (0.3, 0.8), (0.2, 0.9)), int(rng.integers(2, 16))
    for colour, width in ((rim * 0.4, 2 * inset + 4), (rim, 2 * inset)):
        cv2.rectangle(top, (0, 0), (SIZE, SIZE), ink(colour), width)
    return top


def _finished(surface: Canvas) -> Canvas:
    return cv2.convertScaleAbs(np.maximum(surface, 0))


def _flat(colour: Colours) -> Canvas:
    return tinted(np.ones(_SHAPE), colour)


def _grained(rng: np.random.Generator, colour: Colours, roughness: float) -> Canvas:
    gain = 1 + roughness * fractal_noise(rng, _SHAPE, int(rng.choice([3, 10, 40, 120])))
    return tinted(gain, colour)


def _plain(rng: np.random.Generator) -> Canvas:
    return _grained(rng, any_colour(rng), rng.uniform(0.005, 0.13))


def _felt(rng: np.random.Generator) -> Canvas:
    return _grained(rng, hsv(rng, (0.25, 0.6), (0.4, 1), (0.15, 0.7)), rng.uniform(0.01, 0.08))


def _white(rng: np.random.Generator) -> Canvas:
    return _grained(rng, whitish(rng), rng.uniform(0, 0.03))


def _wood(rng: np.random.Generator) -> Canvas:
    bend = smooth_noise(rng, _SHAPE, 5, 3) * rng.uniform(1, 12)
    rings = np.abs(np.sin((_Y + bend) * rng.uniform(0.05, 0.6))) ** rng.uniform(1, 12)
    fibres = smooth_noise(rng, _SHAPE, rng.integers(40, 200), rng.integers(3, 14))
    gain = 1 - rings * rng.uniform(0, 0.45) + fibres * rng.uniform(0.02, 0.12)
    if rng.random() < 0.4:
        gain[:: rng.integers(20, 90)] *= rng.uniform(0.2, 0.7)
    colour = hsv(rng, (0.02, 0.12), (0.2, 0.8), (0.2, 0.95))
    return tinted(gain, colour)


def _stone(rng: np.random.Generator) -> Canvas:
    field = fractal_noise(rng, _SHAPE, int(rng.choice([4, 12, 40, 90])))
    veined = rng.random() < 0.4
    marks = (
        np.exp(-np.abs(field) * 6) if veined else np.clip((field - rng.uniform(0, 1.5)) * 4, 0, 1)
    )
    return mix(_plain(rng), any_colour(rng), marks)


def _floor(rng: np.random.Generator) -> Canvas:
    """Glazed squares with grout between them, which makes strips as wide as a tile."""
    pitch, width = rng.uniform(40, 130), rng.uniform(2, 14)
    joint = np.minimum(np.abs(_X % pitch - pitch / 2), np.abs(_Y % pitch - pitch / 2))
    joint += smooth_noise(rng, _SHAPE, 50, 50) * rng.uniform(0, 1)
    bumps = smooth_noise(rng, _SHAPE, 110, 110) + smooth_noise(rng, _SHAPE, 4, 4)
    glazed = mix(_plain(rng), any_colour(rng), np.clip(bumps - rng.uniform(0.3, 2.5), 0, 1))
    glazed = mix(glazed, 0, np.clip(width * 0.7 - joint, 0, rng.uniform(0, 0.6)))
    return mix(glazed, any_colour(rng), np.clip(width / 2 - joint, 0, 1))


def _ruled(rng: np.random.Generator) -> Canvas:
    """A mottled cloth with a grid of fine lines, whose squares look like halves with pips."""
    colour, bumps = any_colour(rng), rng.integers(20, 130)
    gain = 1 + rng.uniform(0, 0.25) * smooth_noise(rng, _SHAPE, bumps, bumps)
    lines, pitch = rng.uniform(0.3, 1.6), rng.integers(8, 36)
    gain[::pitch] *= lines
    gain[:, :: pitch * rng.integers(1, 3)] *= lines
    return tinted(gain, colour)


def _stripes(rng: np.random.Generator) -> Canvas:
    cloth = _plain(rng)
    ripple = smooth_noise(rng, _SHAPE, 4, 4) * rng.uniform(0, 3)
    for _ in range(rng.integers(1, 3)):
        colour, pitch, fill = any_colour(rng), rng.uniform(5, 50), rng.uniform(0.05, 0.6)
        opacity = np.float32(rng.uniform(0.4, 1))
        for axis in (_X, _Y)[: rng.integers(1, 3)]:
            cloth = mix(cloth, colour, ((axis + ripple) / pitch % 1 < fill) * opacity)
    return cloth


def _dots(rng: np.random.Generator) -> Canvas:
    pitch = rng.uniform(6, 40)
    stagger = _Y // pitch % 2 * rng.choice([0, 0.5])
    distance = np.hypot((_X / pitch + stagger) % 1 - 0.5, _Y / pitch % 1 - 0.5)
    dots = np.clip((rng.uniform(0.1, 0.4) - distance) * pitch, 0, 1)
    return mix(_plain(rng), any_colour(rng), dots)


def _flowers(rng: np.random.Generator) -> Canvas:
    cloth = _finished(_flat(any_colour(rng) if rng.random() < 0.6 else whitish(rng)))
    palette = [ink(any_colour(rng)) for _ in range(4)] + [ink(whitish(rng))]
    largest = rng.uniform(5, 22)
    for _ in range(int(rng.uniform(300, 1100) / largest)):
        centre, radius = rng.uniform(0, SIZE, 2), rng.uniform(2, largest)
        colour, petals = palette[rng.integers(5)], rng.integers(1, 8)
        axes = (int(radius * rng.uniform(0.2, 0.8)) + 1, int(radius * rng.uniform(0.1, 0.4)) + 1)
        line = -1 if rng.random() < 0.7 else 1
        for angle in rng.uniform(0, 7) + np.arange(petals) * 2 * np.pi / petals:
            x, y = centre + radius * np.array([np.cos(angle), np.sin(angle)])
            cv2.ellipse(cloth, (int(x), int(y)), axes, np.degrees(angle), 0, 360, colour, line)
    for x, y in rng.integers(0, SIZE, (rng.choice([0, 150, 500]), 2)).tolist():
        cv2.circle(cloth, (x, y), int(rng.integers(1, 4)), palette[rng.integers(2)], -1)
    return cv2.GaussianBlur(cloth, (3, 3), 0.7)


def _paisley(rng: np.random.Generator) -> Canvas:
    bumps = rng.integers(6, 30)
    field = smooth_noise(rng, _SHAPE, bumps, bumps) * rng.uniform(1, 4)
    palette = np.array([any_colour(rng) for _ in range(rng.integers(2, 6))])
    bands: Array = palette[np.floor(field).astype(int) % len(palette)]
    return cv2.GaussianBlur(bands, (3, 3), 0.7)


def _jumble(rng: np.random.Generator) -> Canvas:
    """Overlapping blocks of all sizes, which is what a room looks like to a small network."""
    room = _finished(_plain(rng))
    for size in np.sort(rng.uniform(0.15, 1, 70) ** 3 * 110)[::-1]:
        block = (rng.uniform(0, SIZE, 2), (size, size * rng.uniform(0.05, 1)), rng.uniform(0, 180))
        corners = cv2.boxPoints(block).astype(np.int32)  # type: ignore[arg-type]
        cv2.fillConvexPoly(room, corners, ink(any_colour(rng)), cv2.LINE_AA)
    shaded: Array = room * (1 + 0.1 * fractal_noise(rng, _SHAPE, 8))[..., None]
    return shaded


_SURFACES: dict[Callable[[np.random.Generator], Array], int] = {
    _plain: 20,
    _felt: 10,
    _white: 9,
    _wood: 20,
    _stone: 9,
    _floor: 6,
    _ruled: 8,
    _stripes: 10,
    _dots: 4,
    _flowers: 8,
    _paisley: 5,
    _jumble: 5,
}
