"""Solve each problem from its printed table and its words, without the library.

Each function gives a pair for every part: the right answer, and what the usual slip gives.
"""

import re

import numpy as np
import pandas as pd
import statsmodels.api as sm
import sympy
from scipy import linalg, optimize, stats
from sklearn import linear_model, metrics
from sklearn.preprocessing import scale
from statsmodels.stats.stattools import durbin_watson
from statsmodels.tsa.ar_model import AutoReg

SOLVERS = {}


def solves(number):
    return lambda function: SOLVERS.setdefault(number, function)


def solve(number, table, text):
    def said(phrase):
        """The numbers that stand at each # of the phrase."""
        found = re.search(re.escape(phrase).replace(r"\#", r"(-?\d+(?:\.\d+)?)"), text).groups()
        return float(found[0]) if len(found) == 1 else list(map(float, found))

    return SOLVERS[number](table, said)


def ones(*features):
    return np.column_stack([np.ones(len(features[0])), *features]).astype(float)


def ols(y, *features, **options):
    return sm.OLS(np.asarray(y, float), ones(*features)).fit(**options)


def wls(y, x, weights):
    return sm.WLS(np.asarray(y, float), ones(x), weights=np.asarray(weights, float))


def exact(rows):
    return sympy.Matrix([[sympy.Rational(str(x)) for x in row] for row in np.asarray(rows)])


def line(x, y):
    return stats.linregress(np.asarray(x), np.asarray(y))


@solves("1.1")
def taxi(t, said):
    C, k1, k2 = exact(ones(t.distance, t.waiting)).solve(exact(t[["fare"]]))
    km, wait = said("for # km with # minutes")
    metered = k1 * km + k2 * wait
    return (k1, line(t.distance[:2], t.fare[:2]).slope), (C + metered, metered)


@solves("1.2")
def stopping(t, said):
    model = np.polynomial.Polynomial(said("ŷ = # + #v + #v²"))
    speed, (slow, fast) = said("trial at # km/h"), said("from # to # km/h")
    e = t.distance[t.speed == speed].item() - model(speed)
    return (e, -e), (model(fast) - model(slow), model(fast - slow) - model(0))


@solves("2.1")
def wind(t, said):
    rmse = metrics.root_mean_squared_error(t.output, t.forecast)
    mae = metrics.mean_absolute_error(t.output, t.forecast)
    return (rmse, linalg.norm(t.output - t.forecast)), (mae, abs((t.output - t.forecast).mean()))


@solves("2.2")
def deliveries(t, said):
    best = min(t.minutes, key=lambda c: (t.minutes - c).abs().sum())
    sse = optimize.minimize_scalar(lambda c: np.sum((t.minutes.values - c) ** 2))
    return (best, sse.x), (sse.fun, ((t.minutes - best) ** 2).sum())


@solves("3.1")
def spring(t, said):
    fit = line(t.load, t.length)
    through_zero = sm.OLS(t.length.values, t.load.values).fit().params[0]
    return (fit.slope, through_zero), (fit.intercept, 2 * t.length.mean() - fit.intercept)


@solves("3.2")
def barley(t, said):
    C, k1, k2 = said("= (#, #, #)?")

    def S(k):
        return ((t.harvest - C - k * t.nitrogen - k2 * t.water) ** 2).sum()

    slope = (S(k1 + 1) - S(k1 - 1)) / 2  # exact for a parabola
    both, alone = ols(t.harvest, t.nitrogen, t.water), ols(t.harvest, t.nitrogen)
    return (slope, -slope), (both.params[1], alone.params[1])


@solves("4.1")
def flats(t, said):
    fit, bare = ols(t.rent, t.area, t.distance), sm.OLS(t.rent, t[["area", "distance"]]).fit()
    return (fit.params[2], bare.params.distance), (fit.rsquared, 1 - fit.ssr / fit.uncentered_tss)


@solves("4.2")
def crickets(t, said):
    fit = ols(t.chirps, t.temperature)
    changed = t.chirps + said("were # higher") * (t.index == 0)
    rise = ols(changed, t.temperature).fittedvalues - fit.fittedvalues
    return (fit.ess, fit.centered_tss), (rise[1], rise[0])


