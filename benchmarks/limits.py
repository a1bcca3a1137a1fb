"""How quickly a formula past a limit is refused."""

from contextlib import suppress
from functools import partial

import ols_lib as ols
from benchmarks.measure import best_times, extra_bytes, header, row
from tests.models.frame.test_algebra import TOO_LARGE, WIDE


def refuse(right: str) -> None:
    with suppress(ols.InputError):
        ols.fit(f"y ~ {right}", WIDE)
        raise SystemExit(f"{right:.40} was not refused.")


def main() -> None:
    header(f"refused, on {len(WIDE):,} rows", "seconds", "extra MB")
    for right, _ in TOO_LARGE:
        call = partial(refuse, right)
        seconds = best_times({right: call}, 1)[right]
        row([f"{right:.40}", f"{seconds:.2f}", f"{extra_bytes(call) / 1e6:.0f}"])


if __name__ == "__main__":
    main()
