"""Check a fit to a table of your own, and draft what it says. Chapter 11 is the template."""

from ols_lib.models.inference.wording import short
from ols_lib.report.conclusion import conclusion
from ols_lib.report.row_numbers import influential, numbered
from ols_lib.report.trials import rehearsal

__all__ = ["conclusion", "influential", "numbered", "rehearsal", "short"]
