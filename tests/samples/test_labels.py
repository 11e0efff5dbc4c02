from math import inf

import pytest

from yudo.errors import YudoError
from yudo.samples import read_sample

CLASSES = {
    (8, inf, True, False): [
        "8+",
        ">=8",
        "≥8",
        "≧ ８",
        "8 or more",
        "8 Or Over",
        "at least 8",
        "8以上",
        "8本以上",
        "8〜",
    ],
    (7, inf, False, False): [">7", "＞７", "over 7", "more than 7", "7超", "(7, inf]", "x > 7"],
    (-inf, 3, False, True): ["3以下", "<=3", "≤3", "3 or fewer", "at most 3", "up to 3"],
    (-inf, 3, False, False): ["3未満", "<3", "under 3", "less than 3"],
    (-inf, 0.5, False, False): ["<0.5", "<.5", "<0,5", "< 5E-1"],
    (2, 4, True, True): ["2-4", "2..4", "2〜4", "２～４", "2 – 4", "2 to 4", "[2, 4]", "[2;4]", "2以上4以下", "02-04"],
    (10, 20, True, False): ["10以上20未満", "[10, 20)", "[10,20)", "10-<20", "10 to under 20", "10 ≤ x < 20"],
    (10, 20, False, True): ["(10, 20]", "10超20以下", ">10-20"],
    (-5, -1, True, True): ["-5--1", "−5–−1", "-5 to -1", "-5..-1"],
    (0.001, 0.01, True, True): ["1e-3-1e-2", "0.001..0.01", "0,001-0,01"],
    (1000, 1999.5, True, True): ["1,000-1,999.5", "1 000 - 1 999,5", "1.000–1.999,5"],
}


@pytest.mark.parametrize(("label", "ends"), [(label, ends) for ends, labels in CLASSES.items() for label in labels])
def test_class_keeps_its_ends_as_typed(label, ends):
    classes = read_sample([label]).classes
    assert (classes.low[0], classes.high[0], classes.low_closed[0], classes.high_closed[0]) == ends


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("1e-3", 0.001),
        ("−2", -2),
        ("１２．５", 12.5),
        ("+3", 3),
        ("5.", 5),
        ("1'234.5", 1234.5),
        ("1.234.567", 1234567),
    ],
)
def test_number(text, number):
    assert read_sample([text]).values.tolist() == [number]


@pytest.mark.parametrize(
    "text",
    ["10²", "½", "1_000", "12%", "3 kg", "(1,234)", "[1,5,7)", "4-2", "[2, 2)", "1e999", "inf", "8-", "1,23,456"],
)
def test_what_could_be_misread_is_refused(text):
    with pytest.raises(YudoError, match="row 2"):
        read_sample([1, text])


@pytest.mark.parametrize("text", ["4-Feb", "Feb-04", "2月4日", "2024/2/4", "2024-02-04", "04.02.2024", "2/4"])
def test_class_turned_into_a_date(read, text):
    with pytest.raises(YudoError, match=r"data.csv, line 2: .* date.*2\.\.4"):
        read(f"value,count|{text},3|5,1|6,2")


def test_classes_that_end_where_the_next_begins_are_refused():
    with pytest.raises(YudoError, match="only one end"):
        read_sample(["0〜", "10〜", "20〜"])


def test_identical_classes_merge_at_their_first_line(read):
    sample = read("x,count|8+,1|>8,5|2,0|8 or more,2")
    assert [sample.classes.label(index) for index in range(2)] == ["≥8", ">8"]
    assert sample.classes.counts.tolist() == [3, 5]
    assert sample.source.class_lines.tolist() == [2, 3]
    assert (sample.values.tolist(), sample.counts.tolist()) == ([2], [0])
