"""The `tranque` command."""

import io
import sys
from importlib import import_module
from importlib.metadata import version
from typing import Annotated

import typer

from tranque.app.commands.arguments import rejoined
from tranque.scoring.messages import Refusal

# Each command's module and function. Only the one that is asked for is loaded, to start fast.
_COMMANDS = {
    "serve": ("serve", "serve"),
    "worker": ("worker", "worker"),
    "read": ("read", "read"),
    "score": ("score", "score"),
    "replay": ("replay", "replay"),
    "review": ("review", "review"),
    "coach": ("coach", "coach"),
    "doctor": ("doctor", "doctor"),
    "key": ("keys", "key"),
    "card": ("keys", "card"),
    "eval": ("evaluate", "evaluate"),
    "tournament": ("tournament", "tournament"),
    "bench": ("bench", "bench"),
    "corrections": ("records", "corrections"),
    "import": ("past_results", "import_results"),
    "export": ("records", "export"),
    "backup": ("records", "backup"),
    "restore": ("records", "restore"),
}


def _print_version(asked: bool) -> None:
    if asked:
        print("tranque", version("tranque"))
        raise typer.Exit


def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """The camera that keeps score at a domino table."""


def _program(asked: str) -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    app.callback()(_options)
    for name in [asked] if asked in _COMMANDS else _COMMANDS:
        module, function = _COMMANDS[name]
        command = getattr(import_module(f"tranque.app.commands.{module}"), function)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main() -> None:
    sys.argv[1:] = rejoined(sys.argv[1:])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a file name or a terminal may not be UTF-8
    try:
        _program("".join(sys.argv[1:2]))(prog_name="tranque")
    except Refusal as refusal:
        sys.exit(f"tranque: {refusal}")
    except OSError as error:
        sys.exit(f"tranque: {error.filename or 'the system refused'}: {error.strerror or error}")
