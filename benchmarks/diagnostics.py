"""Time leverage and Cook's distance beside statsmodels, starting from a finished fit."""

from typing import Any

import numpy as np
import statsmodels.api as sm

import ols_lib as ols
from benchmarks.measure import best_times, extra_bytes, header, row
from benchmarks.problems import data


def main() -> None:
    X, y = data(10**6, 20)
    fit, peer = ols.fit(X, y), sm.OLS(y, sm.add_constant(X)).fit()

    def ours() -> Any:
        found = ols.influence(fit, X)
        return found.leverage, found.cooks_distance

    def theirs() -> Any:
        found = peer.get_influence()
        return found.hat_matrix_diag, found.cooks_distance[0]

    np.testing.assert_allclose(ours(), theirs(), rtol=1e-6, atol=1e-15)
    calls = {"ols.influence": ours, "statsmodels": theirs}
    header("1,000,000 × 20", "milliseconds", "extra MB")
    for name, seconds in best_times(calls, 5).items():
        row([name, f"{1000 * seconds:.0f}", f"{extra_bytes(calls[name]) / 1e6:.0f}"])


if __name__ == "__main__":
    main()
