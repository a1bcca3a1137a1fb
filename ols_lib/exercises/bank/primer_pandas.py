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
    "older_rows": Number(4, {"A missing age is not 2 or more.": 5}, label="(a) the number of rows"),
    "older_position": Number(3, {"Positions count from 0.": 4}, label="(b) the height"),
    "older_mean": Number(
        4.6667,
        {"pandas skips a missing value, and does not count it as zero.": 3.5},
        places=2,
        label="(c) the mean",
    ),
    "rate_of_three": Number(
        1.5, {"loc goes by the label, and not by the position.": 2}, places=1, label="(a) the rate"
    ),
    "rate_gaps": Number(
        2, {"A gap in either column gives a gap.": 1}, label="(b) the number of gaps"
    ),
    "rate_pairs": Number(
        2, {"Row 5 is in both, but it has no rate.": 3}, label="(c) the number of values"
    ),
    "own_length": Number(
        6, {"With transform, each row gets a value.": 2}, label="(a) the number of values"
    ),
    "own_first": Number(
        4.3333, {"That is the mean of all the plants.": 4.4}, places=2, label="(b) the first value"
    ),
    "own_lead": Number(1.5, {"The gap does not count as zero.": 3}, places=1, label="(c) the lead"),
    "gentoo_mean_mass": Number(
        5076.016,
        {
            "That is the mean of all the species.": 4201.754,
            "Drop no bird for a gap in another column.": 5092.437,
        },
        places=0,
        label="the Gentoos' mean mass",
    ),
}
