"""A Chromium that reaches nothing beyond this computer."""

import os
import shutil

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--disable-gpu",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",  # a stray request goes nowhere
]
MISSING = "There is no Chromium on the PATH. Install it, or set CHROMIUM to Chrome's own path."


def chromium() -> str | None:
    """The headless shell comes first: it has no window of its own to draw, and so is quicker."""
    given = os.environ.get("CHROMIUM")
    usual = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    names = [given] if given else usual
    return next(filter(None, map(shutil.which, names)), None)
