"""Help: the guide in docs/guide, as one page for each language."""

import posixpath
import re
from functools import cache
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import unquote

from fastapi import APIRouter, Header
from fastapi.responses import HTMLResponse

from tranque.app.web.security.permissions import Caller

router = APIRouter(include_in_schema=False)

Language = Literal["es", "en"]

CHAPTERS = ("home", "bar", "tournament", "connection")

# A wheel has the guide inside the package, and a checkout has it with the other docs.
_APP = Path(__file__).resolve().parents[2]
GUIDE = _APP / "guide" if (_APP / "guide").is_dir() else _APP.parent / "docs" / "guide"

_WORDS = {"es": ("Ayuda", "en", "In English"), "en": ("Help", "es", "En español")}

_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Tranque: {title}</title>
<link rel="icon" href="/page/icon.svg">
<link rel="stylesheet" href="/page/css/base.css">
<link rel="stylesheet" href="/page/css/controls.css">
<link rel="stylesheet" href="/page/css/help.css">
<header id="top">
<a class="brand" href="/"><img src="/page/icon.svg" alt="">Tranque</a>
<nav><a href="/help?lang={other}" lang="{other}">{in_other}</a></nav>
</header>
<main>
<h1 class="unseen">{title}</h1>
<div class="guide">
<nav class="choices" aria-label="{title}">{contents}</nav>
{chapters}
</div>
</main>
</html>
"""


@router.get("/help")
@Caller.ANYONE
def get_help(
    lang: Language | None = None, accept_language: Annotated[str, Header()] = ""
) -> HTMLResponse:
    by_browser: Language = "en" if accept_language.lower().startswith("en") else "es"
    return HTMLResponse(_page(lang or by_browser))


@cache
def _page(language: Language) -> str:
    chapters = {name: _chapter(language, name) for name in CHAPTERS}
    title, other, in_other = _WORDS[language]
    return _PAGE.format(
        language=language,
        title=title,
        other=other,
        in_other=in_other,
        contents="".join(
            f'<a class="button" href="#{name}">{heading}</a>'
            for name, (heading, _) in chapters.items()
        ),
        chapters="".join(
            f'<section id="{name}">{html}</section>' for name, (_, html) in chapters.items()
        ),
    )


def _chapter(language: Language, name: str) -> tuple[str, str]:
    """Its title and its HTML, with its headings, links and pictures fitted to the whole page."""
    from markdown_it import MarkdownIt  # only here, as most commands show no guide

    markdown = MarkdownIt("commonmark", {"html": False})
    tokens = markdown.parse((GUIDE / language / f"{name}.md").read_text("utf-8"))
    for index, token in enumerate(tokens):
        if token.type.startswith("heading_"):
            token.tag = f"h{int(token.tag[1]) + 1}"
        if token.type == "heading_open":
            token.attrSet("id", f"{name}-{_anchor(tokens[index + 1].content)}")
        for part in token.children or ():
            if part.type == "image":
                part.attrSet("src", posixpath.join("/guide", language, str(part.attrs["src"])))
            elif part.type == "link_open" and "://" in str(part.attrs["href"]):
                part.attrSet("target", "_blank")
            elif part.type == "link_open":
                page, _, anchor = unquote(str(part.attrs["href"])).partition("#")
                chapter = page.removesuffix(".md") or name
                part.attrSet("href", f"#{chapter}-{anchor}" if anchor else f"#{chapter}")
    return tokens[1].content, markdown.renderer.render(tokens, markdown.options, {})


def _anchor(heading: str) -> str:
    """As GitHub makes it, so that the same links work there."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
