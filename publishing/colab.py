"""`python -m publishing.colab URL DIR` copies the notebooks to DIR/book, in the form for Colab.

Colab opens a lone notebook, which cannot tell what repository it came from, and it does not know
MyST's boxes. So each copy is given the address, folds in plain HTML, and questions in plain text.
"""

import argparse
import json
import re
from pathlib import Path

from ols_lib import course

BRANCH = "colab-notebooks"  # the workflow pushes the copies there


def for_colab(text: str, url: str) -> str:
    text = text.replace('REPOSITORY = ""', f"REPOSITORY = {json.dumps(url)}")
    text = re.sub(r"\]\(([\w-]+\.(?:ipynb|md))", lambda link: f"]({_address(url, link[1])}", text)
    text = re.sub(r"\[([^][]+)\]\(#[\w-]+\)", r"\1", text)  # the site's anchors are not Colab's
    text = course.QUESTION.sub(r"**\g<title>**\n\g<body>", text)
    text = course.BOX.sub(_quoted, text)
    return course.FOLD.sub(r"<details><summary>\g<title></summary>\n\n\g<body>\n</details>", text)


def _quoted(box: re.Match[str]) -> str:
    """A quotation is the only way to set text apart."""
    return "\n".join(f"> {line}" for line in [f"**{box['title']}**", "", *box["body"].splitlines()])


def _address(url: str, page: str) -> str:
    """Colab does not follow a link from one notebook to its neighbour."""
    if page.endswith(".md"):
        return f"{url}/blob/HEAD/book/{page}"
    name = url.removeprefix("https://github.com/")
    return f"https://colab.research.google.com/github/{name}/blob/{BRANCH}/book/{page}"


def write(url: str, folder: Path) -> None:
    (folder / "book").mkdir(parents=True, exist_ok=True)
    for page in course.pages():
        if page.suffix == ".ipynb":
            copy = course.edited(page, lambda text: for_colab(text, url))
            (folder / "book" / page.name).write_bytes(copy)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", metavar="URL", help="https://github.com/owner/name")
    parser.add_argument("folder", metavar="DIR", type=Path)
    write(**vars(parser.parse_args()))
