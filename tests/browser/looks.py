"""What must hold on every screen: accessible, within the width, and with no word missing."""

import re

from axe_playwright_python.sync_playwright import Axe

TOO_WIDE = """[...document.querySelectorAll('html, main, .sheet-body, .button')]
    .filter(one => one.scrollWidth > one.clientWidth + 1)
    .map(one => one.textContent.slice(0, 40))"""
TOO_SMALL = """[...document.querySelectorAll('button, a, select')].filter(one => {
    const { width, height } = one.getBoundingClientRect();
    return width > 0 && (width < 40 || height < 44);
}).map(one => one.textContent)"""


def faults_of(page):
    axe = Axe("") if page.evaluate("'axe' in window") else Axe()  # its script is slow to load
    violations = axe.run(page).response["violations"]
    lost_words = re.findall(r"undefined|null|false|NaN|\[object", page.inner_text("body"))
    return [
        *((found["id"], found["nodes"][0]["html"][:90]) for found in violations),
        *(("size", text) for text in page.evaluate(TOO_WIDE) + page.evaluate(TOO_SMALL)),
        *(("word", word) for word in lost_words),
    ]
