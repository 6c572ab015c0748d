"""`tranque worker`."""

from contextlib import closing, suppress
from typing import Annotated

import typer

from tranque.firmware.laptop import ignore_console_clicks, stay_awake
from tranque.firmware.workers.code import NEEDS_THE_EXTRA, Code, has_the_extra
from tranque.firmware.workers.pool import MOST_PROCESSES, usual_processes
from tranque.scoring.messages import Refusal


def worker(
    code: Annotated[list[str], typer.Argument(metavar="CODE", help="From the server's page.")],
    workers: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=MOST_PROCESSES, help="Processes. By default, as its cores suit."
        ),
    ] = None,
) -> None:
    """Follow tables for another laptop's Tranque, until stopped."""
    parsed = Code.parse("".join(code))
    if not has_the_extra():
        raise Refusal(NEEDS_THE_EXTRA)
    from tranque.firmware.workers.joining import work_for

    stay_awake()
    ignore_console_clicks()
    with (
        suppress(KeyboardInterrupt),
        closing(work_for(parsed, workers or usual_processes())) as news,
    ):
        for message in news:
            print(message.es, message.en, sep="\n", flush=True)
