"""Chapter 5: Collinearity and the pseudoinverse."""

import numpy as np

from ols_lib.assignments.problem import (
    Dice,
    Part,
    Problem,
    regress,
    show,
)


def ticket_sales(dice: Dice) -> Problem:
    adults, children = dice.numbers(40, 200, 7), dice.numbers(10, 120, 7)
    spent = dice.number(4, 9, 1) * adults + dice.number(2, 4, 1) * children
    takings = dice.noisy(80 + spent, 15)
    plain = regress(takings, adults, children).coef
    null = np.array([0, 1, 1, -1])
    one = np.append(plain, 0)
    b = one - (one @ null) / (null @ null) * null
    working = (
        f"Without the total, b = {show(one)}. Take away its part along the null vector "
        f"(0, 1, 1, −1), and b = {show(b)}."
    )
    return Problem(
        "A museum's café",
        "A museum fits its café's daily takings, in euros, to the numbers of adults, of children "
        "and of all visitors. The design matrix is a column of ones and those three columns, "
        "unscaled. They are dependent, so take the minimum-norm least-squares solution b, which "
        "has four entries. Count a singular value as zero if it is below 10⁻¹⁰ of the largest.",
        {"adults": adults, "children": children, "total": adults + children, "takings": takings},
        [
            Part(
                "What is the coefficient of the adults?",
                b[1],
                working,
                ("dropping the dependent column", plain[1]),
            ),
            Part(
                "One more child comes, so that the total also rises by one. By how much does the "
                "prediction change?",
                b[2] + b[3],
                f"{show(b[2])} + {show(b[3])}. Every least-squares solution gives this sum.",
                ("reading the children's coefficient alone", b[2]),
                "euros",
            ),
        ],
    )


def three_chimneys(dice: Dice) -> Problem:
    near, far = dice.rising(0.1, 2.5, 3, 2), dice.rising(0.1, 1.6, 3, 2)
    A = np.array([near[::-1], far])
    reading = (A @ dice.numbers(10, 60, 3)).round(1)
    b, s = np.linalg.pinv(A) @ reading, np.linalg.svd(A, compute_uv=False)
    return Problem(
        "Three chimneys and two sensors",
        "Three chimneys give off b₁, b₂ and b₃ kg of dust an hour. Each row of the table is a "
        "sensor: it reads b₁ times the first number, plus b₂ times the second, plus b₃ times the "
        "third. Those numbers make a 2 × 3 matrix A, with no column of ones. Many b explain the "
        "two readings exactly.",
        {"first": A[:, 0], "second": A[:, 1], "third": A[:, 2], "reading": reading},
        [
            Part(
                "What is b₁ in the minimum-norm solution?",
                b[0],
                f"b = A⁺y = {show(b)}.",
                ("setting b₂ to zero", np.linalg.solve(A[:, ::2], reading)[0]),
                "kg/h",
            ),
            Part(
                "What is the largest singular value of the pseudoinverse A⁺?",
                1 / s[1],
                f"A has the singular values {show(s)}, and A⁺ has their reciprocals.",
                ("inverting the largest singular value of A", 1 / s[0]),
            ),
        ],
    )


PROBLEMS = {"5.1": ticket_sales, "5.2": three_chimneys}
