"""`tranque serve`."""

from pathlib import Path
from typing import Annotated

import typer

from tranque.app.commands.common import SOURCES, Data
from tranque.app.commands.table_options import South, south_point
from tranque.app.store.files.album import DEFAULT_CAP_MB
from tranque.app.web.server.listen import HttpsOptions, listen
from tranque.firmware.workers.pool import MOST_PROCESSES


def serve(
    host: Annotated[str, typer.Option(help="127.0.0.1 keeps other devices out.")] = "0.0.0.0",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    data: Data = None,
    source: Annotated[str, typer.Option(help=SOURCES)] = "auto",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another name that the page is opened by."),
    ] = None,
    photo_cap: Annotated[
        float, typer.Option(metavar="MB", min=0, help="Disk space for photos; the oldest go first.")
    ] = DEFAULT_CAP_MB,
    control: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", help="Set by the Pi's service: takes a request to shut down."
        ),
    ] = None,
    south: South = None,
    https_port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="For a phone as the camera. By default, --port + 443."),
    ] = None,
    certificate: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Your own, in PEM, for the first --allow-host name."),
    ] = None,
    certificate_key: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Its private key, if that is apart.")
    ] = None,
    open_browser: Annotated[bool, typer.Option("--open", help="Open the page here.")] = False,
    workers: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            max=MOST_PROCESSES,
            help="Processes that follow tables here. By default, as the cameras need. With 0, only"
            " other laptops do.",
        ),
    ] = None,
) -> None:
    """Serve the score page on the home network."""
    if certificate_key and not certificate:
        raise typer.BadParameter("give --certificate too", param_hint="--certificate-key")
    listen(
        *(host, port, data, allow_host or [], photo_cap, source, control, south_point(south)),
        HttpsOptions(https_port, certificate, certificate_key),
        open_browser,
        workers,
    )
