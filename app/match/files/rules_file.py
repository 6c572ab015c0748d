"""House rules as a TOML file: `name`, `base`, and any options."""

import re
import tomllib
from pathlib import Path

from tranque.app.text import as_text
from tranque.scoring.game.names import tidy_name
from tranque.scoring.game.rules import Rules, preset
from tranque.scoring.messages import Message, Refusal

MOST_BYTES = 16_000
# Word processors curl quotes and phones slip in other spaces.
_AS_TYPED = str.maketrans(
    {"\u201c": '"', "\u201d": '"', "\u00a0": " ", "\u200b": None, "\ufeff": None}
)

_TOO_LARGE = Message(
    "rules_too_large",
    "A rules file may be {most} kB at most.",
    "Un archivo de reglas admite {most} kB como mucho.",
)(most=MOST_BYTES // 1000)
_NOT_TOML = Message(
    "bad_toml",
    'The rules are not valid TOML ({cause}). Write one option a line, like tie = "opener".',
    'Las reglas no son TOML válido ({cause}). Escribe una opción por línea, como tie = "opener".',
)
_EMPTY = Message(
    "empty_rules", "The rules file sets no option.", "El archivo de reglas no fija ninguna opción."
)
_TWICE = Message("option_twice", "The file sets {key} twice.", "El archivo fija {key} dos veces.")
_UNREADABLE = Message(
    "unreadable_file", "{file} cannot be opened: {cause}.", "No se puede abrir {file}: {cause}."
)


def option_name(written: str) -> str:
    return re.sub(r"[\s-]+", "_", written.strip().lower())


def parse_rules(content: bytes) -> tuple[str | None, Rules]:
    """The file's own name for the rules, if it gives one, and the rules."""
    if len(content) > MOST_BYTES:
        raise Refusal(_TOO_LARGE)
    text = as_text(content).translate(_AS_TYPED)
    try:
        table = tomllib.loads("\n".join(text.splitlines()))
    except (ValueError, RecursionError) as error:
        raise Refusal(_NOT_TOML(cause=str(error)[:120])) from error
    options: dict[str, object] = {}
    for key, value in table.items():
        # A heading such as [rules] or [options] changes nothing.
        for inner, inner_value in value.items() if isinstance(value, dict) else [(key, value)]:
            if option_name(inner) in options:
                raise Refusal(_TWICE(key=option_name(inner)))
            options[option_name(inner)] = inner_value
    name = options.pop("name", None)
    if not options:
        raise Refusal(_EMPTY)
    base = preset(str(options.pop("base", "parejas")))
    return (tidy_name(str(name)) if name else None), base.with_options(options)


def named_rules(name: str) -> Rules:
    """A preset, or the path of a TOML file."""
    is_file = name.lower().endswith(".toml") or Path(name).name != name
    return read_rules(Path(name)) if is_file else preset(name)


def read_rules(path: Path) -> Rules:
    try:
        with path.open("rb") as file:
            return parse_rules(file.read(MOST_BYTES + 1))[1]
    except OSError as error:
        raise Refusal(_UNREADABLE(file=path, cause=error.strerror)) from error
