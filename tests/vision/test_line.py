"""The line through a picture's tiles."""

import numpy as np

from tranque.vision.decode.line import find_line


def test_tiles_that_lie_alongside_a_double_have_a_line_or_none():
    """As a shuffle's were read: each half of the two others touches the double, and may match."""
    frames = [
        [[[-60, -25, 614], [32, -46, 330]], [[-53, -50, 563], [28, -36, 358]]],
        [[[168, 93, 681], [-87, 106, 419]], [[147, 106, 832], [-77, 93, 335]]],
        [[[-37, 55, 574], [-48, -24, 503]], [[-36, 56, 537], [-48, -29, 457]]],
    ]
    odds = np.where(np.eye(7)[np.array([[5, 2], [0, 0], [1, 0]])], 0.4, 0.1)
    line = find_line(np.array(frames, float), np.log(odds))
    assert sorted(link.tile for link in line) in ([], [0, 1, 2])
