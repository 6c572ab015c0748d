"""`tranque serve`."""

from typing import Annotated

import typer

from tranque.app.commands.common import Data
from tranque.app.store.album import DEFAULT_CAP_MB
from tranque.app.web.listen import listen


def serve(
    host: Annotated[str, typer.Option(help="127.0.0.1 keeps other devices out.")] = "0.0.0.0",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    data: Data = None,
    source: Annotated[str, typer.Option(help="auto or none: photos come from the page.")] = "auto",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another name that the page is opened by."),
    ] = None,
    photo_cap: Annotated[
        float, typer.Option(metavar="MB", min=0, help="Disk space for photos; the oldest go first.")
    ] = DEFAULT_CAP_MB,
) -> None:
    """Serve the score page on the home network."""
    if source not in ("auto", "none"):
        raise typer.BadParameter(
            "this version reads photos only, not a live camera: use auto or none",
            param_hint="--source",
        )
    listen(host, port, data, allow_host or [], photo_cap)
