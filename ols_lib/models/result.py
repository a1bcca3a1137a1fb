"""`Fit`: what a user can ask of a least squares fit."""

from typing import Any

import numpy as np

from ols_lib.errors import InputError
from ols_lib.inputs import Array
from ols_lib.models.engine.interface import Design, ratio, row_lengths
from ols_lib.models.estimates import Estimates
from ols_lib.models.inference import calibration, hypotheses
from ols_lib.models.inference.calibration import Calibrated
from ols_lib.models.inference.hypotheses import FTest
from ols_lib.models.inference.summary import Summary, linear_lines, summarise


class Fit(Estimates):
    """The result of `fit`, `fit_polynomial`, `fit_formula`, `fit_chunks` or `fit_dask`.

    Arrays that describe coefficients are 1-D, with the intercept first. A statistic that the data
    does not define is NaN. With weights, every sum of squares is weighted. The kind of errors that
    the fit was asked for decides `se`, `cov`, `t`, the p-values, F, `test` and every interval.

    A pickled fit is good only within one release of the library. To keep a result, save
    `to_frame()`, or the data and the code.

    Examples
    --------
    >>> import ols_lib as ols
    >>> fit = ols.fit([1, 2, 3, 4, 5, 6], [1, 3, 2, 5, 4, 6])
    >>> fit.names, fit.coef.round(3), fit.se.round(3)
    (('intercept', 'x1'), array([0.4  , 0.886]), array([0.904, 0.232]))
    >>> round(fit.r_squared, 3), round(fit.sse, 3), fit.df_resid
    (0.784, 3.771, 4)
    """

    @property
    def terms(self) -> dict[str, tuple[str, ...]]:
        """Each term's name, with the names of its coefficients. A category has several."""
        return self.record.encoding.terms

    @property
    def r_squared(self) -> float:
        """The share of y's variation that is explained; uncentred if there is no intercept."""
        explained = self._explained()
        if levels := self.record.encoding.levels:
            overall = np.average(levels.y, weights=levels.totals)
            explained = np.hypot(
                explained, row_lengths(np.sqrt(levels.totals) * (levels.y - overall))
            )
        return self._share(explained)

    @property
    def within_r_squared(self) -> float:
        """The share that is explained of y's variation within the levels. NaN without `absorb`."""
        return self._share(self._explained()) if self.record.encoding.levels else np.nan

    @property
    def adj_r_squared(self) -> float:
        """R², with a charge for each coefficient."""
        if self.df_resid == 0:
            return np.nan
        return 1 - (1 - self.r_squared) * (self.n - self.record.is_centred) / self.df_resid

    @property
    def f_statistic(self) -> float:
        """F for the hypothesis that every coefficient but the intercept is zero.

        With errors other than classical it is the Wald statistic, and NaN if there are too few
        clusters to test so many coefficients. Absorbed levels are not tested.
        """
        return self._overall().statistic

    @property
    def f_p_value(self) -> float:
        """The p-value of `f_statistic`."""
        return self._overall().p_value

    @property
    def durbin_watson(self) -> float:
        """Near 2 if each residual is unrelated to the one before, and near 0 if it follows it.

        The rows are taken in order of time where the fit knows that, and otherwise as they come.
        """
        rows, e = self.record.kept()
        e = (e if rows.weights is None else np.sqrt(rows.weights) * e)[rows.counted]
        if self.record.time_order is not None:
            e = e[self.record.time_order]
        return float(ratio(row_lengths(np.diff(e)), self.record.solution.residual_length) ** 2)

    def predict(self, X: Any) -> Array:
        """Predict y for new rows, given in the form that the fit was given.

        Columns are matched by name. If the fitted columns were dependent, a row that breaks their
        relation gets NaN and a `CollinearityWarning`, since the data cannot say. A pair of
        categories that no fitted row had is such a row, in a model with their interaction. With a
        formula, a row that has a gap or an unseen category gets NaN too, and a warning says why.

        Examples
        --------
        >>> import ols_lib as ols
        >>> ols.fit([1, 2, 3], [3, 5, 7]).predict([10, 20])
        array([21., 41.])
        """
        return self._at(X)[1]

    def calibrate(self, readings: Any, sigma: Any = None, level: float = 0.95) -> Calibrated:
        """Read a straight line backwards: the x behind one sample, as (value, low, high).

        It is refused if the slope cannot be told from zero, since x could then be anything.

        Parameters
        ----------
        readings
            One reading of y, or several of the same sample.
        sigma
            The standard deviation of one reading. It is needed if the standards were not all
            equally noisy. Otherwise the sample is taken to be as noisy as they were.
        level
            The share of such intervals that should hold the truth.

        Examples
        --------
        >>> import ols_lib as ols
        >>> line = ols.fit([0, 2, 4, 6, 8, 10, 12], [2.1, 5.0, 9.0, 12.6, 17.3, 21.0, 24.7])
        >>> [round(each, 2) for each in line.calibrate([13.4, 13.5, 13.6])]
        [6.21, 5.81, 6.61]
        """
        return calibration.calibrate(self.record, readings, sigma, level)

    def test(self, hypothesis: str) -> FTest:
        """Test linear equations among the coefficients, all at once, with this fit's errors.

        Write them with the names in `names`, separated by commas: "a = 2 * b, c = 0". A name by
        itself is tested against zero, and the name of a term stands for all its coefficients.

        Examples
        --------
        >>> import ols_lib as ols
        >>> from ols_lib import datasets
        >>> fit = ols.fit("body_mass_g ~ flipper_length_mm + species", datasets.penguins())
        >>> fit.test("species").df
        (2, 338)
        >>> round(fit.test("flipper_length_mm = 40").p_value, 3)
        0.818
        """
        R, values = hypotheses.read(hypothesis, self.names, self.terms)
        return hypotheses.tested(R, values, self.record.solution, self.record.covariance)

    def summary(self) -> Summary:
        """A report that prints as text, and shows as a table in a notebook.

        Examples
        --------
        >>> import ols_lib as ols
        >>> print(ols.fit([1, 2, 3, 4, 5, 6], [1, 3, 2, 5, 4, 6]).summary())
        Least squares fit to 6 rows
        <BLANKLINE>
        term           coef  std err      t       p  95% low  95% high
        intercept       0.4    0.904  0.442  0.6810    -2.11      2.91
        x1         0.885714   0.2321   3.82  0.0188   0.2413      1.53
        <BLANKLINE>
        R-squared 0.78449, adjusted 0.730612.
        Residual SD 0.971008 on 4 degrees of freedom.
        Standard errors: classical.
        F 14.56 on 1 and 4 degrees of freedom, p 0.0188.
        Durbin-Watson 3.73. Condition number of A, scaled: 4.3.
        """
        return summarise(self, "least squares", *linear_lines(self, self._overall()))

    def _at(self, X: Any) -> tuple[Design, Array]:
        design = self.record.encoding.new_rows(X)
        return design, self.record.predicted(design) + self.record.encoding.level_at(X)[0]

    def _explained(self) -> Array:
        return row_lengths(self.record.solution.effects[self.record.encoding.intercept :])

    def _share(self, explained: Array) -> float:
        return float(
            ratio(explained, np.hypot(explained, self.record.solution.residual_length)) ** 2
        )

    def _overall(self) -> FTest:
        solution, slopes = self.record.solution, slice(int(self.record.encoding.intercept), None)
        directions = np.eye(solution.rank)[slopes]
        return hypotheses.wald(directions, solution.effects[slopes], self.record.covariance)


def require_fit(fit: Any, name: str = "fit") -> None:
    if not isinstance(fit, Fit):
        raise InputError(
            f"{name} must be the result of a fit by linear least squares, not {type(fit).__name__}."
        )
