"""The linear algebra primer."""

from ols_lib.exercises.checker import Exercise
from ols_lib.exercises.number_checker import Number

EXERCISES = {
    "projection_onto": Exercise(
        lambda s: (s.x, s.y),
        lambda a, y: (a @ y) / (a @ a) * a,
        {
            "Divide by the squared norm of a.": lambda a, y: (a @ y) * a,
            "That is the projection of a onto y.": lambda a, y: (a @ y) / (y @ y) * y,
        },
    ),
    "two_by_two_determinant": Number(
        3, {"Subtract the second product.": 13}, label="(a) the determinant"
    ),
    "two_by_two_solution": Number(
        3,
        {"That is the second unknown.": -2, "Divide by the determinant.": 9},
        label="(b) the first unknown",
    ),
    "two_by_two_singular": Number(
        2.5, {"The determinant must be zero.": 0}, places=1, label="(c) the entry"
    ),
    "first_eigenvalue": Number(
        9, {"Multiply the matrix by the vector.": 5}, label="(a) the eigenvalue"
    ),
    "second_singular_value": Number(
        1, {"That is the larger one.": 3}, label="(b) the smaller singular value"
    ),
    "longest_image": Number(
        3, {"Singular values are the roots of those eigenvalues.": 9}, label="(c) the largest norm"
    ),
    "norm_of_three": Number(
        3, {"That is its square.": 9, "Square the entries before you add.": 5}, label="(a) the norm"
    ),
    "dot_of_three": Number(
        18, {"Multiply matching entries, and then add.": 55}, label="(b) the dot product"
    ),
    "shadow_multiple": Number(
        2, {"Divide by the square of the norm.": 6}, label="(c) the multiple"
    ),
    "product_last": Number(
        1, {"The second entry of b is negative.": 9}, label="(a) the last entry"
    ),
    "gram_entries": Number(
        4,
        {"That is the size of A times its transpose, in the other order.": 9},
        label="(b) the number of entries",
    ),
    "gram_largest": Number(
        20, {"Dot the columns, and not the rows.": 17}, label="(c) the largest entry"
    ),
}
