"""Rules that a table has saved under a name."""

import json

from tranque.app.store.database import Database
from tranque.scoring.messages import Conflict, Message
from tranque.scoring.rules import PRESETS, Rules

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
        with self._database.transaction() as sql:
            rows = sql.execute("SELECT * FROM house_rules ORDER BY name").fetchall()
        return {row["name"]: Rules().with_options(json.loads(row["rules"])) for row in rows}

    def save(self, name: str, rules: Rules, overwrite: bool = True) -> None:
        if not overwrite and self.all().get(name, rules) != rules:
            raise Conflict(_EXISTS(name=name))
        if name.lower() in PRESETS:
            raise Conflict(_NAME_TAKEN(name=name))
        with self._database.transaction(write=True) as sql:
            sql.execute(
                "REPLACE INTO house_rules VALUES (?, ?)", [name, json.dumps(rules.as_options())]
            )
            if sql.execute("SELECT count(*) FROM house_rules").fetchone()[0] > MOST_SAVED:
                raise Conflict(_TOO_MANY)

    def delete(self, name: str) -> None:
        with self._database.transaction(write=True) as sql:
            sql.execute("DELETE FROM house_rules WHERE name = ?", [name])
