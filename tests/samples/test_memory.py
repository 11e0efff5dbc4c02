import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from yudo.errors import YudoError
from yudo.samples import read_sample


def test_floats_are_not_copied():
    values = np.arange(5.0)
    sample = read_sample(values, observed_from=0)
    assert sample.values is values
    assert (sample.observed_from, sample.observed_to) == (0, np.inf)


@pytest.mark.parametrize(
    "data",
    [
        [1, None, 2],
        (1, "NA", "2"),
        np.array([1, np.nan, 2]),
        np.array([[1], [np.nan], [2]]),
        np.ma.array([1, 9, 2], mask=[0, 1, 0]),
        pd.Series([1, None, 2], dtype="Int64"),
        pd.Series(["1", None, "2"]),
        pd.DataFrame({"x": [1, pd.NA, 2]}),
    ],
)
def test_missing_values(data):
    sample = read_sample(data)
    assert (sample.values.tolist(), sample.missing) == ([1, 2], 1)


def test_counts_and_events_as_sequences():
    sample = read_sample([1, 2, "3-4", 2], count=np.array([5, 6, 7, 1]), event=[True, False, True, False])
    assert (sample.values.tolist(), sample.counts.tolist()) == ([1], [5])
    assert [sample.classes.label(index) for index in range(2)] == [">2", "3–4"]
    assert sample.classes.counts.tolist() == [7, 7]


def test_data_frame():
    frame = pd.DataFrame({"class": ["A", "B", "A"], "Teeth": [0, 1, "8+"], "children": [4, 9, 3]})
    sample = read_sample(frame, count="Children", where={"class": "A"})
    assert (sample.values.tolist(), sample.n, sample.source.heading) == ([0], 7, "Teeth")


def test_intervals_from_pandas():
    assert read_sample(pd.Series(pd.cut([1, 2, 7], [0, 5, np.inf]))).classes.counts.tolist() == [2, 1]


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (np.array([1, np.inf]), {}, "row 2: 'inf'"),
        ([1, 2], {"count": [1]}, "2 values but 1"),
        ([], {}, "empty"),
        ([np.nan], {}, "every value is missing"),
        (3, {}, "not int"),
        (np.ones((3, 2)), {}, "which column"),
        (pd.Series(pd.to_datetime(["2024-02-04"])), {}, "date"),
    ],
)
def test_refusals(data, options, message):
    with pytest.raises(YudoError, match=message):
        read_sample(data, **options)


def test_importing_loads_no_heavy_library():
    code = "import sys, yudo.samples; assert not {'pandas', 'openpyxl', 'charset_normalizer'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
