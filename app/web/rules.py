"""Routes for the presets and for saved house rules."""

from typing import Annotated

from fastapi import APIRouter, Form, UploadFile

from tranque.app import rules_file
from tranque.app.views import Json
from tranque.app.web.bodies import ChosenRules, Name, SavedRules, tidy_name
from tranque.app.web.table import Table, TheTable
from tranque.scoring.messages import Message, Refusal
from tranque.scoring.names import LONGEST_NAME
from tranque.scoring.rules import CHOICES, PRESETS, Rules, preset

router = APIRouter(prefix="/api/rules", tags=["rules"])

_NEEDS_NAME = Message("needs_name", "Give the rules a name.", "Ponles un nombre a las reglas.")


def chosen_rules(table: Table, choice: ChosenRules) -> Rules:
    return preset(choice.rules, table.store.house_rules.all()).with_options(choice.options)


@router.get("")
def list_rules(table: TheTable) -> Json:
    return {
        "presets": {name: rules.as_options() for name, rules in PRESETS.items()},
        "saved": {
            name: rules.as_options() for name, rules in table.store.house_rules.all().items()
        },
        "choices": CHOICES,
    }


@router.post("", status_code=201)
def save_rules(body: SavedRules, table: TheTable) -> Json:
    return _saved(table, body.name, chosen_rules(table, body))


@router.post("/check")
def check_rules(body: ChosenRules, table: TheTable) -> Json:
    """Every option of the rules that a match would get. Nothing is stored."""
    return chosen_rules(table, body).as_options()


@router.post("/import", status_code=201)
def import_rules(file: UploadFile, table: TheTable, name: Annotated[Name, Form()] = "") -> Json:
    """Save the rules in a TOML file under `name`, its own name, or its file name."""
    own_name, rules = rules_file.parse_rules(file.file.read(rules_file.MOST_BYTES + 1))
    fallback = own_name or (file.filename or "").removesuffix(".toml")
    return _saved(table, name or tidy_name(fallback[:LONGEST_NAME]), rules)


@router.delete("")
def delete_rules(name: Name, table: TheTable) -> Json:
    """Matches keep the rules that they began with."""
    table.store.house_rules.delete(name)
    return list_rules(table)


def _saved(table: Table, name: str, rules: Rules) -> Json:
    if not name:
        raise Refusal(_NEEDS_NAME)
    table.store.house_rules.save(name, rules)
    return list_rules(table) | {"name": name}
