"""What a reader does with an exercise, a question and a file of answers."""

import json
import re

from playwright.sync_api import expect

FILE = {"format": "ols-course-answers", "version": 2}


PRINTABLE = "".join(map(chr, range(32, 127)))


def type_in(editor, text):
    """Replace the text, key by key. The editor indents by itself, so that is typed over."""
    editor.click()
    editor.press("Control+a")
    keyboard = editor.page.keyboard
    for number, line in enumerate(text.rstrip().split("\n")):
        if number:
            keyboard.press("Enter")
            keyboard.press("Shift+Home")
        keyboard.type(line)


def text_of(editor):
    return editor.evaluate("e => e.value ?? [...e.children].map(l => l.textContent).join('\\n')")


class Exercise:
    def __init__(self, page, name):
        self.root = page.locator(f".exercise[data-name='{name}']")
        self.editor, self.status = self.root.get_by_role("textbox"), self.root.get_by_role("status")
        self.tick = self.root.locator(".exercise-tick")

    def press(self, *labels):
        for label in labels:
            self.root.get_by_role("button", name=label).click()

    def check(self, text):
        """Paste an answer, which is quick. `type_in` goes through the keyboard."""
        self.editor.fill(text)
        return self.verdict()

    def verdict(self):
        self.press("Check")
        expect(self.status).to_have_attribute(
            "data-state", re.compile("right|wrong"), timeout=120_000
        )
        return self.status.inner_text()

    def text(self):
        return text_of(self.editor)


def record(text=None, solved=None, earlier=()):
    return {"text": text, "solved": solved, "earlier": list(earlier)}


def load(page, content, button="Load answers", name="answers.json"):
    text = content if isinstance(content, str) else json.dumps(content)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    chooser.value.set_files({"name": name, "mimeType": "application/json", "buffer": text.encode()})
    return page.locator(".transfer-message")


def save(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save all answers").click()
    return json.loads(download.value.path().read_text(encoding="utf-8"))


def another_browser(page):
    page.evaluate("localStorage.clear()")
    page.reload()
