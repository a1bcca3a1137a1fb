"""Chapter 11 runs on a reader's file when only its three settings change."""

import contextlib
import io
import warnings

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import ols_lib as ols
from ols_lib import datasets
from tests.book.notebooks import ROOT, cells
from tests.book.test_notebooks import NoFigures, own_settings

rng = np.random.default_rng(0)
x = rng.uniform(20, 120, 40).round(1)
TABLE = pd.DataFrame(
    {
        "Площадь, кв. м": x,
        "Район": ["Центр", "Юг"] * 19 + [None, "Остров"],  # a gap, and a category of one
        "date": pd.date_range("2025-01-13", periods=40),
        "price ($)": (1000 * x + rng.normal(0, 500, 40)).round(2),
    }
)
FILES = {
    "flats.csv": (
        lambda path: TABLE.to_csv(path, sep=";", decimal=",", encoding="cp1251", index=False),
        "`price ($)` ~ `Площадь, кв. м` + Район",
        1000,
    ),
    "flats.xlsx": (
        lambda path: TABLE.to_excel(path, index=False, startrow=2),
        "log(`price ($)`) ~ log(`Площадь, кв. м`) + date",
        1,
    ),
    "few.tsv": (
        lambda path: TABLE[:8].to_csv(path, sep="\t", encoding="utf-16", index=False),
        "`price ($)` ~ `Площадь, кв. м`",
        1000,
    ),
}


def run_template(path, formula, errors=None, draw=False):
    """Return the notebook's variables, and what it printed as one line."""
    namespace, settings = {}, {"PATH": path, "FORMULA": formula, "ERRORS": errors or {}}
    with own_settings(), contextlib.redirect_stdout(io.StringIO()) as text:
        for cell in cells(ROOT / "book" / "11-your-own-data.ipynb"):
            if cell.cell_type == "code":
                with warnings.catch_warnings(action="ignore", category=UserWarning):
                    exec(cell.source, namespace)
                namespace |= settings if draw else settings | {"plots": NoFigures()}
    return namespace, " ".join(text.getvalue().split())


@pytest.mark.parametrize("name", FILES)
def test_the_template_finds_the_planted_slope(name, tmp_path):
    save, formula, slope = FILES[name]
    save(tmp_path / name)
    namespace, text = run_template(tmp_path / name, formula)
    assert namespace["fit"].coef[1] == pytest.approx(slope, rel=0.03)
    assert namespace["held_out_rmse"] < namespace["mean_only_rmse"] / 5
    assert ("% higher for 10% more" if slope == 1 else "higher per unit of") in text


