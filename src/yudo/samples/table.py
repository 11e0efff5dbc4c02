"""Columns under headings, whatever they came from."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yudo.errors import YudoError, did_you_mean
from yudo.samples.grid import Integers, Mask, Stored
from yudo.samples.words import FALSE, TRUE, fold, fold_name


@dataclass(frozen=True, eq=False)
class Column:
    """`cells` are text, or floats where the data came as a numeric array. `origin` reads "kicks.csv, line"."""

    heading: str
    position: int
    cells: NDArray[Any]
    lines: Integers
    origin: str

    @property
    def title(self) -> str:
        return f"'{self.heading}'" if self.heading else f"column {self.position}"

    @property
    def is_text(self) -> bool:
        return self.cells.dtype == object

    def text(self, row: int) -> str:
        return as_cell(self.cells[row])

    def take(self, rows: Mask) -> "Column":
        return replace(self, cells=self.cells[rows], lines=self.lines[rows])

    def distinct(self) -> tuple[list[str], Integers]:
        """The different cells, and which of them each row holds."""
        if not self.is_text:
            numbers, codes = np.unique(self.cells, return_inverse=True)
            return [as_cell(number) for number in numbers], codes
        cells = self.cells.tolist()
        code_of = {cell: code for code, cell in enumerate(dict.fromkeys(cells))}
        return list(code_of), np.fromiter(map(code_of.__getitem__, cells), np.int64, len(cells))

    def holds(self, words: Iterable[str]) -> Mask:
        """The rows whose cell is one of these folded words."""
        wanted = set(words)
        texts, codes = self.distinct()
        return np.array([as_word(text) in wanted for text in texts], dtype=bool)[codes]

    def refusal(self, row: int, problem: str) -> YudoError:
        return YudoError(f"{self.origin} {self.lines[row]}: {problem}")

    def refuse_any(self, rows: Mask, problem: str) -> None:
        """Refuse the first of these rows, if there is one. `problem` continues "'3x' in 'weight' ..."."""
        if rows.any():
            row = int(rows.argmax())
            text = self.text(row)
            shown = f"'{text[:60]}'" if text else "the empty cell"
            raise self.refusal(row, f"{shown} in {self.title} {problem}")


@dataclass(frozen=True)
class Table:
    """`separator` is that of a text file: it tells which decimal mark is likely."""

    name: str
    columns: list[Column]
    separator: str | None = None

    def take(self, rows: Mask) -> "Table":
        return self if rows.all() else replace(self, columns=[column.take(rows) for column in self.columns])

    def find(self, name: str | int) -> int:
        """The index of the column with this heading or, failing that, this 1-based position."""
        key = fold_name(str(name))
        found = [index for index, column in enumerate(self.columns) if fold_name(column.heading) == key]
        if len(found) > 1 and isinstance(name, str):
            found = [index for index in found if self.columns[index].heading == name] or found
            if len(found) > 1:
                positions = " and ".join(str(self.columns[index].position) for index in found)
                raise YudoError(f"{self.name}: columns {positions} are both headed '{name}'. Give a position instead.")
        if found and isinstance(name, str):
            return found[0]
        if key.isdecimal() and 1 <= int(key) <= len(self.columns):
            return int(key) - 1
        headings = [column.heading for column in self.columns if column.heading]
        if key.isdecimal() or not headings:
            mend = f"Give a position from 1 to {len(self.columns)}" + ("." if headings else ": it has no headings.")
        else:
            mend = did_you_mean(str(name), headings)
        raise YudoError(f"{self.name} has no column '{name}'. {mend}")

    def select(self, where: Mapping[Any, Any]) -> "Table":
        """The rows that hold a wanted value in each of the columns named."""
        chosen = np.ones(len(self.columns[0].cells), dtype=bool)
        for name, wanted in where.items():
            column = self.columns[self.find(str(name))]
            _refuse_merged_cells(column)
            in_group = np.zeros_like(chosen)
            for group in wanted if isinstance(wanted, list | tuple | set) else [wanted]:
                rows = column.holds(spellings(group))
                if not rows.any():
                    mend = did_you_mean(str(group), [text for text in column.distinct()[0] if text][:50])
                    raise YudoError(f"{self.name}: no row has '{group}' in {column.title}. {mend}")
                in_group |= rows
            chosen &= in_group
        if where and not chosen.any():
            raise YudoError(f"{self.name}: no row meets all the conditions of the `where` option. Drop one of them.")
        return self.take(chosen)


def _refuse_merged_cells(column: Column) -> None:
    """A group that is named only on its first row would lose all its other rows."""
    empty = column.holds([""])
    names = column.cells[~empty].tolist()
    if len(names) == len(set(names)) and empty.sum() >= len(names):
        column.refuse_any(empty, "leaves its row without a group, as merged cells do. Name the group on every row.")


def as_cell(value: object) -> str:
    """A Python or workbook value as the text of a cell."""
    if isinstance(value, str):
        return value if isinstance(value, Stored) else value.strip()
    if isinstance(value, Number | np.bool_) and not isinstance(value, complex | np.timedelta64):
        number = float(value)  # type: ignore[arg-type]
        return "" if math.isnan(number) else Stored(repr(number).removesuffix(".0"))
    return "" if value is None else str(value).removesuffix(" 00:00:00")


def as_word(cell: str) -> str:
    """A cell for comparison with a word, so that `Yes` is `yes` and `1.0` is `1`."""
    word = fold(cell)
    whole, _, fraction = word.replace(",", ".").partition(".")
    return whole if whole.isdecimal() and fraction in ("0", "00") else word


def spellings(wanted: object) -> frozenset[str]:
    """The words that stand for a value given in an option. YAML reads `yes` and `no` as booleans."""
    word = as_word(str(wanted))
    return {"true": TRUE, "false": FALSE}.get(word, frozenset([word]))
