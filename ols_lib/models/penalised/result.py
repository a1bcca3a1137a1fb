"""What ridge and the lasso return."""

from dataclasses import dataclass, field, fields
from typing import Any

from ols_lib.inputs import Array
from ols_lib.models.estimates import Result
from ols_lib.models.record import Origin


@dataclass(frozen=True, repr=False)
class Penalised(Result):
    coef: Array
    names: tuple[str, ...]
    penalty: float
    record: Origin = field(repr=False)
    chosen_by: str | None = field(default=None, repr=False, kw_only=True)

    def predict(self, X: Any) -> Array:
        """Predict y for new rows. Columns are matched by name.

        With a formula, a row that has a gap or an unseen category gets NaN, and a warning says so.

        Examples
        --------
        >>> import ols_lib as ols
        >>> ols.ridge([1, 2, 3], [2, 4, 6], penalty=3).predict([4])
        array([6.])
        """
        return self.record.encoding.new_rows(X).dense() @ self.coef

    def __repr__(self) -> str:
        shown = (f"{f.name}={getattr(self, f.name)!r}" for f in fields(self) if f.repr)
        lines = [f"{type(self).__name__}({', '.join(shown)})", *self.record.selection.notes]
        if self.chosen_by:
            lines.append(f"The penalty, {self.penalty:.3g}, was chosen by {self.chosen_by}.")
        return "\n".join(lines)


@dataclass(frozen=True, repr=False)
class Ridge(Penalised):
    """A ridge fit. It has no standard errors, because the penalty biases it on purpose.

    Attributes
    ----------
    coef
        The coefficients in the data's own units, with the intercept first.
    names
        The name of each coefficient.
    penalty
        The penalty that was given, or chosen.
    loo_mse
        The leave-one-out mean squared error: what refitting the same columns without each row
        would give, scaling included. Beyond 30 rows it is good to about 0.1%. It is weighted if
        the fit is, and NaN if a row has leverage 1.

    Examples
    --------
    >>> import ols_lib as ols
    >>> round(ols.ridge([1, 2, 3, 4, 5, 30], [1, 3, 2, 5, 4, 26], penalty=1).loo_mse, 2)
    5.6
    """

    loo_mse: float


class Lasso(Penalised):
    """A lasso fit. Like a ridge fit, it has no standard errors.

    Attributes
    ----------
    coef
        The coefficients in the data's own units, with the intercept first. Some may be zero.
    names
        The name of each coefficient.
    penalty
        The penalty that was given, or chosen.

    Examples
    --------
    >>> import ols_lib as ols
    >>> ols.lasso([1, 2, 3], [2, 4, 6], penalty=100)
    Lasso(coef=array([4., 0.]), names=('intercept', 'x1'), penalty=100.0)
    """
