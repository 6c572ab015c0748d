"""One phone or television, used as a person would."""

import re

from playwright.sync_api import expect


class Device:
    def __init__(self, context):
        self.page, self.errors = context.new_page(), []
        self.page.set_default_timeout(20_000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on(
            "console",
            lambda line: "Content Security" in line.text and self.errors.append(line.text),
        )

    @property
    def sheet(self):
        return self.page.locator("dialog").last

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).last

    def tap(self, *names):
        for name in names:
            self.button(name).click()

    def unfold(self):
        self.page.get_by_text("Avanzado", exact=True).last.click()

    def choose(self, words):
        self.page.locator(".question").get_by_role("button", name=words).click()

    def set_online(self, online):
        self.page.context.set_offline(not online)
        if not online:
            self.sees("Sin conexión")

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).click()

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def shows(self, *scores):
        expect(self.page.locator(".panel .points")).to_have_text(
            [str(score).replace("-", "\u2212") for score in scores]
        )

    def start_hand(self, side, pips, *toggles):
        self.page.locator(f".side[data-side={side}] button.panel").click()
        self.tap(*str(pips), *toggles)

    def confirm(self):
        self.sheet.locator(".sheet-foot .primary").click()

    def type_hand(self, side, pips, *toggles):
        self.start_hand(side, pips, *toggles)
        self.confirm()

    def give(self, button, content, name="mesa.jpg"):
        with self.page.expect_file_chooser() as chooser:
            self.tap(button)
        kind = "image/jpeg" if name.endswith(".jpg") else "application/octet-stream"
        chooser.value.set_files({"name": name, "mimeType": kind, "buffer": content})

    def answer(self, side):
        self.sheet.locator(f"button[data-side={side}]").first.click()

    def shoot(self, content, holder=None):
        self.give("Foto", content)
        if holder:
            self.sees("¿De quién es este teléfono?")
            self.answer(holder)

    def offers(self, label):
        expect(self.sheet.locator(".sheet-foot .primary:enabled")).to_have_text(label)

    def open_tile(self, first, second):
        self.page.get_by_role(
            "button", name=re.compile(f"^Corregir ({first}-{second}|{second}-{first})")
        ).first.click()

    def set_tile(self, first, second):
        for half, count in enumerate((first, second)):
            self.sheet.locator(f"[data-key='{half}-{count}']").click()

    def set_hidden(self, hidden):
        """As when the screen locks, or wakes."""
        self.page.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )
