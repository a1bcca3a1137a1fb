"""A table that is written and read back is the same."""

import warnings

import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

import ols_lib as ols

ROWS = 4
COLUMNS = st.one_of(
    st.lists(cells, min_size=ROWS, max_size=ROWS)
    for cells in (
        st.integers(-(2**62), 2**62),
        st.floats(-1e15, 1e15).filter(lambda value: value % 1),
        st.sampled_from(["cat", "кошка", "São Paulo", 'a "big" one', "red, ripe", "x; y"]),
        st.dates(pd.Timestamp(1700, 1, 1).date(), pd.Timestamp(2200, 1, 1).date()).map(
            pd.Timestamp
        ),
    )
)
DIALECTS = st.sampled_from([(",", "."), (";", ","), ("\t", "."), ("|", ",")])


@settings(max_examples=150)
@given(
    st.lists(COLUMNS, min_size=1, max_size=4), DIALECTS, st.sampled_from(["utf-8-sig", "utf-16"])
)
def test_whatever_the_dialect(tmp_path_factory, columns, dialect, encoding):
    # The first column shows the decimal mark.
    table = pd.DataFrame({"mass": [1.5, -2.25, 7.5, 3.75]})
    table = table.assign(**{f"x{j}": column for j, column in enumerate(columns)})
    path = tmp_path_factory.getbasetemp() / "round trip.csv"
    table.to_csv(path, index=False, sep=dialect[0], decimal=dialect[1], encoding=encoding)
    with warnings.catch_warnings(action="error"):
        warnings.filterwarnings("ignore", ".*far from its other values")
        read = ols.read_table(path, keep_rows=range(2, ROWS + 2))
    assert_frame_equal(read, table, check_exact=True, check_dtype=False)
    assert [kind.kind for kind in read.dtypes] == [kind.kind for kind in table.dtypes]
