"""What arrays and points hold. Axes in front of those that are named may be any."""

from typing import Any

from numpy.typing import NDArray

# The type checker sees no shapes, and OpenCV's stubs have no element types, so these only inform.
Array = NDArray[Any]  # for what has no name below, and is described where it is made

Picture = Array  # height x width x RGB, bytes
Canvas = Array  # a picture that is being painted, as floats from 0 to 255
Cells = Array  # a picture reduced to the motion gate's grid, rows x columns x RGB
Raster = Array  # height x width, one float for each pixel
Mask = Array  # booleans, one for each pixel, cell or item
Crops = Array  # a batch of pictures as a network takes it, batch x height x width x RGB
Colours = Array  # RGB on the last axis, from 0 to 255
Points = Array  # x and y on the last axis, in pixels unless a table's plane is named
SpacePoints = Array  # x, y and z on the last axis, in tile widths
Frames = Array  # 2 x 3 on the last axes: the map from a half's unit square to pixels
Windows = Array  # left, top, width and height on the last axis, in pixels
Numbers = Array  # one float for each item, or for each two items
Indices = Array  # integers that name items
LogOdds = Array  # natural logarithms of odds or of probabilities
Correction = Array  # what a lesson adds to the reader: features x classes

TablePoint = complex  # a place or a direction on the table, in tile widths: multiplying turns it
