"""Each formula on the sheet, as printed there, against numbers that are found another way."""

import re
from itertools import product

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.linalg import inv, norm
from scipy import stats
from scipy.optimize import least_squares, minimize_scalar
from sklearn.linear_model import Lasso, Ridge
from statsmodels.stats._delta_method import NonlinearDeltaCov
from statsmodels.stats.outliers_influence import variance_inflation_factor
from statsmodels.stats.stattools import durbin_watson

import ols_lib as ols
from ols_lib import datasets, descent, solvers
from tests.book.notebooks import ROOT

PLANT = datasets.stack_loss().to_numpy(float)
y, X = PLANT[:, 0], PLANT[:, 1:]
x, z = X[:, 0], X[:, 1]
Z = (X - X.mean(axis=0)) / X.std(axis=0)
A = solvers.design_matrix(Z)
n, p = A.shape
FIT = sm.OLS(y, A).fit()
b, e, sd, INFLUENCE = FIT.params, FIT.resid, FIT.scale**0.5, FIT.get_influence()
h, r = INFLUENCE.hat_matrix_diag, INFLUENCE.resid_studentized_internal
U, s, Vt = np.linalg.svd(A, full_matrices=False)
G, H, PLUS, NEW = A.T @ A, U @ U.T, np.linalg.pinv(A), np.array([1, 2, -1, 0.5])
dx, dy, LINE = x - x.mean(), y - y.mean(), stats.linregress(x, y)
APART, GROUP, W = abs(np.arange(n)[:, None] - np.arange(n)), np.arange(n) % 5, np.diag(1 / x**2)
KAPPA, PENALTIES = np.linalg.cond(A), np.array([0, 2, 5, 9])


def fit(response, *columns):
    return sm.OLS(response, solvers.design_matrix(np.column_stack(columns))).fit()


def ridge(penalty):
    return Ridge(alpha=penalty).fit(Z, y).coef_


def sandwich(K):
    return PLUS @ (e[:, None] * K * e) @ PLUS.T


def gradient():
    sse = [[norm(y - A @ (b + 1 + side * step)) ** 2 for step in np.eye(p)] for side in (1, -1)]
    return 2 * A.T @ (A @ (b + 1) - y), np.subtract(*sse) / 2  # exact, for a parabola


def shortest():
    twin = np.column_stack([A, 2 * A[:, 1]])
    U, s, Vt = np.linalg.svd(twin, full_matrices=False)
    return sum(U[:, j] @ y / s[j] * Vt[j] for j in range(p)), np.linalg.lstsq(twin, y)[0]


def one_step():
    after = descent.gradient_descent(A, y, 0.01, "sse", max_iter=1).coef
    return 1 - 2 * 0.01 * s**2, Vt @ (after - b) / (Vt @ -b)


def stability():
    runs = [descent.gradient_descent(A, y, share / s[0] ** 2, "sse") for share in (0.99, 1.01)]
    return [run.status == "converged" for run in runs], [True, False]


def momentum():
    def pace(beta, eta):
        return max(abs(np.roots([1, 2 * eta * each**2 - 1 - beta, beta])).max() for each in s)

    root, eta = (KAPPA - 1) / (KAPPA + 1), 2 / (s[0] + s[-1]) ** 2
    nearby = [pace(i * root**2, j * eta) for i in (0.99, 1, 1.01) for j in (0.99, 1, 1.01)]
    return [root, root], [pace(root**2, eta), min(nearby)]


def by_qr():
    Q, R = np.linalg.qr(A)
    return R @ b, Q.T @ y


def interval():
    half = stats.t.ppf(0.975, n - p) * sd * np.sqrt(np.diag(inv(G)))
    return np.column_stack([b - half, b + half]), FIT.conf_int()


def left_out():
    refits = [sm.OLS(np.delete(y, i), np.delete(A, i, 0)).fit().params for i in range(n)]
    return e / (1 - h), y - np.sum(A * refits, axis=1)


def serial():
    rho, ends = e[1:] @ e[:-1] / (e @ e), (e[0] ** 2 + e[-1] ** 2) / (e @ e)  # ends: about 2 / n
    return [np.sum(np.diff(e) ** 2) / (e @ e), 2 - 2 * rho - ends], [durbin_watson(e)] * 2


