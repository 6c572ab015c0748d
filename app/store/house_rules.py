"""Rules that a table has saved under a name."""

import json
import sqlite3

from tranque.app.store.database import Database
from tranque.scoring.game.names import tidy_name
from tranque.scoring.game.rules import PRESETS, Rules
from tranque.scoring.messages import Conflict, Message

MOST_SAVED = 50

_NAME_TAKEN = Message(
    "name_taken",
    "{name} is the name of a preset. Choose another.",
    "{name} es el nombre de unas reglas de fábrica. Elige otro.",
)
_EXISTS = Message(
    "rules_exist",
    "Other rules are saved as {name}.",
    "Ya hay otras reglas guardadas como {name}.",
)
_TOO_MANY = Message(
    "too_many_rules",
    "{most} sets of rules are saved already. Delete one first.",
    "Ya hay {most} reglas guardadas. Borra alguna primero.",
)(most=MOST_SAVED)


class HouseRules:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[str, Rules]:
        rows = self._database.read("SELECT * FROM house_rules ORDER BY name")
        return {_name_of(row): Rules().with_options(json.loads(row["rules"])) for row in rows}

    def save(self, name: str, rules: Rules, overwrite: bool = True) -> None:
        saved = self.all()
        if not overwrite and saved.get(name, rules) != rules:
            raise Conflict(_EXISTS(name=name))
        # Rules that were saved before a preset took their name keep it.
        if name.lower() in PRESETS and name not in saved:
            raise Conflict(_NAME_TAKEN(name=name))
        with self._database.transaction(write=True):
            self.delete(name)
            options = json.dumps(rules.as_options())
            self._database.write("INSERT INTO house_rules VALUES (?, ?)", name, options)
            if len(self.all()) > MOST_SAVED:
                raise Conflict(_TOO_MANY)

    def delete(self, name: str) -> None:
        for row in self._database.read("SELECT name FROM house_rules"):
            if _name_of(row) == name:
                self._database.write("DELETE FROM house_rules WHERE name = ?", row["name"])


def _name_of(row: sqlite3.Row) -> str:
    """An earlier release may have stored it with marks that a name can no longer have."""
    return tidy_name(row["name"]) or str(row["name"])
