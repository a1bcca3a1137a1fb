"""Chapter 19's answers by other methods, and its conclusions with other noise."""

from functools import partial
from itertools import product

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import ndimage, optimize

from ols_lib import datasets
from ols_lib.exercises import check
from tests.book.variables import variables


@pytest.fixture(scope="module")
def chapter():
    return variables("19-constraints-and-inverse-problems")


@pytest.mark.parametrize("year", [2007, 2008, 2009])
@pytest.mark.parametrize("island", ["Biscoe", "Dream", "Torgersen"])
def test_the_shares_are_those_of_a_general_optimiser(chapter, island, year):
    A, y, _ = chapter.colony([island], year)
    whole = optimize.LinearConstraint(np.ones(3), 1, 1)
    for name, bounds in {"sum is 1": None, "both rules": [(0, None)] * 3}.items():
        best = optimize.minimize(
            lambda b: np.sum((y - A @ b) ** 2),
            np.full(3, 1 / 3),
            method="SLSQP",
            bounds=bounds,
            constraints=whole,
            tol=1e-14,
        )
        assert_allclose(chapter.shares(A, y)[name], best.x, atol=1e-5)


def test_the_rules_help_where_a_species_is_absent_and_hardly_elsewhere(chapter):
    for island, year in product(chapter.three, (2007, 2008, 2009)):
        assert chapter.colony([island], year)[2].min() == 0
    gains = {name: m["no rule"] - m["both rules"] for name, m in chapter.medians.items()}
    assert gains["one island"] > 0.1 and abs(gains["all mixed"]) < 0.03


def solved(A, blurred, penalty):
    D = np.diff(np.eye(len(A)), axis=0)
    return np.linalg.solve(A.T @ A + penalty * D.T @ D, A.T @ blurred.T).T


def discrepancy(A, blurred, sigma=1):
    def excess(power):
        return np.sqrt(np.mean((blurred - solved(A, blurred, 10**power) @ A.T) ** 2)) - sigma

    return 10 ** optimize.brentq(excess, -9, 1, xtol=1e-4)


def error(chapter, A, blurred, choose=discrepancy):
    """The penalty is chosen from the data and the assumed blur alone."""
    return chapter.rms(solved(A, blurred, choose(A, blurred)) - chapter.sharp)


@pytest.mark.parametrize("seed", range(5))
def test_the_conclusions_on_the_picture_hold_with_other_noise(chapter, seed):
    A, sharp, rms = chapter.A, chapter.sharp, chapter.rms
    blurred = sharp @ A.T + np.random.default_rng(seed).normal(size=sharp.shape)
    errors = {p: rms(solved(A, blurred, p) - sharp) for p in np.geomspace(1e-4, 1, 13)}
    best = min(errors, key=errors.get)
    assert discrepancy(A, blurred) > best and error(chapter, A, blurred) < 1.1 * errors[best]
    from_steps = 1 / rms(np.diff(blurred, axis=0)) ** 2
    assert rms(solved(A, blurred, from_steps) - sharp) == pytest.approx(11.4, abs=0.1)
    assert error(chapter, chapter.blur(3), blurred) > 2 * rms(blurred - sharp) > 2 * errors[best]
    assert rms(blurred @ chapter.undo.T - sharp) == pytest.approx(rms(1 / chapter.s), rel=0.15)


def test_a_blur_on_a_finer_grid_does_no_harm_but_another_shape_does(chapter):
    noise = np.random.default_rng(0).normal(size=chapter.sharp.shape)
    finer = ndimage.gaussian_filter1d(chapter.photo, 4, axis=1)
    stored = np.round(finer.reshape(128, 2, 128, 2).mean(axis=(1, 3)) + noise)
    assert error(chapter, chapter.A, stored) == pytest.approx(11.9, abs=0.2)
    averaged = ndimage.uniform_filter1d(chapter.sharp, 7, axis=1) + noise
    assert error(chapter, chapter.A, averaged) > 255
    assert error(chapter, chapter.A, averaged, lambda *_: chapter.usual) < 16


def test_too_small_a_sigma_misleads_the_discrepancy_principle(chapter):
    A, blurred = chapter.A, chapter.blurred
    untouched = chapter.rms(blurred - chapter.sharp)
    assert error(chapter, A, blurred, partial(discrepancy, sigma=0.7)) > untouched


def test_the_sparse_blur_is_a_disc_and_lsqr_has_converged(chapter):
    across, down = np.mgrid[-4:5, -4:5]
    disc, photo = (across**2 + down**2 <= 16).astype(float), chapter.photo
    total, count = (
        ndimage.convolve(p, disc, mode="constant") for p in (photo, np.ones_like(photo))
    )
    assert_allclose(chapter.A_large @ photo.ravel(), (total / count).ravel())
    gradient = chapter.taller.T @ (chapter.taller @ chapter.b_large - chapter.target)
    assert chapter.rms(gradient) < 1e-4


def test_gausss_angles_have_the_sums_in_his_letter_and_adjust_as_in_statsmodels():
    hils = datasets.gauss_angles()
    seen = hils[["degrees", "minutes", "seconds"]].to_numpy() @ [3600, 60, 1]
    sums = np.array([[359, 59, 59.975], [134, 37, 50.254]]) @ [3600, 60, 1]
    assert_allclose([seen[:3].sum(), seen[3:].sum()], sums, rtol=0, atol=1e-6)
    # With angles 1, 2 and 4 as the unknowns, the conditions give the other two.
    A = np.array([[1, 0, 0], [0, 1, 0], [-1, -1, 0], [0, 0, 1], [1, 0, -1]])
    fit = sm.WLS(seen - [0, 0, 360 * 3600, 0, 0], A, weights=hils["count"].to_numpy()).fit()
    assert check("hils_first", fit.params[0] % 60) and check("hils_second", fit.params[1] % 60)


def test_the_penalty_makes_lsqr_quicker(chapter):
    limits, out_of_steps = {"atol": 1e-7, "btol": 1e-7, "iter_lim": 200}, 7
    assert chapter.lsqr(chapter.taller, chapter.target, **limits)[1] != out_of_steps
    assert chapter.lsqr(chapter.A_large, chapter.y_large, **limits)[1] == out_of_steps
