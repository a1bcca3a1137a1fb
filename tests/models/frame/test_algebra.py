"""Random formulas span what formulaic makes of them, and huge ones are refused."""

import random
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from formulaic import model_matrix

import ols_lib as ols
from ols_lib.models.frame.limits import peak_bytes

rng = np.random.default_rng(0)
TABLE = pd.DataFrame(rng.normal(size=(400, 3)), columns=["x", "z", "y"]).assign(
    g=rng.choice(list("abc"), 400), t=rng.random(400) < 0.4, u=rng.random(400) < 0.6
)
AS_IN_R = TABLE.astype({"t": "category", "u": "category"})  # formulaic would take them for numbers


def formula(draw, depth, numbers):
    """Every sign, but for the exceptions: a category heads each / and is inside each ^, and no
    number comes twice."""
    if not depth or draw.random() < 0.2:
        return numbers.pop() if numbers and draw.random() < 0.5 else draw.choice("gtu")
    a, b = formula(draw, depth - 1, numbers), formula(draw, depth - 1, numbers)
    category = draw.choice("gtu")
    return draw.choice(
        [
            *(f"{a} {sign} {b}" for sign in "+*:"),
            *(f"({a}) {sign} ({b})" for sign in ("+", "*", ":", "%in%")),
            f"({category}/({a}))",
            f"(({a} + {category})^2)",
            f"(({a})*{category} - {category})",
        ]
    )


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", range(150))
def test_a_random_formula_has_formulaics_column_space(seed):
    draw = random.Random(seed)
    numbers = draw.sample(["x", "z", "np.exp(x)", "np.sin(z)"], 4)
    right = formula(draw, 3, numbers) + draw.choice(["", "", " - 1", " + 0"])
    fit, theirs = ols.fit(f"y ~ {right}", TABLE), np.asarray(model_matrix(right, AS_IN_R), float)
    b, _, rank, _ = np.linalg.lstsq(theirs, TABLE.y)
    assert fit.rank == rank, right
    np.testing.assert_allclose(fit.fitted, theirs @ b, atol=1e-7, err_msg=right)


WIDE = pd.DataFrame(rng.normal(size=(20_000, 21))).add_prefix("x").rename(columns={"x20": "y"})
WIDE["person"], WIDE["firm"] = np.arange(20_000) % 18_000, np.arange(20_000) % 150
WIDE["rounded"] = WIDE.x0.round(3)


TOO_LARGE = [
    ("C(x0)", r"'C\(x0\)' has a different category in every row"),
    ("C(rounded)", r"C\(rounded\) makes .* categories of a measurement"),
    ("x0 + C(person)", r"18,001 columns.* largest term is C\(person\).* absorb='person'"),
    ("x0 + C(person % 2000)", r"2,001 columns, which would take about 2.7 GB"),
    ("x0 + C(firm):poly(x1, 99)", r"largest term is C\(firm\):poly"),
    ("x1 + " + "*".join(f"x{j}" for j in range(20)), r"10,000 terms, and x0 \* x1"),
    (".^9", r"and \.\^9 takes it past"),
    ("poly(x0, 100000)", r"in poly\(x0, 100000\): it may make up to 1,000"),
    ("bs(x0, df=10**5)", "it may make up to 1,000"),
    (f"x1 + I({' + '.join(['x0'] * 400)})", r"200 operations deep, and x1 \+ I\(x0 \+ x0"),
    (f"I({' + '.join(['x0'] * 20_000)})", "200 operations deep"),
    ("x1:(" * 2000 + "x0" + ")" * 2000, "200 operations deep"),
]


@pytest.mark.parametrize(("right", "message"), TOO_LARGE, ids=lambda text: text[:20])
def test_past_a_limit_the_term_is_named_and_little_memory_is_used(right, message):
    tracemalloc.start()
    with pytest.raises(ols.InputError, match=message):
        ols.fit(f"y ~ {right}", WIDE)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2e8


def test_the_limits_are_above_real_use():
    long_sum = ols.fit(f"y ~ I({' + '.join(['x'] * 200)})", TABLE)
    assert long_sum.coef[1] == pytest.approx(ols.fit("y ~ x", TABLE).coef[1] / 200)
    panel = WIDE[:4500].assign(person=np.arange(4500) % 1500)
    with pytest.raises(ols.InputError, match="model must be"):  # the frame has been made by then
        ols.cross_validate("y ~ x0 + C(person)", panel, model=None)
    with pytest.raises(ols.InputError, match="degree may be up to 1,000"):
        ols.fit_polynomial(TABLE.x, TABLE.y, 100_000)


def test_the_advice_on_too_many_dummies_works():
    with pytest.raises(ols.InputError, match="absorb='person'"):
        ols.fit("y ~ x0 + C(person)", WIDE)
    within = WIDE - WIDE.groupby("person").transform("mean")
    expected = ols.fit(within.x0, within.y).coef[1]
    assert ols.fit("y ~ x0", WIDE, absorb="person").coef[0] == pytest.approx(expected)


def test_the_limit_counts_rows_and_a_chunks_declared_categories():
    tall = pd.DataFrame({"g": np.arange(300_000) % 500, "y": 1.0})
    with pytest.raises(ols.InputError, match="500 columns, which would take about 3.1 GB"):
        ols.fit("y ~ C(g)", tall)
    declared = tall[:50].astype({"g": pd.CategoricalDtype(range(4000))})
    with pytest.raises(ols.InputError, match="4,000 columns"):
        ols.fit_chunks([declared], formula="y ~ g")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("levels", "each"), [(300, 3), (100, 300)])
def test_the_estimate_of_memory_holds_on_the_costlier_route(levels, each):
    table = pd.DataFrame({"g": np.arange(levels * each) // each})
    table["y"], table["dependent"] = rng.normal(size=len(table)), table.g % 7 * 0.1
    tracemalloc.start()
    fit = ols.fit("y ~ dependent + C(g)", table)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert 0.6 < peak / peak_bytes(fit.n, len(fit.coef)) < 1.1
