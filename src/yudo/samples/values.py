"""The meaning of a column's cells: values and classes, counts, events or outcomes."""

import re
from dataclasses import dataclass

import numpy as np

from yudo.errors import YudoError, did_you_mean
from yudo.samples.grid import Mask, Stored
from yudo.samples.labels import Label, is_date, is_number, parse_class
from yudo.samples.numerals import to_floats
from yudo.samples.sample import Array
from yudo.samples.table import Column, Table, as_word, spellings
from yudo.samples.words import BLANKS, CENSORED_HEADINGS, FALSE, MISSING, TRUE, fold, fold_name

_INFINITE = "is infinite. Remove it, or write it as a class such as '>100'."


@dataclass(frozen=True)
class Intervals:
    """One for each row. An exact value is `low` alone, and a missing one is NaN there."""

    low: Array
    high: Array
    low_closed: Mask
    high_closed: Mask
    is_class: Mask

    @classmethod
    def exact(cls, values: Array) -> "Intervals":
        return cls(values, np.full(len(values), np.inf), *np.zeros((3, len(values)), dtype=bool))


def read_intervals(column: Column, table: Table, decimal: str | None, whole: bool = False) -> Intervals:
    """Numbers, class labels and missing values. `whole` says that the column holds counts."""
    intervals = _parse(column, table, decimal, whole) if column.is_text else Intervals.exact(column.cells)
    low, high, is_class = intervals.low, intervals.high, intervals.is_class
    column.refuse_any(np.isinf(low) & ~is_class, _INFINITE)
    is_empty = (low > high) | ((low == high) & ~(intervals.low_closed & intervals.high_closed))
    column.refuse_any(is_class & is_empty, "is a class with nothing in it. Write its lower end first.")
    return intervals


def _parse(column: Column, table: Table, decimal: str | None, whole: bool) -> Intervals:
    cells = column.cells
    intervals = Intervals.exact(np.full(len(cells), np.nan))
    is_stored = np.zeros(len(cells), dtype=bool)
    if table.separator is None:
        is_stored = np.array([isinstance(cell, Stored) for cell in cells], dtype=bool)
        intervals.low[is_stored] = cells[is_stored].astype(float)
    is_plain = np.fromiter(map(bool, map(is_number, cells.tolist())), bool, len(cells)) & ~is_stored
    is_other = ~(is_plain | is_stored)

    # The remaining cells repeat, so each different one is parsed once.
    others = column.take(is_other)
    texts, codes = others.distinct()
    first_rows = np.unique(codes, return_index=True)[1].tolist()
    meanings = [_meaning(text, others, row, whole) for text, row in zip(texts, first_rows, strict=True)]
    _refuse_running_classes(texts, others)
    labels = [meaning if isinstance(meaning, Label) else Label(meaning, None, False, False) for meaning in meanings]
    ends = [(code, side, end) for code, label in enumerate(labels) for side, end in enumerate(label[:2]) if end]
    plain_count = int(is_plain.sum())

    def refusal(index: int, problem: str) -> YudoError:
        if index < plain_count:
            return column.take(is_plain).refusal(index, problem)
        return others.refusal(first_rows[ends[index - plain_count][0]], problem)

    numbers = to_floats(cells[is_plain].tolist() + [end for _, _, end in ends], table, decimal, whole, refusal)
    intervals.low[is_plain] = numbers[:plain_count]

    is_class = np.array([isinstance(meaning, Label) for meaning in meanings], dtype=bool)
    bounds = np.where(is_class[:, None], [-np.inf, np.inf], [np.nan, np.inf])
    for (code, side, _), number in zip(ends, numbers[plain_count:], strict=True):
        bounds[code, side] = number
    closed = np.array([label[2:] for label in labels], dtype=bool).reshape(-1, 2)
    intervals.low[is_other], intervals.high[is_other] = bounds[codes].T
    intervals.low_closed[is_other], intervals.high_closed[is_other] = closed[codes].T
    intervals.is_class[is_other] = is_class[codes]
    return intervals


