"""Routes for the presets and for saved house rules."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Form, UploadFile

from tranque.app.match.bodies import ChosenRules, Name, SavedRules
from tranque.app.match.files import rules_file
from tranque.app.match.views.match import not_offered_view
from tranque.app.schemas import Schema, Text
from tranque.app.web.security.holders import Asking
from tranque.app.web.security.permissions import Caller
from tranque.app.web.state import AppState, State
from tranque.scoring.game.names import LONGEST_NAME, tidy_name
from tranque.scoring.game.offers import Feature
from tranque.scoring.game.rules import CHOICES, PRESETS, Rules, preset
from tranque.scoring.messages import Message, Refusal

router = APIRouter(prefix="/api/rules", tags=["rules"])

_NEEDS_NAME = Message("needs_name", "Give the rules a name.", "Ponles un nombre a las reglas.")


class KnownRules(Schema):
    """`not_offered` goes by the name of a preset or of saved rules."""

    presets: dict[str, Rules]
    saved: dict[str, Rules]
    choices: dict[str, Sequence[bool | int | str]]
    not_offered: dict[str, dict[Feature, Text]]


class RulesSaved(KnownRules):
    name: str


def chosen_rules(state: AppState, choice: ChosenRules) -> Rules:
    return preset(choice.rules, state.store.house_rules.all()).with_options(choice.options)


@router.get("")
@Caller.ANY_TABLE
def list_rules(state: State) -> KnownRules:
    saved = state.store.house_rules.all()
    reasons = {name: not_offered_view(rules) for name, rules in (PRESETS | saved).items()}
    return KnownRules(presets=PRESETS, saved=saved, choices=dict(CHOICES), not_offered=reasons)


@router.post("", status_code=201)
@Caller.FAMILY
def save_rules(
    body: SavedRules, holder: Asking, state: State, overwrite: bool = True
) -> RulesSaved:
    return _saved(state, body.name, chosen_rules(state, body), overwrite and holder.owner)


@router.post("/check")
@Caller.ANY_TABLE
def check_rules(body: ChosenRules, state: State) -> Rules:
    """Every option of the rules that a match would get. Nothing is stored."""
    return chosen_rules(state, body)


@router.post("/import", status_code=201)
@Caller.FAMILY
def import_rules(
    file: UploadFile,
    holder: Asking,
    state: State,
    name: Annotated[Name, Form()] = "",
    overwrite: bool = True,
) -> RulesSaved:
    """Save the rules in a TOML file under `name`, its own name, or its file name."""
    own_name, rules = rules_file.parse_rules(file.file.read(rules_file.MOST_BYTES + 1))
    fallback = own_name or (file.filename or "").removesuffix(".toml")
    return _saved(
        state, name or tidy_name(fallback[:LONGEST_NAME]), rules, overwrite and holder.owner
    )


@router.delete("")
@Caller.OWNER
def delete_rules(name: Name, state: State) -> KnownRules:
    """Matches keep the rules that they began with."""
    state.store.house_rules.delete(name)
    return list_rules(state)


def _saved(state: AppState, name: str, rules: Rules, overwrite: bool) -> RulesSaved:
    if not name:
        raise Refusal(_NEEDS_NAME)
    state.store.house_rules.save(name, rules, overwrite)
    return RulesSaved(**dict(list_rules(state)), name=name)
