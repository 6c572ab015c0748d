"""The thresholds for recognising a camera's view.

Distances are pixels of a copy of the picture that has the area of a square of `side`.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recognition:
    side: int = 400  # shows a table's grain, and is too coarse to show a pip
    landmarks: int = 1200  # at most: tiles and people take half of them
    sharpness: int = 8  # grey levels by which a landmark stands out, at an even contrast
    faint: float = 0.006  # contrast, as a share of the brightness, below which detail is noise
    edge: float = 0.015  # change of brightness for each pixel, around a table's edge
    straight: float = 0.85  # share of the slopes there that run one way
    dark: float = 6  # mean grey level below which the lens is covered or the lights are off
    agreement: float = 2.5  # a landmark is found again this closely
    patch: int = 12  # landmarks this close to each other count as one place
    places: int = 30  # that must agree: a bare table from its next corner reaches 27
    expected_places: int = 17  # where the same view is expected: unrelated pictures reach 9
    plenty: int = 45  # places. With fewer the view has changed enough to be learned again
    most_shift: float = 0.07  # of the short side: turns a far table's seats by up to 25 degrees
    most_turn: float = 0.17  # radians, which is 10 degrees
    bare: float = 0.55  # share of cells without detail in a picture that has only cloth to go by
    same_cloth: float = 0.05  # the most that a colour's share of the brightness may change
    kept: int = 3  # looks at one view: the first, and the latest in other light or another cut


@dataclass(frozen=True)
class Watching:
    """Times are in seconds."""

    between_looks: float = 5  # less than a countdown, so that no result gets in unchecked
    between_doubts: float = 1  # between looks while the view is not recognised
    patience: float = 2  # of not being recognised: somebody who walks past is gone sooner
    unbroken: float = 15  # without a picture, after which a phone may have been put elsewhere
    between_saves: float = 300  # of a view that is learned again, to spare an SD card


RECOGNITION, WATCHING = Recognition(), Watching()
