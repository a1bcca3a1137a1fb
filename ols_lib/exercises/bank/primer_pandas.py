"""A pandas primer."""

from ols_lib.exercises.number_checker import Number

EXERCISES = {
    "rows_left": Number(
        5, {"That drops every row with any missing value.": 4, "One height is missing.": 6}
    ),
    "group_mean": Number(
        4.5,
        {"A missing value is skipped, and does not count as zero.": 3, "That is the sum.": 9},
        places=1,
    ),
    "label_or_position": Number(
        4, {"That is position 2, counted from 0. loc goes by the label.": 7}
    ),
}
