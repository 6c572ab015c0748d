"""`tranque export`, `backup` and `restore`. All are safe while the server runs."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import typer

from tranque.app.camera.learning.corrections import write_corrections
from tranque.app.commands.common import AsJson, Data, print_json
from tranque.app.match.files.export import FORMATS
from tranque.app.store.database import FILE_NAME, StorageFailure
from tranque.app.store.folder import Store, default_folder
from tranque.app.store.restoring import archive


def export(
    form: Annotated[Literal["csv", "json"], typer.Option("--format")] = "csv", data: Data = None
) -> None:
    """Write every match to standard output."""
    with closing(_existing(data)) as store:
        for piece in FORMATS[form](store.ledger.records()):
            sys.stdout.buffer.write(piece.encode())


def backup(file: Path, data: Data = None, as_json: AsJson = False) -> None:
    """Save the scores, house rules, photos and settings in a new zip file."""
    if file.exists():
        raise typer.BadParameter(f"{file} exists already; choose another name")
    with closing(_existing(data)) as store:
        store.backups.write_archive(file)
    if as_json:
        print_json({"file": str(file)})
    else:
        print(f"Saved {file}.")


def restore(file: Path, data: Data = None, as_json: AsJson = False) -> None:
    """Take what a backup has that the data folder lacks, or has an earlier copy of."""
    with closing(Store(data)) as store:
        count = archive.restore(store, file)
    if as_json:
        print_json({"restored": count})
    else:
        print(f"Restored {count} match{'es' * (count != 1)}.")


def corrections(file: Path, data: Data = None) -> None:
    """Save the photos that people corrected in a new zip file, as an ultralytics OBB data set."""
    with closing(_existing(data)) as store:
        count = write_corrections(store, file)
    print(f"Saved {count} photo{'s' * (count != 1)} in {file}.")


def _existing(data: Path | None) -> Store:
    folder = data or default_folder()
    if not (folder / FILE_NAME).exists():
        raise typer.BadParameter(f"there are no scores in {folder}", param_hint="--data")
    try:
        store = Store(folder)
    except StorageFailure:  # a full or read-only disk is when a copy is needed most
        store = Store(folder, in_memory=True)
    if store.database.damage:
        print(f"tranque: {store.database.damage.en}", file=sys.stderr)
    return store
