"""The manual's fenced blocks and the commands in its sentences, for tests/test_manual.py."""

import json
import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])

_FENCE = re.compile(r"^ *(```+|~~~+)(.*)\n((?s:.*?))^ *\1 *$", re.MULTILINE)
_PROGRAM = re.compile(r"(sudo |\.venv/bin/|[A-Z_]+=\S+ )*(tranque|make|python3?) |.*install\.sh")


@dataclass
class Command:
    line: str
    shown: list[str] = field(default_factory=list)  # the lines of its output, if any are

    @property
    def words(self):
        return shlex.split(self.line, comments=True)


@dataclass(frozen=True)
class Block:
    page: str
    line: int
    language: str
    text: str

    def __str__(self):
        return f"{self.page}:{self.line}"

    @property
    def commands(self):
        """Where a block has prompts, its other lines are output."""
        lines = self.text.replace("\\\n", " ").splitlines()
        if not self.text.startswith("$ "):
            return [Command(line) for line in lines if line.strip() and self.language == "sh"]
        commands = []
        for line in lines:
            if line.startswith("$ "):
                commands.append(Command(line[2:]))
            else:
                commands[-1].shown.append(line)
        return commands

    @property
    def values(self):
        """Its JSON values, of which it may have several."""
        values, rest = [], self.text.strip()
        while rest:
            value, end = json.JSONDecoder().raw_decode(rest)
            values.append(value)
            rest = rest[end:].strip()
        return values


def _blocks_of(page):
    text = page.read_text("utf-8")
    for found in _FENCE.finditer(text):
        yield Block(page.name, text.count("\n", 0, found.start()) + 1, found[2].strip(), found[3])


def _mentions_in(page):
    spans = re.findall(r"`([^`\n]+)`", _FENCE.sub("", page.read_text("utf-8")))
    return [span for span in spans if _PROGRAM.match(span)]


BLOCKS = [block for page in PAGES for block in _blocks_of(page)]
MENTIONS = sorted({span for page in PAGES for span in _mentions_in(page)})


def fields_of(value, path=""):
    """Each place in a JSON value, alone and with its type. A null or "..." has no type."""
    if isinstance(value, dict):
        inner = [fields_of(item, f"{path}.{key}") for key, item in value.items()]
    else:
        inner = [fields_of(item, f"{path}[]") for item in value] if isinstance(value, list) else []
    kind = "number" if type(value) in (int, float) else type(value).__name__
    typed = [] if value in (None, "...") else [f"{path}: {kind}"]
    return {path, *typed}.union(*inner)
