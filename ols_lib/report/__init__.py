"""What chapter 11 needs to report on any table. Like the chapters' figures, it is not public."""

# ruff: noqa: F401
from ols_lib.models.inference.wording import short
from ols_lib.report.conclusion import conclusion
from ols_lib.report.row_numbers import influential, numbered
from ols_lib.report.trials import rehearsal
