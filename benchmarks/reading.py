"""Read CSV files of about 70 MB, beside pandas. Needs Linux, for the peak memory."""

import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd

from benchmarks.measure import header, row
from benchmarks.problems import data, mixed_table

# Each read has a process of its own, whose peak is counted from just after the imports.
SCRIPT = """
import sys, time, warnings, pandas, ols_lib.tables
warnings.simplefilter("ignore")  # of the dashes
def peak():
    return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1024
before, start = peak(), time.perf_counter()
{}
print(time.perf_counter() - start, (peak() - before) / 1e6)
"""


def measure(call: str, path: Path) -> list[float]:
    command = [sys.executable, "-c", SCRIPT.format(call), str(path)]
    return min(list(map(float, subprocess.check_output(command).split())) for _ in range(3))


def main() -> None:
    # For a file with dates pandas is asked to parse them too, as read_table does unasked.
    header(
        "file",
        "MB",
        "read_table, s",
        "pandas, s",
        "read_table, MB",
        "pandas, MB",
        "time / pandas'",
        "memory / pandas'",
    )
    numbers = pd.DataFrame(data(370_000, 10)[0]).add_prefix("x")
    stamped = mixed_table(780_000).assign(day=pd.date_range("2020", periods=780_000, freq="min"))
    dashed = numbers.x0.astype(object).mask(numbers.index % 100 == 50, "-")
    tables = {
        "numbers": numbers,
        "the same, with dashes in one column": numbers.assign(x0=dashed),
        "numbers and a category": mixed_table(1_000_000).drop(columns="day"),
        "numbers, a category, days": mixed_table(880_000),
        "the same, a time in each row": stamped,
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, table in tables.items():
            dates = ["day"] if "day" in table else None
            table.to_csv(path := Path(folder, "table.csv"), index=False)
            (s, mb), (their_s, their_mb) = (
                measure(call, path)
                for call in (
                    "ols_lib.read_table(sys.argv[1])",
                    f"pandas.read_csv(sys.argv[1], parse_dates={dates})",
                )
            )
            figures = [f"{s:.2f}", f"{their_s:.2f}", f"{mb:.0f}", f"{their_mb:.0f}"]
            row(
                [
                    name,
                    f"{path.stat().st_size / 1e6:.0f}",
                    *figures,
                    f"{s / their_s:.1f}",
                    f"{mb / their_mb:.1f}",
                ]
            )


if __name__ == "__main__":
    main()
