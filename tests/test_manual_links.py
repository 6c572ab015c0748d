"""Whatever points into the manual, from its pages or from the code, leads somewhere."""

import re

import pytest

from tests.manual import PAGES, ROOT

SOURCES = ("app", "benchmarks", "examples", "firmware", "models", "scoring", "tests", "vision")


def anchors_of(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: str(page.relative_to(ROOT))
)
def test_every_link_of_a_page_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target), link


def test_the_code_names_only_pages_that_exist():
    files = [path for folder in SOURCES for path in (ROOT / folder).rglob("*.[pj][ys]")]
    named = {
        name
        for path in [*files, *ROOT.glob("tranque/*.py"), *ROOT.glob("*.py")]
        for name in re.findall(r"\bdocs/[\w/-]+\.\w+", path.read_text("utf-8"))
    }
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []
