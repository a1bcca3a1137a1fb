"""Put the site's scripts, its Python and their licences into the built folder."""

import json
import shutil
import subprocess
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from sphinx.application import Sphinx

from publishing import archives

ENTRIES = ["page.js", "search.js", "figures.js", "progress.js", "editors.js", "slides.js"]
EDITORS = ["exercises.js", "live.js"]  # both are in the bundle editors.js
PYODIDE_SCRIPTS = ["pyodide.mjs", "pyodide.asm.mjs"]
PYODIDE_DATA = ["pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"]
SYMPY = ["sympy", "mpmath"]  # pure Python, so the page gets the very ones that ran the notebooks
THEMES = ["sphinx", "pydata-sphinx-theme", "sphinx-book-theme", "myst-nb"]
THEMES += ["sphinx-copybutton", "sphinx-togglebutton", "sphinx-design"]
LEFT_OUT = """Left out, because npm's packages are not installed: the editors, the page's Python
and the slides. The figures work only when the site is served: make serve"""


def numpy_wheel(app: Sphinx) -> Path | None:
    """Present once `make` has installed what comes from npm, and never otherwise."""
    wheels = (app.srcdir / "node_modules" / ".wheels").glob("numpy-*.whl")
    return next(wheels, None) if shutil.which("node") else None


def add_script(app: Sphinx, name: str) -> None:
    """A bundle is an ordinary script, which unlike a module also loads from file://."""
    if numpy_wheel(app):
        bundle = "editors.js" if name in EDITORS else name
        app.add_js_file(f"web/{bundle}", loading_method="defer")
    elif name not in EDITORS:
        app.add_js_file(f"web/{name}", type="module")


def write(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    root, target = Path(app.srcdir), Path(app.outdir) / "_static" / "web"
    target.mkdir(exist_ok=True)
    if wheel := numpy_wheel(app):
        options = ["--bundle", "--minify", "--log-level=warning", f"--outdir={target}"]
        command = [shutil.which("npx") or "npx", "--no", "--", "esbuild", *options]
        subprocess.run([*command, *ENTRIES], cwd=root / "web", check=True)
        shutil.copy(root / "web" / "worker.js", target)
        _write_python(root, wheel, target / "python")
    else:
        shutil.copytree(root / "web", target, dirs_exist_ok=True)
        print(LEFT_OUT)
    texts = (f"{name}\n{'=' * 72}\n{text}" for name, text in _licences(root, wheel))
    Path(app.outdir, "licences.txt").write_text("\n\n".join(texts), encoding="utf-8-sig")
    if not app.config.html_theme_options["repository_url"]:
        archives.write_course(root, Path(app.outdir, "course.zip"))


def _write_python(root: Path, wheel: Path, target: Path) -> None:
    target.mkdir(exist_ok=True)
    for name in [*PYODIDE_SCRIPTS, *PYODIDE_DATA]:
        shutil.copy(root / "node_modules" / "pyodide" / name, target)
    shutil.copy(wheel, target / "numpy.zip")
    archives.write(target / "ols_lib.zip", archives.library(root), root)
    for name in SYMPY:
        folder = Path(str(distribution(name).locate_file(name)))
        code = (f for f in folder.rglob("*.py") if "tests" not in f.relative_to(folder).parts)
        archives.write(target / f"{name}.zip", code, folder.parent)
    downloads = {
        "python": [*PYODIDE_DATA, "numpy.zip", "ols_lib.zip"],
        "sympy": [f"{name}.zip" for name in SYMPY],
    }
    sizes = {
        part: {file: (target / file).stat().st_size for file in files}
        for part, files in downloads.items()
    }
    (target / "sizes.json").write_text(json.dumps(sizes))


def _licences(root: Path, wheel: Path | None) -> Iterator[tuple[str, str]]:
    """Packages that bring no text of their own have theirs in web/licences."""

    def read(*parts: str) -> str:
        return root.joinpath(*parts).read_text(encoding="utf-8")

    yield "MathJax", read("web", "licences", "Apache-2.0.txt")
    for name in THEMES + (SYMPY if wheel else []):
        for file in distribution(name).files or ():
            if "LICEN" in file.name.upper():
                yield f"{name}: {file.name}", file.read_text(encoding="utf-8")
    if wheel is None:
        return
    version = json.loads(read("node_modules", "pyodide", "package.json"))["version"]
    source = (
        f"This site carries Pyodide {version}, unchanged. Its source code is at\n"
        "https://github.com/pyodide/pyodide, under the licence that follows.\n\n"
    )
    yield "Pyodide", source + read("web", "licences", "MPL-2.0.txt")
    yield "Python", read("web", "licences", "Python.txt")
    with zipfile.ZipFile(wheel) as archive:
        for name in archive.namelist():
            if "/licenses/" in name and not name.endswith("/"):
                yield f"NumPy: {name}", archive.read(name).decode(errors="replace")
    for folder, package in json.loads(read("package-lock.json"))["packages"].items():
        if folder and not package.get("dev"):
            for licence in (root / folder).glob("LICENSE*"):
                yield folder.removeprefix("node_modules/"), read(folder, licence.name)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("build-finished", write)
    return {"parallel_read_safe": True}