def _meaning(cell: str, column: Column, row: int, whole: bool) -> Label | str | None:
    """A class, a numeral, or None for a missing value."""
    text = fold(cell)
    if text in MISSING:
        return None
    if is_number(text):
        return text
    if not is_date(text) and (label := parse_class(text)):
        return label
    garbled = (
        "" if cell.isascii() else " If the cell looks garbled, name the file's encoding with the `encoding` option."
    )
    raise column.refusal(row, f"'{cell[:60]}' in {column.title} {_diagnose(text, whole)}{garbled}")


def _diagnose(text: str, whole: bool) -> str:
    if re.fullmatch(r"#.+[!?]|#+", text):
        return "is a spreadsheet error. Mend the formula, or write NA if the value is missing."
    if whole:
        return "is not a count. Write a whole number, with nothing else in the cell."
    if is_date(text):
        return (
            "looks like a date. Spreadsheets turn a class such as 2-4 into one: "
            "type it again as 2..4, which they leave alone."
        )
    if text.lstrip("+-") in ("inf", "infinity"):
        return _INFINITE
    if any(map(str.isdigit, text)):
        return "is not a number or a class. Write it like 2.5, 8+, <0.5 or 2..4, with no unit, or NA if it is missing."
    return (
        "is not a number. Write NA for a missing value. "
        "If the column holds outcomes such as yes and no, name the one that counts as 1 with the `success` option."
    )


def _refuse_running_classes(texts: list[str], column: Column) -> None:
    """In `0〜, 10〜, 20〜` each class ends where the next begins, although `20〜` alone means 20 or more."""
    for is_open in (str.startswith, str.endswith):
        labels = [text for text in map(fold, texts) if is_open(text, "~")]
        if len(set(labels)) > 1:
            column.refuse_any(column.holds(labels), "has only one end, like others. Write both, as in 10以上20未満.")


def read_numbers(column: Column, table: Table, decimal: str | None, whole: bool = False) -> Array:
    """Exact numbers, with NaN for the missing."""
    intervals = read_intervals(column, table, decimal, whole)
    column.refuse_any(intervals.is_class, "is a class, but this column needs exact numbers.")
    return intervals.low


def read_counts(column: Column, table: Table, decimal: str | None) -> Array:
    counts = read_numbers(column, table, decimal, whole=True)
    # A formula such as =0.07*100 misses its whole number by a rounding error.
    rounded = counts.round()
    column.refuse_any(
        (counts < 0) | (abs(counts - rounded) > 1e-9),
        "is not a count. Counts are whole numbers from 0 up, not shares or weights.",
    )
    return rounded


def read_censored(column: Column, has_value: Mask) -> Mask:
    """The rows where the event was not seen, so that the true value is greater than the one given."""
    if fold_name(column.heading) in CENSORED_HEADINGS:
        raise column.refusal(
            0,
            f"under {column.title}, 1 would seem to mean censored, but in the `event` column it means an exact value. "
            "Make a column headed 'event', with 1 for exact and 0 for censored.",
        )
    censored = column.holds(FALSE)
    column.refuse_any(
        has_value & ~censored & ~column.holds(TRUE),
        "does not say whether the event was seen. Write 1, true or yes for an exact value, and 0, false or no "
        "for a censored one. (Recode R's 1 and 2 as 0 and 1.)",
    )
    return has_value & censored


def read_outcomes(column: Column, success: object) -> Array:
    """1 for the success, 0 for the one other word, and NaN for the missing."""
    wanted = spellings(success)
    missing = MISSING - wanted - ({"-"} if "+" in wanted else set())
    is_success, is_missing = column.holds(wanted), column.holds(missing)
    is_failure = ~is_success & ~is_missing
    if is_failure.any():
        failure = column.text(int(is_failure.argmax()))
        is_third = is_failure & ~column.holds([as_word(failure)])
        if is_third.any() and not is_success.any():
            words = [text for text in column.distinct()[0] if as_word(text) not in missing][:20]
            raise column.refusal(
                0, f"the `success` '{success}' is not in {column.title}. {did_you_mean(str(success), words)}"
            )
        column.refuse_any(
            is_third, f"is a third outcome, after '{success}' and '{failure}'. Use two words only, and NA if missing."
        )
    else:
        column.refuse_any(
            is_missing & column.holds(BLANKS), "could be a failure or a missing value. Write a word for it, or NA."
        )
    return np.where(is_missing, np.nan, is_success)
