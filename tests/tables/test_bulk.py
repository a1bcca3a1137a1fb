"""A long file gives the same table, whether pandas reads it or it is read cell by cell."""

import warnings

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from ols_lib.errors import InputError
from ols_lib.tables import read as reading
from ols_lib.tables.columns import Reader

rng = np.random.default_rng(0)
TABLE = pd.DataFrame(
    {
        "kind": rng.choice(["cat", "dog, wild", "None", "NA", " hen "], 1500),
        "n": rng.integers(-99, 99, 1500),
        "day": pd.date_range("2025-01-01", periods=1500, freq="7h"),
        "price": [f"${value:,.2f}" for value in rng.uniform(0, 5000, 1500)],
        "ok": rng.random(1500) < 0.5,
        "mass": np.where(rng.random(1500) < 0.1, np.nan, rng.normal(size=1500) * 1e3),
    }
)
CLEAN = TABLE.to_csv(index=False, lineterminator="\n")
WHOLE = "a;b\n" + "1;2\n" * 1200
LAST = "cat,1,2025-01-01,$1.00,True,2.5\n"
DOUBTFUL = [f"{k // 9 + 1}.{k % 9}34" for k in range(1500)]


def dashed(values):
    """Each seventh row has a dash in place of its value."""
    rows = (f"{k % 5};{value if k % 7 != 3 else '-'}\n" for k, value in enumerate(values))
    return "a;b\n" + "".join(rows)


REGULAR = {
    "clean": CLEAN,
    "titled": "Pets\n\n" + CLEAN + "\n\n",
    "windows": ("\ufeff" + CLEAN.replace("\n", "\r\n")).encode(),
    "utf-16": CLEAN.encode("utf-16"),
    "index": TABLE.to_csv(),
    "semicolons": "sep=;\n" + TABLE.to_csv(sep=";", decimal=",", index=False),
    "whole numbers": WHOLE,
    "a late word": CLEAN + LAST.replace("2.5", "lost") + LAST,
    "a late doubt": WHOLE + "1.234;2\n",
    "a late dash": CLEAN + LAST.replace("2.5", "-") + LAST,
    "an early dash": WHOLE.replace("1;2", "–;2", 1),
    "dashes in each column": WHOLE + "-;2\n1;-\n",
    "a late code": WHOLE + "3;4\n-999;2\n",
    "spaces": TABLE[["n", "ok", "mass"]].to_csv(index=False, na_rep="NA").replace(",", ", "),
    "a space before a late quotation": CLEAN + LAST.replace("cat", ' "cat"') + LAST,
    "the same in utf-16": (CLEAN + LAST.replace("cat", ' "cat"') + LAST).encode("utf-16"),
    "dashes among integers": dashed(range(10**17, 10**17 + 1500)),
    "dashes among decimal commas": dashed(f"{k},25" for k in range(1500)),
    "dashes among doubts": dashed(DOUBTFUL),
    "dashes among thousands": dashed([*DOUBTFUL, "1,5"]),
    "dashes among exponents": dashed(f"{k:+}.5e-320" for k in range(-750, 750)),
    "dashes and a word": dashed([*(f"{k}.5" for k in range(1500)), "1_0", "2.5"]),
}
IRREGULAR = {
    "a repeated header": CLEAN + CLEAN,
    "a short row": CLEAN + "cat,1\n" + LAST,
    "a long row": CLEAN + LAST.replace("2.5", "2,5") + LAST,
    "an empty row": CLEAN + "\n" + LAST,
    "a row of commas": CLEAN + ",,,,,\n" + LAST,
    "an open quotation": CLEAN + LAST.replace("2.5", '"2.5'),
}


def outcome(read, content, arguments):
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            table = read(content, **arguments)
        except InputError as error:
            return pd.DataFrame(), str(error)
    return table, [str(warning.message) for warning in caught]


REGULAR["a total"] = CLEAN + "Total,5,,,,7\n"
REGULAR["no header"] = CLEAN.partition("\n")[2]
CASES = [(name, {}) for name in REGULAR | IRREGULAR if name != "no header"]
CASES += [(n, {key: ["-", "–"]}) for n in REGULAR if "dash" in n for key in ("zero", "missing")]
CASES += [("no header", {"names": list(TABLE)}), ("clean", {"zero": ""})]


@pytest.mark.parametrize(("name", "arguments"), CASES, ids=str)
def test_both_ways_agree(read, monkeypatch, name, arguments):
    content, original, taken = (REGULAR | IRREGULAR)[name], reading.read_bulk, []
    monkeypatch.setattr(reading, "read_bulk", lambda *a: taken.append(original(*a)) or taken[0])
    table, said = outcome(read, content, arguments)
    assert (taken[0] is not None) == (name in REGULAR)
    monkeypatch.setattr(reading, "read_bulk", lambda *arguments: None)
    monkeypatch.setattr(Reader, "_plain", lambda *arguments: None)
    expected, expected_said = outcome(read, content, arguments)
    assert_frame_equal(table, expected, check_exact=True)
    assert said == expected_said
