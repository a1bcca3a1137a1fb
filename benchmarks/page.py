"""How long the first Check takes in the built site, after ten seconds of typing, and with none."""

import threading
import time
from functools import partial
from http.server import ThreadingHTTPServer
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from benchmarks.measure import header, row
from publishing.browser import FLAGS, MISSING, chromium
from publishing.pdf import SITE
from publishing.serve import Handler

ANSWER = "def predict(X, C, k):\nreturn C + X @ k"
RUNS = 5


class QuietHandler(Handler):
    def log_message(self, *arguments: Any) -> None:
        pass


def first_check(browser: Browser, address: str, typing: float) -> float:
    """In a new profile, with nothing in the cache."""
    with browser.new_context() as profile:
        page = profile.new_page()
        page.goto(address, wait_until="networkidle")
        exercise = page.locator(".exercise[data-name=predict]")
        exercise.get_by_role("textbox").click()
        page.keyboard.press("Control+a")
        page.keyboard.type(ANSWER, delay=1000 * typing / len(ANSWER))
        began = time.perf_counter()
        page.keyboard.press("Control+Enter")
        page.wait_for_function("document.querySelector('.exercise [data-state=right]')")
        return time.perf_counter() - began


def main() -> None:
    if not (path := chromium()):
        raise SystemExit(MISSING)
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=str(SITE)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}/book/01-hyperplane.html"
    header("seconds of typing", f"first Check, median of {RUNS}, s", "longest, s")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        for typing in (10, 0):
            times = sorted(first_check(browser, address, typing) for _ in range(RUNS))
            row([typing, f"{times[RUNS // 2]:.2f}", f"{times[-1]:.2f}"])


if __name__ == "__main__":
    main()
