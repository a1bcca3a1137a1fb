"""A Chromium, and the built site on a loopback server."""

import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.book.notebooks import ROOT

expect.set_options(timeout=30_000)  # the machine may be busy
SITE = ROOT / "_build" / "html"
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--disable-gpu",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",  # a stray request goes nowhere
]


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="package")
def site():
    if not (SITE / "index.html").exists():
        unavailable("The site is not built. Run: make book")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=SITE)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="package")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        unavailable("There is no Chromium on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def page(browser, site):
    """A phone with empty storage. The test fails on any outside request, failed load or error."""
    phone = browser.new_context(
        base_url=site, viewport={"width": 400, "height": 800}, has_touch=True
    )
    page, faults = phone.new_page(), []
    page.on(
        "request",
        lambda r: (
            r.url.removeprefix("blob:").startswith(site) or faults.append(f"outside: {r.url}")
        ),
    )
    page.on("response", lambda r: r.status >= 400 and faults.append(f"{r.status}: {r.url}"))
    page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
    page.on("console", lambda m: m.type == "error" and faults.append(f"console: {m.text}"))
    yield page
    phone.close()
    assert faults == []
