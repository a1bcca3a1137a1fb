"""How often clustered intervals hold the truth, and how often the joint F test rejects it."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

import ols_lib as ols
from benchmarks.measure import header, row
from ols_lib import datasets
from ols_lib.inputs import Array, Positions

DRAWS = 2000
KINDS = {"Stata's (HC1)": "HC1", "plain jackknife (HC3)": "HC3", "cluster= alone": "classical"}


@dataclass(frozen=True)
class Study:
    """Every true slope is zero, and the last is the one of interest."""

    name: str
    X: Array
    labels: Positions
    spread: np.ndarray | float = 1.0
    fixed_effects: bool = False

    def noise(self, rng: np.random.Generator) -> Array:
        """A level and a drift that a cluster's rows share, and as much again of each row's own."""
        place = np.arange(len(self.labels)) - np.searchsorted(self.labels, self.labels)
        ramp = (2 * place + 1) / np.bincount(self.labels)[self.labels] - 1
        level, drift = rng.normal(size=(2, self.labels.max() + 1))[:, self.labels]
        return np.asarray(self.spread * (level + drift * ramp + rng.normal(size=len(ramp))))

    def fit(self, y: Array, errors: str) -> ols.Fit:
        absorb = self.labels if self.fixed_effects else None
        return ols.fit(self.X, y, cluster=self.labels, errors=errors, absorb=absorb)


def studies() -> Iterator[Study]:
    rng = np.random.default_rng(1)
    for name, sizes in {
        "50 clusters of 10": [10] * 50,
        "6 clusters of 20": [20] * 6,
        "one cluster of 250 and 49 of 5": [250] + [5] * 49,
    }.items():
        labels = np.repeat(np.arange(len(sizes)), sizes)
        X = rng.normal(size=(len(sizes), 3))[labels] + rng.normal(size=(len(labels), 3))
        yield Study(name, X, labels)

    labels, after = np.repeat(np.arange(30), 10), np.tile(np.arange(10) >= 5, 30)
    other = rng.normal(size=300)
    yield Study("3 of 30 clusters treated", np.column_stack([other, labels < 3]), labels)
    for count in (2, 4):
        X = np.column_stack([other, after, after & (labels < count)])
        name = f"{count} of 30 treated halfway, fixed effects"
        yield Study(name, X, labels, fixed_effects=True)
    yield Study("the same, the treated twice as noisy", X, labels, 1.0 + (labels < 4), True)

    firms = datasets.grunfeld()
    X, labels = firms[["value", "capital"]].to_numpy(), firms.firm.factorize()[0]
    size: Array = firms.groupby("firm").value.transform("mean").to_numpy()
    yield Study("Grunfeld's 11 firms", X, labels)
    yield Study("the same, noise in step with the firm's value", X, labels, size)
    yield Study("the same, with fixed effects", X, labels, size, fixed_effects=True)


def main() -> None:
    warnings.simplefilter("ignore", UserWarning)
    header(f"% of {DRAWS:,} draws", *KINDS, "F rejects, Stata's", "F rejects, cluster= alone")
    for study in studies():
        rng, outcomes = np.random.default_rng(0), []
        for _ in range(DRAWS):
            y = study.noise(rng)
            fits = [study.fit(y, errors) for errors in KINDS.values()]
            covered = [fit.p_values[-1] > 0.05 for fit in fits]
            outcomes.append([*covered, fits[0].f_p_value < 0.05, fits[-1].f_p_value < 0.05])
        shares = [f"{100 * share:.1f}" for share in np.mean(outcomes, axis=0)]
        if np.isnan(fits[-1].f_p_value):
            shares[-1] = "gives no F"
        row([study.name, *shares])


if __name__ == "__main__":
    main()
