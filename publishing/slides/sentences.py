"""Cut a paragraph of HTML into sentences, leaving each formula and link whole."""

import re
from html import escape
from typing import Any

END = re.compile(r"[.?!][”’)]?$")


def sentences(paragraph: Any) -> list[str]:
    found, html, text = [], "", ""
    for child in paragraph.children:
        if child.name:
            html, text = html + str(child), text + child.text
            continue
        for piece in filter(None, re.split(r"(\s+)", child)):
            if piece.isspace() and END.search(text):
                found.append(html)
                html, text = "", ""
            else:
                html, text = html + escape(piece, quote=False), text + piece
    return [*found, html] if text.strip() else found


def asks(sentence: str) -> bool:
    return re.sub("<.*?>", "", sentence).endswith("?")