def jackknife():
    changes = [b - np.linalg.lstsq(A[g != GROUP], y[g != GROUP])[0] for g in range(5)]
    library = ols.fit(Z, y, cluster=GROUP, errors="HC3")
    return 4 / 5 * np.sum(np.square(changes), axis=0), library.se**2


def steps_ahead():
    model = sm.tsa.AutoReg(y, 2).fit()
    _, b1, b2 = model.params
    variances = model.get_prediction(n, n + 2).var_pred_mean
    return model.sigma2 * (1 + b1**2 + (b1**2 + b2) ** 2), variances[-1]


def bias_and_variance():
    """Every pattern of errors of ±2 is tried, in five rows and a new one."""
    at = np.array([0, 1, 2, 3, 4, 2.5])
    ys = at**2 + np.array(list(product((-2, 2), repeat=6)))
    f, y_hat = at[-1] ** 2, np.polyval(np.polyfit(at[:5], ys[:, :5].T, 1), at[-1])
    return 2**2 + (y_hat.mean() - f) ** 2 + y_hat.var(), np.mean((ys[:, -1] - y_hat) ** 2)


def filters():
    Vt, s = np.linalg.svd(Z).Vh, np.linalg.svdvals(Z)
    return s**2 / (s**2 + 3), Vt @ ridge(3) / (Vt @ b[1:])


def freedom():
    follows = [(A @ solvers.penalised(A, nudge, PENALTIES)) @ nudge for nudge in np.eye(n)]
    return np.trace(A @ inv(G + np.diag(PENALTIES)) @ A.T), sum(follows)


def gauss_newton():
    grown = np.exp(0.05 * x)
    J, e = np.column_stack([grown, x * grown]), y - grown
    return J.T @ J @ least_squares(lambda d: e - J @ d, [0, 0], lambda d: -J).x, J.T @ e


def huber():
    theirs = sm.RLM(y, A).fit(tol=1e-13, conv="coefs", maxiter=500)
    return np.minimum(1, 1.345 * theirs.scale / abs(theirs.resid)), theirs.weights


def logistic():
    yes = 1.0 * (np.arange(n) % 3 == 0)
    theirs = sm.Logit(yes, A).fit(disp=0)
    q = 1 / (1 + np.exp(-A @ theirs.params))
    return [*q, *A.T @ (yes - q)], [*theirs.predict(), *np.zeros(p)]


def lasso():
    penalties = (500, 5000)
    ours = [max(dx @ dy - penalty / 2, 0) / (dx @ dx) for penalty in penalties]
    return ours, [Lasso(alpha=c / (2 * n)).fit(dx[:, None], dy).coef_[0] for c in penalties]


def stretches():
    M = A[:, 1:3]

    def length(angle, sign):
        return sign * norm(M @ [np.cos(angle), np.sin(angle)])

    least, most = (minimize_scalar(length, (0, 1), args=(sign,)).fun for sign in (1, -1))
    return np.divide(*np.linalg.svdvals(M)), -most / least


def multipliers():
    C = np.array([[0.0, 1, 1, 1]])
    kkt = np.block([[2 * G, C.T], [C, np.zeros((1, 1))]])
    found = np.linalg.solve(kkt, np.append(2 * A.T @ y, 5))[:p]
    return found, sm.GLM(y, A).fit_constrained((C, [5])).params


def posterior_mean():
    """E[b | y], from the joint normal distribution of the two, for sigma = 3 and tau = 2."""
    return ridge(3**2 / 2**2), 2**2 * Z.T @ inv(2**2 * Z @ Z.T + 3**2 * np.eye(n)) @ dy


def product_rule():
    uv, errors = np.array([3.0, 5.0]), np.array([0.1, 0.2])
    theirs = NonlinearDeltaCov(lambda b: b[:1] ** 2 / b[1] ** 3, uv, np.diag(errors**2))
    return norm([2, -3] * errors / uv), theirs.se_vectorized().item() / theirs.predicted().item()


