"""Read a fitted line backwards, from a sample's readings to the x behind them."""

from typing import Any, NamedTuple

import numpy as np

from ols_lib import inputs
from ols_lib.errors import InputError
from ols_lib.models.record import Record


class Calibrated(NamedTuple):
    value: float
    low: float
    high: float


def calibrate(record: Record, readings: Any, sigma: Any, level: float) -> Calibrated:
    """The reading's variance and the line's add up, and the slope turns them into one of x."""
    _require_a_line(record)
    y = inputs.vector(np.atleast_1d(readings), "readings")
    reading, noise = _mean_reading(record, y, sigma)
    covariance, solution = record.covariance, record.solution
    intercept, slope = solution.coef[:-1].sum(), solution.coef[-1]

    slope_se = record.determined(covariance.sd(solution.root))[-1:]
    low, high = record.interval(solution.coef[-1:], slope_se, level, record.dfs[-1:])[0]
    if not low * high > 0:
        raise InputError(
            f"The slope, {slope:.3g}, cannot be told from zero, so these readings do not bound x. "
            "Measure more standards, over a wider range."
        )

    value = (reading - intercept) / slope
    (name,) = record.encoding.variables
    A = record.encoding.design({name: [value]} if record.encoding.term_variables else [value])
    half = np.ptp(record.band(A.dense(), np.zeros(1), level, noise)) / (2 * abs(slope))
    return Calibrated(float(value), float(value - half), float(value + half))


def _require_a_line(record: Record) -> None:
    encoding = record.encoding
    is_plain = list(encoding.variables.items()) == [(name, False) for name in encoding.features]
    if len(encoding.features) != 1 or encoding.levels or not is_plain or encoding.is_transformed:
        raise InputError(
            "calibrate reads a straight line backwards, such as 'signal ~ amount'. This fit is of "
            f"{encoding.response} to {', '.join(encoding.features) or 'nothing'}. If a logarithm "
            "or the like makes the line straight, put it in a column of the table first."
        )


def _mean_reading(record: Record, y: inputs.Array, sigma: Any) -> tuple[float, float]:
    """The readings' mean, and its standard deviation."""
    if (weights := inputs.weights_or_sigma(None, sigma, len(y))) is not None:
        inputs.same_rows(readings=y, sigma=weights)
        return float(np.average(y, weights=weights)), float(weights.sum() ** -0.5)
    shared = record.shared_weight
    if shared is None or record.covariance.filling is not None:
        raise InputError(
            "This fit lets the noise differ from standard to standard, so it cannot say how noisy "
            "the sample is. Pass the standard deviation of one reading, as sigma=. For a reading "
            "of weight w, that is fit.residual_sd / w**0.5."
        )
    return float(y.mean()), record.covariance.scale / np.sqrt(shared * len(y))