@solves("5.1")
def museum(t, said):
    b = linalg.pinv(ones(t.adults, t.children, t.total), rtol=1e-10) @ t.takings
    reduced = ols(t.takings, t.adults, t.children).params
    return (b[1], reduced[1]), (reduced[2], b[2])


@solves("5.2")
def chimneys(t, said):
    A, y = exact(t[["first", "second", "third"]]), exact(t[["reading"]])
    inverse = A.T * (A * A.T).inv()
    s = linalg.svdvals(np.array(inverse, float))
    return ((inverse * y)[0], A[:, [0, 2]].solve(y)[0]), (s[0], s[1])


@solves("6.1")
def battery(t, said):
    C, k, rate, path = 0, 0, said("η = #."), []
    for _ in range(2):
        e = t.used - C - k * t.hours
        C, k = C + 2 * rate * e.mean(), k + 2 * rate * (e * t.hours).mean()
        path.append(k)
    return (path[0], len(t) * path[0]), (path[1], 2 * path[0])


@solves("6.2")
def cars(t, said):
    A = ones(t.age, t.driven)
    limit = 2 / linalg.eigvalsh(2 * A.T @ A / len(t))[-1]
    r = abs(t.age.corr(t.driven))
    return (limit, limit / len(t)), (np.sqrt((1 + r) / (1 - r)), (1 + r) / (1 - r))


@solves("7.1")
def cable(t, said):
    Q, R = linalg.qr(ones(t.temperature), mode="economic")
    entry = np.sign(R[1, 1]) * Q[:, 1] @ t.sag
    return (abs(R[1, 1]), linalg.norm(t.temperature)), (entry, entry * abs(R[1, 1]))


@solves("7.2")
def railway(t, said):
    A = exact(ones(t.place))
    trace, det = int((A.T * A).trace()), int((A.T * A).det())
    largest = (trace + (trace**2 - 4 * det) ** 0.5) / 2
    lost, kappa = np.log10(largest**2 / det), t.place.std(ddof=0)
    return (lost, lost / 2), (kappa, kappa**2)


@solves("8.1")
def dose(t, said):
    fit = ols(t.fall, t.dose)
    biased = np.sqrt(fit.ssr / fit.nobs * fit.normalized_cov_params[1, 1])
    return (fit.bse[1], biased), (np.ptp(fit.conf_int()[1]) / 2, 1.96 * fit.bse[1])


@solves("8.2")
def pines(t, said):
    fit = ols(t.volume, t.girth, t.height)
    new = fit.get_prediction([[1, *said("girth of # cm and a height of # m")]])
    halves = [np.ptp(new.conf_int(obs=obs)) / 2 for obs in (True, False)]
    return (np.sqrt(fit.scale), fit.resid.std()), halves


@solves("9.1")
def shops(t, said):
    fit, without = ols(t.sales, t.floor), ols(t.sales[:-1], t.floor[:-1])
    influence = fit.get_influence()
    h, cook = influence.hat_matrix_diag[-1], influence.cooks_distance[0][-1]
    missed = t.sales.iloc[-1] - without.params @ [1, t.floor.iloc[-1]]
    return (h, h - 1 / len(t)), (missed, fit.resid[-1]), (cook, 2 * cook)


@solves("9.2")
def ponds(t, said):
    slopes = [wls(t.mass, t.feed, t.netted**power).fit().params[1] for power in (1, 2)]
    fit = ols(t.mass, t.feed)
    return slopes, (fit.HC3_se[1], fit.bse[1])


@solves("10.1")
def wine(t, said):
    Z, penalty = scale(t[["first", "second"]].values), said("λ = # and")
    slopes = [linear_model.Ridge(a).fit(Z, t.sugar).coef_[0] for a in (penalty, len(t) * penalty)]
    s = np.sqrt(linalg.eigvalsh(Z.T @ Z)[0])
    return slopes, (s**2 / (s**2 + penalty), s / (s + penalty))


