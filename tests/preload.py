"""What every forked `tranque` would otherwise do for itself as it starts."""

import gc
import tempfile
from pathlib import Path

from fastapi.routing import iter_route_contexts

import tranque.app.commands.serve  # noqa: F401
from tranque.app.store.folder import Store
from tranque.app.web.server.app import create_app
from tranque.app.web.state import AppState

with tempfile.TemporaryDirectory() as folder:
    state = AppState(Store(Path(folder)))
    list(iter_route_contexts(create_app(state).routes))
    state.close()

# Or each fork's collector would visit, and so copy, all that was imported.
gc.freeze()
