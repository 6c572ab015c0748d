"""Print the server's OpenAPI, from which the page's types are derived."""

import json
import tempfile
from contextlib import closing
from pathlib import Path

from tranque.app.store.folder import Store
from tranque.app.web.server.app import create_app
from tranque.app.web.state import AppState

with tempfile.TemporaryDirectory() as folder, closing(AppState(Store(Path(folder)))) as state:
    print(json.dumps(create_app(state).openapi()))
