"""From what the camera saw to entries on the pad."""
