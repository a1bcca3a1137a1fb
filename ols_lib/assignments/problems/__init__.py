"""Every problem, under its number, and each student's own version of it."""

import hmac

from ols_lib.assignments.problem import Dice, Problem
from ols_lib.assignments.problems import (
    ch01_hyperplane,
    ch02_why_squares,
    ch03_differentiating,
    ch04_normal_equation,
    ch05_pseudoinverse,
    ch06_gradient_descent,
    ch07_floating_point,
    ch08_uncertainty,
    ch09_diagnostics,
    ch10_overfitting,
    ch11_your_own_data,
    ch12_bigger_than_memory,
    ch13_what_a_coefficient_means,
    ch14_related_rows,
    ch15_curves,
    ch16_inside_other_methods,
    ch17_time_series,
    ch18_measurements,
    ch19_constraints_and_inverse_problems,
)

PROBLEMS = {
    **ch01_hyperplane.PROBLEMS,
    **ch02_why_squares.PROBLEMS,
    **ch03_differentiating.PROBLEMS,
    **ch04_normal_equation.PROBLEMS,
    **ch05_pseudoinverse.PROBLEMS,
    **ch06_gradient_descent.PROBLEMS,
    **ch07_floating_point.PROBLEMS,
    **ch08_uncertainty.PROBLEMS,
    **ch09_diagnostics.PROBLEMS,
    **ch10_overfitting.PROBLEMS,
    **ch11_your_own_data.PROBLEMS,
    **ch12_bigger_than_memory.PROBLEMS,
    **ch13_what_a_coefficient_means.PROBLEMS,
    **ch14_related_rows.PROBLEMS,
    **ch15_curves.PROBLEMS,
    **ch16_inside_other_methods.PROBLEMS,
    **ch17_time_series.PROBLEMS,
    **ch18_measurements.PROBLEMS,
    **ch19_constraints_and_inverse_problems.PROBLEMS,
}


def chapter_of(number: str) -> int:
    return int(number.partition(".")[0])


def draw(secret: bytes, student: str, number: str) -> Problem:
    """The numbers depend on these three things alone, and reveal nothing of the secret."""
    dice = Dice(hmac.digest(secret, f"{number} {student}".encode(), "sha256"))
    for _ in range(1000):
        problem = PROBLEMS[number](dice)
        if problem.fits_story and all(part.is_fair() for part in problem.parts):
            return problem
    raise RuntimeError(f"Problem {number} never gives a fair draw that fits its story.")
