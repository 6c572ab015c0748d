"""The networks' file names and the meaning of their outputs."""

import numpy as np

DETECTOR_FILE = "detector.onnx"
READER_FILE = "reader.onnx"
OCCLUSION_FILE = "occlusion.onnx"
FAST_SUFFIX = ".int8.onnx"  # of a network's 8-bit copy

DETECTOR_STRIDE = 8
DETECTOR_SIZE_MULTIPLE = 16
# For each cell: the logit of a face, centre offset x and y in cells, log length and log width
# against TYPICAL_BOX, cosine and sine of twice the angle, which do not jump at any rotation, and
# the logit of a back.
DETECTOR_CHANNELS = 8
FACE_AND_BACK = [0, 7]
TYPICAL_BOX = (5.5, 2.75)  # cells

NOT_A_TILE = 13  # the reader's class after 0 to 12 pips
READER_CLASSES = 14
READER_FEATURES = 2560  # its last two hidden layers, which teaching learns from
# Where a half's partner may lie, in the half's own frame.
SIDES = np.array([[1, 0], [0, 1], [-1, 0], [0, -1]], np.float32)
# The reader's correction is added to this to map the true half into the frame that it was shown.
NO_CORRECTION = np.array([[1, 0, 0], [0, 1, 0]], np.float32)

OCCLUSION_STRIDE = 8  # a cell is centred on the pixel at its index times this