BIRDS = datasets.penguins().dropna().rename(columns={"body_mass_g": "Mass [kg]", "sex": "s"})
BIRDS["Mass [kg]"] /= 1000
BIRDS = BIRDS.sample(frac=1, random_state=0)  # the file has each year's birds in one run
PAIRS = pd.DataFrame(
    {"person": np.repeat(list("abcdefghijkl"), 2), "when": ["before", "later"] * 12}
)
PAIRS["bp"] = (
    rng.normal(130, 15, 12).repeat(2) + np.tile([0, -5], 12) + np.resize([1, -1, -1, 1], 24)
)
CELLS = pd.DataFrame(
    {"a": list("pppqqq"), "b": ["$10-$50", "$5_", "x"] * 2, "y": [1, 3, 2, 5, 4, 9]}
)
TIMES = pd.DataFrame({"day": pd.date_range("2020-01-01", periods=40, freq="9D"), "x": x})
TIMES["y"] = (
    2 * np.arange(40) + 50 * (TIMES.day > "2020-06-01") + np.resize([1, -1, -1, 1], 40) / 1e4
)
CASES = {
    "paired": (PAIRS, "bp ~ when + person", {}, ["5 lower for when = later than for before"]),
    "paired in clusters": (
        PAIRS,
        "bp ~ when + person",
        {"cluster": "person"},
        ["in 12 clusters", "It cannot predict whole clusters"],
    ),
    "interaction": (
        BIRDS,
        "`Mass [kg]` ~ species * s",
        {"errors": "HC3"},
        [
            "are HC3",
            "It interacts with species",
            "Where species = Chinstrap, Mass [kg] is 0.4118 higher for s = male than for female",
            "clear evidence of the interaction species:s",
        ],
    ),
    "no intercept": (
        BIRDS,
        "`Mass [kg]` ~ species + s - 1",
        {},
        ["species. It has no baseline", "s. The baseline is female"],
    ),
    "chosen baseline": (BIRDS, "year ~ C(island, Treatment('Dream'))", {}, ["baseline is Dream"]),
    "odd name": (BIRDS, "year ~ `Mass [kg]`", {}, ["per unit of Mass [kg]"]),
    "logged": (BIRDS, "log10(`Mass [kg]`) ~ s", {}, ["Mass [kg] is 17.67% higher for s = male"]),
    "outside": (
        BIRDS,
        "year ~ species + flipper_length_mm",
        {},
        ["outside the data: flipper_length_mm runs from 172 to 210 for Adelie"],
    ),
    "curve": (BIRDS, "year ~ bill_depth_mm + bill_depth_mm^2", {}, ["not a straight line"]),
    "ratio": (BIRDS, "year ~ bill_length_mm/bill_depth_mm", {}, ["per unit of I(bill_length_mm /"]),
    "step in time": (
        TIMES,
        "y ~ day + I(day > '2020-06-01')",
        {"lags": 2},
        ["0.2222", "higher per day of day", "is true than where", "cannot predict later rows"],
    ),
    "one row a cell": (CELLS, "y ~ a + b", {"errors": "HC3"}, ["4 higher for a = q than for p"]),
    "saturated": (CELLS, "y ~ a * b", {}, ["passes through every row", "(no interval)"]),
    "an empty cell": (CELLS[1:], "y ~ a * b", {}, ["nothing in the data tells"]),
    "unequal noise": (datasets.engel(), "food ~ income", {}, ["Do not quote them yet"]),
    "an arch": (TIMES.assign(y=x**3), "y ~ x", {}, ["residuals bend"]),
}


@pytest.mark.filterwarnings("ignore::ols_lib.CollinearityWarning")
@pytest.mark.parametrize("name", CASES)
def test_the_conclusion_is_true(name, tmp_path):
    table, formula, errors, phrases = CASES[name]
    table.to_csv(tmp_path / "mine.csv", index=False)
    _, text = run_template(tmp_path / "mine.csv", formula, errors)
    assert [phrase for phrase in phrases if phrase not in text] == [], text
    assert ("outside the data" in text) == (name in ("outside", "an empty cell"))


def test_the_conclusion_quotes_the_chosen_errors():
    _, text = run_template(datasets.path("engel"), "food ~ income", {"errors": "HC3"})
    low, high = ols.fit("food ~ income", datasets.engel(), errors="HC3").conf_int()[1]
    assert f"{low:.4g} to {high:.4g}" in text


@pytest.mark.parametrize(("level", "unit"), [(101_325, 0.01), (0, 1e-7)])
def test_large_and_small_values_stay_legible(level, unit, tmp_path, monkeypatch):
    figures = []
    monkeypatch.setattr(plt, "show", lambda: figures.append(plt.gcf()))
    table = TIMES.assign(y=level + unit * (x + np.resize([3, -2, 1], 40)), b=np.resize(CELLS.b, 40))
    table.loc[17, "y"] += 30 * unit
    (tmp_path / "mine.csv").write_text("A title\n\n" + table.to_csv(index=False), "utf-8")
    namespace, _ = run_template(tmp_path / "mine.csv", "y ~ x + b + day", draw=True)

    trial = namespace["trial"]
    printed = trial.map(namespace["short"], scale=(trial.high - trial.low).min())
    assert (printed[["predicted", "low", "high"]].nunique(axis=1) == 3).all()
    assert figures[1].axes[3].texts[0].get_text() == "21"  # below the title, a blank and the names
    assert len(figures) == 5
    for figure in figures:
        figure.canvas.draw()  # would raise, if "$5_" were taken for mathematics
        for ax in figure.axes:
            low, high = ax.get_xlim()
            ticks = [t for t in ax.get_xticklabels() if low <= t.get_position()[0] <= high]
            boxes = [tick.get_window_extent() for tick in ticks]
            assert not any(a.overlaps(b) for a, b in zip(boxes, boxes[1:], strict=False))
