"""Chapter 18's saved figures, against statsmodels and SciPy."""

import contextlib
import io
import re

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize, stats
from statsmodels.stats.meta_analysis import combine_effects

import ols_lib as ols
from ols_lib import datasets
from ols_lib.exercises import check
from tests.book.notebooks import ROOT, cells, chapter_cells, chapter_text, printed
from tests.book.test_notebooks import NoFigures

PATH = ROOT / "book" / "18-measurements.ipynb"
SHOWN = "\n".join(map(printed, chapter_cells(PATH)))
LIGHT = datasets.michelson()
SETS = (LIGHT["speed"] - 299_000).groupby(LIGHT["set"])
SPEED, BARS = SETS.mean().to_numpy(), SETS.sem().to_numpy()


def test_the_weighted_mean_and_its_chi_square():
    pooled = combine_effects(SPEED, BARS**2)
    mean, se = pooled.mean_effect_fe, pooled.sd_eff_w_fe
    assert f"C = {mean:.1f} ± {se:.1f} km/s, χ² = {pooled.q:.1f}" in SHOWN
    assert f"p-value {pooled.test_homogeneity().pvalue:.3f}" in SHOWN
    rescaled = sm.WLS(SPEED, np.ones(5), weights=BARS**-2).fit()
    assert f"± {rescaled.bse[0]:.1f}, 95% {rescaled.conf_int()[0].round()}" in SHOWN


def test_the_drift():
    drift = sm.WLS(SPEED, sm.add_constant(np.arange(5)), weights=BARS**-2).fit()
    assert f"χ² = {drift.ssr:.1f}, p-value {stats.chi2.sf(drift.ssr, 3):.2f}" in SHOWN
    assert f"slope {drift.params[1]:.0f} ± {drift.bse[1] / drift.scale**0.5:.0f}" in SHOWN
    assert f"first set: {combine_effects(SPEED[1:], BARS[1:] ** 2).q:.1f}" in SHOWN


def test_the_live_example_has_michelsons_bars_and_the_right_t():
    (live,) = (cell.source for cell in cells(PATH) if "live" in cell.metadata.get("tags", []))
    assert str(BARS.round(1).tolist()) in live
    assert f"{stats.t.ppf(0.975, 4):.3f}" in live
    assert f"{stats.chi2.ppf(0.95, 4):.3f}" in live


def test_the_simulated_table_agrees_with_theory():
    def row(label):
        return [int(n) for n in re.findall(r"(\d+)%", re.search(label + ".*", SHOWN)[0])]

    se = np.sum(BARS**-2) ** -0.5
    spreads = np.array([se, 2 * se, np.hypot(se, 50)])
    alarms = stats.chi2.sf(stats.chi2.ppf(0.95, 4) / np.array([1, 4, 1]), 4)
    assert row("test fails") == pytest.approx(100 * alarms, abs=1.2)
    covered = 2 * stats.norm.cdf(1.96 * se / spreads) - 1
    assert row("known covers") == pytest.approx(100 * covered, abs=1.2)


def test_propagation_and_calibration():
    alps = datasets.forbes().drop(index=11)
    x, y = np.log(alps["pressure"].to_numpy()), alps["boiling_point"].to_numpy()
    # With x0 as a coefficient, SciPy finds its error with no propagation.
    (x0, _), cov = optimize.curve_fit(lambda x, x0, k: 203 + k * (x - x0), x, y, [3, 50])
    assert f"x0 = {x0:.5f} ± {cov[0, 0] ** 0.5:.5f}" in SHOWN

    line = sm.OLS(y, sm.add_constant(x)).fit()

    def gap(at, side):
        return line.get_prediction([1, at]).conf_int(obs=True)[0, side] - 203

    ends = [optimize.brentq(gap, 3, 3.4, args=side) for side in (1, 0)]
    assert f"{np.exp(x0):.2f} inches\n95% interval {np.exp(ends).round(2)}" in SHOWN
    assert sm.OLS(y, np.vander(x, 3)).fit().pvalues[0] > 0.1  # the line hides no bend


def test_the_enzyme():
    x, y = datasets.enzyme().to_numpy().T
    b, cov = optimize.curve_fit(lambda x, top, half: top * x / (half + x), x, y, [200, 0.1])
    line = stats.linregress(1 / x, 1 / y)
    assert after("damped: ") == pytest.approx(b, abs=0.001)
    assert after("by hand: ") == pytest.approx(np.sqrt(np.diag(cov)), abs=0.0002)
    assert after("b = ") == pytest.approx(np.array([1, line.slope]) / line.intercept, abs=0.001)


def after(label):
    """The first array that the chapter prints after this label."""
    return [float(n) for n in re.search(re.escape(label) + r"\[(.*?)\]", SHOWN)[1].split()]


def test_the_answers_for_gravity():
    series = datasets.gravity().groupby("series")["deviation"]
    fit = sm.WLS(series.mean().to_numpy(), np.ones(8), weights=series.sem() ** -2).fit()
    assert check("gravity_mean", round(fit.params[0], 1))
    assert check("gravity_error", round(fit.bse[0], 2))
    widened = combine_effects(
        series.mean().to_numpy(), series.sem().to_numpy() ** 2, method_re="pm"
    )
    assert f"**{widened.mean_effect_re:.1f}** ± **{widened.sd_eff_w_re:.1f}**" in chapter_text(PATH)


def own_measurements(**settings):
    """What the last cell prints, when a student has changed the one before it."""
    code = [cell.source for cell in chapter_cells(PATH) if cell.cell_type == "code"]
    first = next(i for i, source in enumerate(code) if "def my_law" in source)
    names = {"np": np, "ols": ols, "plots": NoFigures()}
    exec(code[first], names)
    with contextlib.redirect_stdout(io.StringIO()) as text:
        exec(code[first + 1], names | settings)
    return text.getvalue()


def test_a_students_line_in_tiny_units_with_an_exact_x_and_a_rough_start():
    x, y = np.array([1.0, 2, 3, 4]), 1e-19 * np.array([1.7, 3.1, 4.9, 6.3])
    text = own_measurements(X=x, Y=y, SIGMA_X=0, SIGMA_Y=1e-20, START={"h": 1, "work": 1})
    assert f"h = ({1e19 * np.polyfit(x, y, 1)[0]:.3f} ± {0.1 / 5**0.5:.3f})e-19" in text
    assert "agrees with the bars" in text


def test_a_students_short_bars_are_rescaled_and_the_sentence_says_so():
    x, y = np.array([1.0, 2, 3, 4, 5]), np.array([2.0, 3, 5, 4, 6])
    text = own_measurements(X=x, Y=y, SIGMA_X=0, SIGMA_Y=0.1, START={"h": 1, "work": 1})
    line = stats.linregress(x, y)
    assert f"h = ({10 * line.slope:.1f} ± {10 * line.stderr:.1f})e-1" in text
    assert "the errors were multiplied by 8.0" in text


def test_a_students_counts_and_a_fit_that_cannot_be_tested():
    start = {"h": 1, "work": 1}
    text = own_measurements(
        X=[1, 2, 3], Y=[110, 190, 300], SIGMA_X=0, SIGMA_Y="counts", START=start
    )
    assert "agrees with the bars" in text
    text = own_measurements(X=[1, 2], Y=[1, 3], SIGMA_X=0, SIGMA_Y=0.1, START=start)
    assert "cannot be tested" in text
