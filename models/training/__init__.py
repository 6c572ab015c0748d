"""Train and export the networks. Needs the `train` extra."""

import os
import tempfile

# ultralytics reads these as it is imported. They stop its usage reports and its own pip runs.
os.environ["YOLO_OFFLINE"] = "1"
os.environ["YOLO_AUTOINSTALL"] = "false"
os.environ.setdefault("YOLO_CONFIG_DIR", tempfile.gettempdir())
