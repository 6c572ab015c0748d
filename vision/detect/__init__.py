"""From a picture to boxes, and from boxes to halves with their probabilities."""
