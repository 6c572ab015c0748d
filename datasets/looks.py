"""What one set of dominoes looks like."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from tranque.arrays import Canvas, Colours
from tranque.datasets.colours import any_colour, blackish, brightness, hsv, whitish
from tranque.scoring.game.tiles import MOST_PIPS


@dataclass(frozen=True)
class Look:
    """Sizes are in tile widths, strengths from 0 to 1."""

    body: Colours
    back: Colours
    pip_colours: list[Colours]
    divider_colour: Colours
    pin_colour: Colours
    # Training draws only round pips. The others stand for a set that it has never seen.
    pip_shape: Literal["round", "ring", "cross", "slotted", "numeral"] = "round"
    pip_radius: float = 0.095
    pip_spread: float = 0.26
    pip_stretch: float = 1.0  # spread along the tile, against the spread across it
    pip_shift: float = 0.0  # away from the divider
    pip_dent: float = 0.2
    pip_gloss: float = 0.2
    pip_rim: float = 0.0
    rows_across: bool = False
    divider_width: float = 0.04
    divider_length: float = 0.8
    divider_strength: float = 1.0
    pin_radius: float = 0.05
    corner: float = 0.1
    bevel: float = 0.05
    edge_shade: float = 0.25
    thickness: float = 0.35
    texture: float = 0.0
    lattice: float = 0.0
    back_ornament: float = 0.0
    sheen: float = 0.1
    glints: float = 0.0
    sockets: float = 0.0  # cheap sets mould nine dents in every half, and paint only some
    back_print: Canvas | None = None  # a flag or a brand


def classic_look() -> Look:
    """Ivory tiles with black pips and a brass pin."""
    ivory, black = np.array([243, 237, 219], np.float32), np.array([24, 22, 22], np.float32)
    brass = np.array([190, 150, 70], np.float32)
    return Look(ivory, ivory, [black] * (MOST_PIPS + 1), black, brass)


def random_look(rng: np.random.Generator) -> Look:
    kind = rng.choice(
        ["white", "rainbow", "black", "coloured", "wood"], p=[0.3, 0.2, 0.25, 0.2, 0.05]
    )
    body = _body(rng, str(kind))
    paint = _paint(rng, body)
    rainbow = kind == "rainbow" or rng.random() < 0.06
    pip_colours = [_bright_paint(rng, body) if rainbow else paint for _ in range(MOST_PIPS + 1)]
    faint = rng.random() < (0.55 if kind == "black" else 0.1)
    spread = rng.uniform(0.21, 0.315)
    return Look(
        body=body,
        back=body if rng.random() < 0.55 else [blackish, any_colour][rng.integers(2)](rng),
        pip_colours=pip_colours,
        divider_colour=paint if rng.random() < 0.8 else body * rng.uniform(0.2, 0.7),
        pin_colour=hsv(rng, (0.08, 0.15), (0, 0.7), (0.25, 0.95)),
        pip_radius=spread * rng.uniform(0.34 if rainbow else 0.24, 0.485),
        pip_spread=spread,
        pip_stretch=rng.uniform(0.9, 1.06),
        pip_shift=rng.uniform(-0.015, 0.03),
        pip_dent=rng.uniform(0, 0.55),
        pip_gloss=_sometimes(rng, 0.6, 0.1, 1.0),
        pip_rim=_sometimes(rng, 0.3, -0.35, 0.35),
        rows_across=rng.random() < 0.12,
        divider_width=rng.uniform(0.015, rng.choice([0.05, 0.1])),
        divider_length=rng.uniform(0.6, 1.0),
        divider_strength=_sometimes(rng, 0.45, 0.05, 0.3) if faint else rng.uniform(0.55, 1),
        pin_radius=_sometimes(rng, 0.1 if faint else 0.45, 0.03, 0.085),
        corner=rng.uniform(0.02, rng.choice([0.08, 0.24])),
        bevel=rng.uniform(0.015, 0.09),
        edge_shade=rng.uniform(0.03, rng.choice([0.5, 0.5, 0.5, 1])),
        thickness=rng.uniform(0.18, 0.52) if rng.random() < 0.93 else 0.03,
        texture=rng.uniform(0.04, 0.14) if kind == "wood" else _sometimes(rng, 0.4, 0, 0.07),
        lattice=_sometimes(rng, 0.4 if kind == "black" else 0.03, 0.02, 0.14),
        back_ornament=_sometimes(rng, 0.45, 0.05, 0.6),
        sheen=_sometimes(rng, 0.65, 0.03, 0.45),
        glints=_sometimes(rng, 0.3, 0.2, 1),
        sockets=_sometimes(rng, 0.25 if kind == "black" else 0.01, 0.02, 0.22),
    )


def _sometimes(rng: np.random.Generator, chance: float, low: float, high: float) -> float:
    return rng.uniform(low, high) if rng.random() < chance else 0.0


def _body(rng: np.random.Generator, kind: str) -> Colours:
    if kind == "black":
        return blackish(rng) + rng.uniform(0, 25)
    if kind == "coloured":
        return hsv(rng, saturation=(0.25, 1), value=(0.25, 1))
    if kind == "wood":
        return hsv(rng, (0.05, 0.12), (0.25, 0.7), (0.35, 0.9))
    return whitish(rng)


def _paint(rng: np.random.Generator, body: Colours) -> Colours:
    if rng.random() < 0.15:
        return _bright_paint(rng, body)
    return whitish(rng) if brightness(body) < rng.uniform(110, 175) else blackish(rng)


def _bright_paint(rng: np.random.Generator, body: Colours) -> Colours:
    while True:
        colour = hsv(rng, saturation=(0 if rng.random() < 0.2 else 0.45, 1), value=(0.25, 1))
        if np.abs(colour - body).max() > 75 and abs(brightness(colour - body)) > 22:
            return colour