@solves("10.2")
def van(t, said):
    x, y, pairs = t.speed.values, t.fuel.values, []
    for degree in (1, 2):
        held_out = [
            np.polyval(np.polyfit(np.delete(x, i), np.delete(y, i), degree), x[i]) for i in t.index
        ]
        trained = np.polyval(np.polyfit(x, y, degree), x)
        pairs.append([np.sqrt(np.mean((y - guess) ** 2)) for guess in (held_out, trained)])
    return pairs


@solves("11.1")
def pay(t, said):
    b, zeros = (
        ols(np.log(u.pay), u.years, u.sector == "private").params for u in (t.dropna(), t.fillna(0))
    )
    return (b[1], zeros[1]), (100 * (np.exp(b[2]) - 1), 100 * b[2])


@solves("11.2")
def cows(t, said):
    t, feed = t[t.milk > 0], said("eats # kg")
    b = ols(t.milk, t.feed, t.breed == 1, t.breed == 3).params
    coded = ols(t.milk, t.feed, t.breed).params
    return (b[3], b[3] - b[2]), (b[0] + b[1] * feed, coded @ [1, feed, 2])


@solves("12.1")
def meters(t, said):
    def fitted(s):
        k = (s.n * s.sum_xy - s.sum_x * s.sum_y) / (s.n * s.sum_xx - s.sum_x**2)
        return k, (s.sum_y - k * s.sum_x) / s.n

    return [(whole, each.mean()) for whole, each in zip(fitted(t.sum()), fitted(t), strict=True)]


@solves("12.2")
def servers(t, said):
    fit = sm.OLS(t.y, t[["ones", "x"]]).fit()
    added = t.iloc[1] + t.iloc[4]
    return (fit.params.x, added.y / added.x), (fit.ssr, t.y[2] ** 2 + t.y[5] ** 2)


@solves("13.1")
def coffee(t, said):
    b, short = ols(t.pressure, t.cups, t.age).params, line(t.cups, t.pressure).slope
    return (b[1], short), (short - b[1], b[2] * line(t.age, t.cups).slope)


@solves("13.2")
def reading(t, said):
    forward, back, score = line(t.autumn, t.spring), line(t.spring, t.autumn), said("scored # in")
    r = line(stats.zscore(t.autumn), stats.zscore(t.spring)).slope
    inverted = (score - forward.intercept) / forward.slope
    return (r, forward.slope), (back.intercept + back.slope * score, inverted)


@solves("14.1")
def wells(t, said):
    groups = {"groups": pd.factorize(t.village)[0]}
    clustered = ols(t.nitrate, t.distance, cov_type="cluster", cov_kwds=groups).bse[1]
    whole, G = line(t.distance, t.nitrate), t.village.nunique()
    rests = (t[t.village != name] for name in t.village.unique())
    squares = sum((line(u.distance, u.nitrate).slope - whole.slope) ** 2 for u in rests)
    return (clustered, whole.stderr), (np.sqrt((G - 1) / G * squares), clustered)


@solves("14.2")
def cafes(t, said):
    fit = ols(t.cups, t.price, pd.get_dummies(t.cafe, drop_first=True))
    within = t[["price", "cups"]] - t.groupby("cafe").transform("mean")
    pooled, demeaned = line(t.price, t.cups), line(within.price, within.cups)
    return (fit.params[1], pooled.slope), (fit.bse[1], demeaned.stderr)


@solves("15.1")
def runner(t, said):
    knot, easy = said("knot at # km/h"), said("predict at # km/h")
    past = t.speed - knot
    corner, left, right = ols(t.lactate, past.clip(upper=0), past.clip(lower=0)).params
    return (right, right - left), (corner + left * (easy - knot), corner + right * (easy - knot))


@solves("15.2")
def tide(t, said):
    turn, later = 2 * np.pi / said("T = # hours"), said("at hour #,")

    def wave(hour, level, size, phase):
        return level + size * np.cos(turn * hour - phase)

    start = [t.depth.mean(), 1, turn * t.hour[t.depth.idxmax()]]
    b = optimize.curve_fit(wave, t.hour.values, t.depth.values, start, xtol=1e-13, ftol=1e-13)[0]
    added = abs(b[1]) * (abs(np.cos(b[2])) + abs(np.sin(b[2])))
    cosine = ols(t.depth, np.cos(turn * t.hour)).params @ [1, np.cos(turn * later)]
    return (abs(b[1]), added), (wave(later, *b), cosine)