def backwards():
    line = fit(y, x)
    theirs = np.sqrt(line.get_prediction([1, 70]).var_pred_mean[0] + line.scale / 3)
    ours = np.sqrt(line.scale * (1 / 3 + 1 / n + (70 - x.mean()) ** 2 / (dx @ dx)))
    return ours / abs(LINE.slope), theirs / abs(line.params[1])


CHECKS = {
    r"\hat y = Ab, e = y - \hat y": lambda: ([A @ b, y - A @ b], [FIT.fittedvalues, e]),
    r"k = S_{xy} / S_{xx}, C = \bar y - k \bar x": lambda: (
        [k := dx @ dy / (dx @ dx), y.mean() - k * x.mean()],
        [LINE.slope, LINE.intercept],
    ),
    r"S_{xy} = \sum (x_i - \bar x)(y_i - \bar y), S_{xx} = \sum (x_i - \bar x)^2": lambda: (
        [dx @ dy, dx @ dx],
        (n - 1) * np.cov(x, y)[0, ::-1],
    ),
    r"\nabla S = 2 A^\top (Ab - y)": gradient,
    r"A^\top A\, b = A^\top y, A^\top e = 0": lambda: ([G @ b, A.T @ e], [A.T @ y, np.zeros(p)]),
    r"H = A (A^\top A)^{-1} A^\top, \hat y = Hy": lambda: (A @ inv(G) @ A.T @ y, FIT.fittedvalues),
    r"R^2 = 1 - \text{SSE} / \lVert y - \bar y \rVert^2": lambda: (
        1 - e @ e / norm(dy) ** 2,
        FIT.rsquared,
    ),
    r"b = A^+ y = \sum_{s_j > 0} (u_j^\top y / s_j)\, v_j": shortest,
    r"A^\top W A\, b = A^\top W y, w_i = 1 / \sigma_i^2": lambda: (
        A.T @ W @ A @ sm.GLS(y, A, sigma=x**2).fit().params,
        A.T @ W @ y,
    ),
    r"\kappa = s_1 / s_p": stretches,
    r"\eta < 1 / s_1^2": stability,
    r"1 - 2 \eta\, s_j^2": one_step,
    r"\sqrt\beta = (\kappa - 1)/(\kappa + 1), \eta = 2 / (s_1 + s_p)^2": momentum,
    r"A = QR, R\, b = Q^\top y": by_qr,
    r"\hat\sigma^2 = \text{SSE} / (n - p)": lambda: (e @ e / (n - p), FIT.scale),
    r"\operatorname{Var}(b) = \sigma^2 (A^\top A)^{-1}": lambda: (sd**2 * inv(G), FIT.cov_params()),
    r"b_j \pm t^* \hat\sigma \sqrt{(A^\top A)^{-1}_{jj}}": interval,
    r"\sigma^2 (1 + a^\top (A^\top A)^{-1} a)": lambda: (
        sd**2 * (1 + NEW @ inv(G) @ NEW),
        FIT.get_prediction(NEW).se_obs[0] ** 2,
    ),
    r"F = (\text{fall in SSE} / q) / \hat\sigma^2": lambda: (
        (fit(y, x).ssr - FIT.ssr) / 2 / sd**2,
        FIT.compare_f_test(fit(y, x))[0],
    ),
    r"A^+ \hat\Omega\, (A^+)^\top, \hat\Omega_{il} = e_i K_{il}\, e_l": lambda: (
        sandwich(GROUP[:, None] == GROUP),
        FIT.get_robustcov_results("cluster", groups=GROUP, use_correction=False).cov_params(),
    ),
    r"\frac{G - 1}{G} \sum (\text{change in } b_j)^2": jackknife,
    r"K_{il} = \max(1 - \lvert i - l \rvert / (L + 1),\, 0)": lambda: (
        sandwich(np.maximum(1 - APART / (3 + 1), 0)),
        FIT.get_robustcov_results("HAC", maxlags=3).cov_params(),
    ),
    r"\sigma^2 (1 + \psi_1^2 + \dots + \psi_{j-1}^2)": steps_ahead,
    r"h_i = H_{ii}, \sum h_i = p": lambda: ([*np.diag(H), h.sum()], [*h, p]),
    r"e_i^\text{std} = e_i / (\hat\sigma \sqrt{1 - h_i})": lambda: (e / (sd * np.sqrt(1 - h)), r),
    r"e_{(i)} = e_i / (1 - h_i)": left_out,
    r"e_{(i)}^2\, h_i / (p\, \hat\sigma^2)": lambda: (
        (e / (1 - h)) ** 2 * h / (p * sd**2),
        INFLUENCE.cooks_distance[0],
    ),
    r"\text{VIF}_j = 1 / (1 - R_j^2)": lambda: (
        [1 / (1 - fit(x, X[:, 1:]).rsquared)] * 2,
        [variance_inflation_factor(A, 1), inv(G)[1, 1] * n],
    ),
    r"\sum (e_t - e_{t-1})^2 / \sum e_t^2 \approx 2 - 2 r_1": serial,
    r"r = z_x^\top z_y / n, R^2 = r^2": lambda: (
        [c := Z[:, 0] @ (dy / y.std()) / n, c**2],
        [LINE.rvalue, fit(y, x).rsquared],
    ),
    r"k = \tilde x^\top \tilde y / \tilde x^\top \tilde x": lambda: (
        fit(x, z).resid @ fit(y, z).resid / fit(x, z).ssr,
        fit(y, x, z).params[1],
    ),
    r"k_\text{short} = k_1 + k_2\, g": lambda: (
        fit(y, x, z).params @ [0, 1, fit(z, x).params[1]],
        LINE.slope,
    ),
    r"\sigma^2 + (\operatorname{E}[\hat y] - f)^2 + \operatorname{Var}(\hat y)": bias_and_variance,
    r"(Z^\top Z + \lambda I)\, b = Z^\top y": lambda: (
        (Z.T @ Z + 3 * np.eye(3)) @ ridge(3),
        Z.T @ y,
    ),
    r"s_j^2 / (s_j^2 + \lambda)": filters,
    r"\sum h_i, H = A (A^\top A + P)^{-1} A^\top": freedom,
    r"w_i = \min(1,\, \delta / \lvert e_i \rvert)": huber,
    r"\hat y = 1 / (1 + \exp(-Ab)), A^\top (y - \hat y) = 0": logistic,
    r"k = \max(x^\top a - \lambda / 2,\, 0) / x^\top x": lasso,
    r"\chi^2 = \sum (e_i / \sigma_i)^2": lambda: (
        np.sum(((bars := sm.WLS(y, A, weights=1 / h**2).fit()).resid / h) ** 2),
        bars.ssr,
    ),
    r"\operatorname{Var}(f) \approx \nabla f^\top \operatorname{Var}(b)\, \nabla f": lambda: (
        (slopes := np.array([FIT.params[1], FIT.params[0], 0, 0])) @ FIT.cov_params() @ slopes,
        NonlinearDeltaCov(lambda b: b[:1] * b[1], FIT.params, FIT.cov_params()).var().item(),
    ),
    r"\sqrt{(a\, \sigma_u / u)^2 + (c\, \sigma_v / v)^2}": product_rule,
    r"(\hat\sigma / \lvert k \rvert) \sqrt{1/N + 1/n + (x_0 - \bar x)^2 / S_{xx}}": backwards,
    r"J^\top J\, d = J^\top e": gauss_newton,
    r"2 A^\top A\, b + C^\top \gamma = 2 A^\top y, Cb = d": multipliers,
    r"\lambda = \sigma^2 / \tau^2": posterior_mean,
}


def test_every_formula_has_a_check_and_a_link_to_its_section():
    sheet = (ROOT / "book" / "formulas.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (?!What)[^|]+ \| ([^|]+) \| (.+) \|$", sheet, re.MULTILINE)
    assert [formula.replace("$", "") for formula, _ in rows] == list(CHECKS)
    assert all(re.fullmatch(r"\[\d+\]\(\d\d[bc]?-[\w-]+\.ipynb#[\w-]+\)", link) for _, link in rows)


@pytest.mark.parametrize("formula", CHECKS)
def test_a_formula_holds(formula):
    left, right = (np.array(side, dtype=float) for side in CHECKS[formula]())
    np.testing.assert_allclose(left, right, rtol=1e-6, atol=1e-9)
