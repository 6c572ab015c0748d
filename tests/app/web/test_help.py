"""The guide, as Help serves it."""

import re

import pytest

from tranque.app.web.routes.help import CHAPTERS, GUIDE


@pytest.mark.parametrize(
    ("query", "browser", "title"),
    [
        ("", "es-DO,es;q=0.9", "Si no conecta"),
        ("", "fr-HT", "Si no conecta"),
        ("", "en-GB,en;q=0.9", "When it does not connect"),
        ("?lang=es", "en-US", "Si no conecta"),
    ],
)
def test_a_phone_without_a_key_gets_it_in_its_language(api, query, browser, title):
    assert f">{title}</h2>" in api.phone().get(f"/help{query}", headers=accepting(browser)).text


def accepting(languages):
    return {"Accept-Language": languages}


@pytest.mark.parametrize("language", ["es", "en"])
def test_it_is_whole_without_the_internet(api, language):
    phone = api.phone()
    html = phone.get(f"/help?lang={language}").text
    places = set(re.findall(r' id="(.*?)"', html))
    assert set(CHAPTERS) <= set(re.findall(r'href="#(.*?)"', html)) <= places
    assert set(CHAPTERS) == {page.stem for page in (GUIDE / language).glob("*.md")}
    shown = re.findall(r'<img src="(/guide/.*?)"', html)
    assert {path.rpartition("/")[2] for path in shown} == {
        picture.name for picture in (GUIDE / language).glob("*.webp")
    }
    for path in shown:
        assert phone.get(path).headers["content-type"] == "image/webp"


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_both_languages_have_the_same_steps_and_pictures(chapter):
    def outline(language):
        text = (GUIDE / language / f"{chapter}.md").read_text("utf-8")
        return re.findall(r"^#+ |^\d+\. |^- |\w+\.webp", text, re.MULTILINE)

    assert outline("es") == outline("en")