@solves("16.1")
def gauge(t, said):
    weights = sm.robust.norms.HuberT(said("δ = # m")).weights(ols(t.flow, t.rain).resid)
    slopes = [wls(t.flow, t.rain, weights**power).fit().params[1] for power in (1, 2)]
    return (weights.min(), weights.min() ** 2), slopes


@solves("16.2")
def gene(t, said):
    X, y, penalty = t[["activity"]].values, t.growth.values, said("when λ = #?")
    slopes = [linear_model.Lasso(a / len(t)).fit(X, y).coef_[0] for a in (penalty / 2, penalty)]
    largest = linear_model.lars_path(X - X.mean(), y - y.mean(), method="lasso")[0][0] * len(t)
    return slopes, (2 * largest, largest)


@solves("17.1")
def petrol(t, said):
    levels, changes = ols(t.petrol, t.crude), t.diff().dropna()
    statistics = durbin_watson(levels.resid), durbin_watson(t.petrol - t.petrol.mean())
    return statistics, (line(changes.crude, changes.petrol).slope, levels.params[1])


@solves("17.2")
def reservoir(t, said):
    fit, backwards = (AutoReg(t.level.values[::way], 1).fit() for way in (1, -1))
    forecasts = fit.forecast(int(said("for week #?")) - len(t))
    return (fit.params[1], backwards.params[1]), (forecasts[-1], forecasts[0])


@solves("18.1")
def coil(t, said):
    model = wls(t.resistance, t.temperature, t.sigma**-2)
    known, estimated = model.fit(cov_type="fixed scale"), model.fit()
    return (estimated.ssr, estimated.scale), (known.bse[0], estimated.bse[0])


@solves("18.2")
def lead(t, said):
    fit, y = ols(t.signal, t.lead), said("then gives #.")
    C, k = fit.params
    # The formula of the analytical chemists' handbooks.
    of_line = 1 / len(t) + (y - t.signal.mean()) ** 2 / (k**2 * (len(t) - 1) * t.lead.var())
    return ((y - C) / k, y / k), np.sqrt(fit.scale * np.array([1 + of_line, of_line])) / k


@solves("18.3")
def enzyme(t, said):
    def model(b):
        return b[0] * t.concentration.values / (b[1] + t.concentration.values)

    start = np.array(said("b₀ = # and b₁ = #,"))
    J = np.column_stack([model(start + 1e-20j * axis).imag * 1e20 for axis in np.eye(2)])
    step = sm.OLS(t.rate.values - model(start), J).fit().params[1]
    straight = line(1 / t.concentration, 1 / t.rate)
    return (start[1] + step, start[1] - step), (1 / straight.intercept, 1 / straight.slope)


@solves("19.1")
def loop(t, said):
    # Eliminate the constraint: the last leg is minus the sum of the others.
    A = np.vstack([np.eye(3), -np.ones(3)])
    fit = sm.WLS(t.rise.values, A, weights=t.sigma.values**-2).fit()
    equal = -t.rise.mean()
    return (-fit.resid[0], equal), (fit.ssr, ((equal / t.sigma) ** 2).sum())


@solves("19.2")
def scan(t, said):
    A = linalg.toeplitz([*said("is # times its own pixel, plus # times"), 0, 0, 0, 0, 0])
    y, penalty = t.reading.values, said("λ = #.")
    D, padded = np.eye(6, 7) - np.eye(6, 7, 1), np.append(y, np.zeros(6))
    stacks = (np.vstack([A, factor * D]) for factor in (np.sqrt(penalty), penalty))
    cut = linalg.svdvals(A)[4:6].mean()
    truncated = linalg.pinv(A, atol=cut) @ y
    return [linalg.lstsq(M, padded)[0][3] for M in stacks], (truncated[3], linalg.solve(A, y)[3])
