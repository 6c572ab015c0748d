"""The `tranque` command."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from tranque.app.commands import evaluate, read, records, score, serve
from tranque.scoring.messages import Refusal

app = typer.Typer(
    help="The camera that keeps score at a domino table.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (
    serve.serve,
    read.read,
    score.score,
    records.export,
    records.backup,
    records.restore,
):
    app.command()(command)
app.command("eval")(evaluate.evaluate)


def _print_version(asked: bool) -> None:
    if asked:
        print("tranque", version("tranque"))
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a file name or a terminal may not be UTF-8
    try:
        app(prog_name="tranque")
    except Refusal as refusal:
        sys.exit(f"tranque: {refusal}")
    except OSError as error:
        sys.exit(f"tranque: {error.filename or 'the system refused'}: {error.strerror or error}")
