"""Chapter 11: Your own data."""

import numpy as np

from ols_lib.exercises.checker import Exercise, Function, Sample
from ols_lib.exercises.number_checker import Number
from ols_lib.inputs import Array


def _labels(s: Sample) -> Array:
    names = ["oak", "ash", "yew", "elm", "alder", "lime", "beech", "willow", "holly", "fir"]
    return s.labels(names[s.count(4) - 1 :])


def _by_group(labels: Array, values: Array, summarise: Function) -> Array:
    return np.array([summarise(values[labels == group]) for group in np.unique(labels)])


EXERCISES = {
    "dummies": Exercise(
        lambda s: (_labels(s),),
        lambda labels: labels[:, None] == np.unique(labels)[1:],
        {
            "With an intercept, a column for every category is the dummy-variable trap.": (
                lambda labels: labels[:, None] == np.unique(labels)
            ),
            "Leave out the first category, not the last.": (
                lambda labels: labels[:, None] == np.unique(labels)[:-1]
            ),
        },
    ),
    "percent_change": Exercise(
        lambda s: (s.b[0] / 10,),
        lambda k: 100 * np.expm1(k),
        {
            "100 * k is close only when k is small.": lambda k: 100 * k,
            "That is the new level in percent, not the change.": lambda k: 100 * np.exp(k),
            "Multiply by 100 to get percent.": np.expm1,
        },
    ),
    "against_gentoo": Number(
        -923.9,
        {"Chinstraps are the lighter.": 923.9, "That is the Adelies' coefficient.": -836.3},
        places=0,
    ),
    "group_means": Exercise(
        lambda s: (_labels(s), s.y),
        lambda labels, e: _by_group(labels, e, np.mean),
        {
            "Those are the groups' totals. Divide by their sizes.": lambda labels, e: _by_group(
                labels, e, np.sum
            )
        },
    ),
    "father_slope": Number(
        0.393, {"That is the mother's slope.": 0.318}, places=2, label="the father's slope"
    ),
    "parents_differ": Number(
        1.28,
        {"That treats brothers and sisters as independent.": 1.70},
        places=1,
        label="the t statistic of the difference",
    ),
    "east_rent": Number(650, {"That is the baseline's rent.": 800}, label="(a) the rent"),
    "west_over_east": Number(
        100,
        {"Subtract the two coefficients.": -200, "That compares the East with the West.": -100},
        label="(b) the difference",
    ),
    "east_intercept": Number(
        50,
        {"The intercept is the baseline's prediction at area zero.": 200},
        label="(c) the intercept",
    ),
    "private_wage": Number(
        40, {"The private sector is the baseline, so its dummy is 0.": 41}, label="(a) the wage"
    ),
    "public_slope": Number(
        1.5, {"That is the difference between the slopes.": -0.5}, places=1, label="(b) the slope"
    ),
    "wages_meet": Number(
        12, {"The gap closes by the difference of the slopes.": 3}, label="(c) the years"
    ),
    "yearly_factor": Number(
        0.81873,
        {"That is 1 plus the slope. Use the exponential.": 0.8},
        places=2,
        label="(a) the factor",
    ),
    "share_kept": Number(
        0.36788,
        {"Slopes add in the logarithm, so factors multiply.": 0},
        places=2,
        label="(b) the share",
    ),
    "diesel_years": Number(
        0.5, {"Divide the diesel's slope by that of a year.": 2}, places=1, label="(c) the years"
    ),
}
