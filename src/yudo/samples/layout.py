"""Grid -> Table: which rows are titles, headings, units and notes, and which way the table runs."""

from collections import Counter
from collections.abc import Collection, Sequence
from enum import IntEnum

import numpy as np

from yudo.errors import YudoError
from yudo.samples.grid import Cells, Grid, Integers, Mask
from yudo.samples.labels import resembles_data
from yudo.samples.table import Column, Table, as_word
from yudo.samples.words import COUNT_HEADING, MISSING, NOTE, OPPOSITES, UNIT, UNREADABLE_VALUE, fold, fold_name

_PROBE_ROWS = 100


class Kind(IntEnum):
    EMPTY = 0
    MISSING = 1
    WORD = 2
    DATUM = 3


def find_table(grid: Grid, names: Sequence[str], success: Collection[str]) -> Table:
    """`names` are the folded names of the columns asked for, and `success` the spellings of that outcome."""
    if not len(grid.cells):
        raise YudoError(f"{grid.name} is empty. Put the values in a column, one to a line.")
    end = _end_of_rows(grid)
    top = grid.cells[: min(end, _PROBE_ROWS)]
    kinds = _kinds(top, success)
    # A small number is a position; a large one, such as 2024, can only be a heading.
    headings = {name for name in names if not (name.isdecimal() and int(name) <= top.shape[1])}
    if across := _across(grid, kinds, headings):
        return across
    header, start = _find_header(top, kinds, headings)
    if start >= end:
        raise YudoError(f"{grid.name} has no data below line {grid.lines[end - 1]}. Put the values under the heading.")
    _refuse_long_rows(grid, header, start, end)
    body, lines = grid.cells[start:end], grid.lines[start:end]
    columns = [
        Column("" if header is None else str(top[header, index]), index + 1, cells, lines, f"{grid.name}, line")
        for index, cells in enumerate(body.T)
    ]
    while len(columns) > 1 and not columns[-1].heading and not any(columns[-1].cells):
        columns.pop()
    return Table(grid.name, columns, grid.separator)


def _end_of_rows(grid: Grid) -> int:
    """Where the notes under the table begin."""
    end = len(grid.cells)
    while end > 1:
        cells = [fold(cell) for cell in grid.cells[end - 1] if cell]
        if not NOTE.match(cells[0]) or (":" not in cells[0] and any(map(resembles_data, cells))):
            break
        end -= 1
    return end


def _kinds(top: Cells, success: Collection[str]) -> Integers:
    outcomes = set(success).union(*(pair for pair in OPPOSITES if not pair.isdisjoint(success)))

    def kind(cell: str) -> Kind:
        if as_word(cell) in outcomes or resembles_data(cell):
            return Kind.DATUM
        return Kind.EMPTY if not cell else Kind.MISSING if fold(cell) in MISSING else Kind.WORD

    kind_of = {cell: kind(cell) for cell in set(top.flat)}
    kinds = np.array([[kind_of[cell] for cell in row] for row in top], dtype=np.int64)
    # Among outcomes, or in a file of words alone, a word that recurs is no heading.
    if success or not (kinds == Kind.DATUM).any():
        for cells, column_kinds in zip(top.T, kinds.T, strict=True):
            seen = Counter(map(fold, cells))
            column_kinds[(column_kinds == Kind.WORD) & np.array([seen[fold(cell)] > 1 for cell in cells])] = Kind.DATUM
    return kinds


def _across(grid: Grid, kinds: Integers, headings: set[str]) -> Table | None:
    """The table with its rows as columns, if it was typed across."""
    rows = np.flatnonzero((kinds != Kind.EMPTY).sum(axis=1) > 1)
    if not len(rows) or len(grid.cells) > _PROBE_ROWS:
        return None
    used = np.flatnonzero((kinds[rows] != Kind.EMPTY).any(axis=0))
    cells, block = grid.cells[np.ix_(rows, used)], kinds[np.ix_(rows, used)]
    is_data = (block[:, 1:] == Kind.DATUM).sum(axis=1) >= 2
    if not is_data.any() or (np.delete(kinds, rows, axis=0)[rows[0] :] == Kind.DATUM).any():
        return None
    if headings & set(map(fold_name, cells[0, 1:])):
        return None
    stubs = [fold_name(cell) for cell in cells[is_data, 0]]
    has_stubs = not (block[:, 0] == Kind.DATUM).any()
    if has_stubs:
        named = any(stub in headings or COUNT_HEADING.fullmatch(stub) for stub in stubs)
        runs_across = named or (is_data[0] and len(used) > len(rows) + 2)
    else:
        runs_across = is_data.all() and len(rows) <= 2 and len(used) > 2 * len(rows)
    if not runs_across:
        return None
    values = cells[:, int(has_stubs) :]
    values = values[:, (values != "").any(axis=0)]
    columns = [
        Column(
            heading=str(cells[index, 0]) if has_stubs else "",
            position=index + 1,
            cells=values[index],
            lines=np.full(values.shape[1], grid.lines[row]),
            origin=f"{grid.name}, line",
        )
        for index, row in enumerate(rows)
    ]
    return Table(grid.name, columns, grid.separator)


def _find_header(top: Cells, kinds: Integers, headings: set[str]) -> tuple[int | None, int]:
    """The row of headings, if there is one, and the first row of data."""
    lower = kinds[len(kinds) // 2 :]
    is_data_column = (lower == Kind.DATUM).sum(axis=0) >= np.maximum((lower == Kind.WORD).sum(axis=0), 1)
    if not is_data_column.any():
        is_data_column = (kinds == Kind.DATUM).any(axis=0)
    header = _named_header(top, kinds, headings)
    if header is None:
        header = _likely_header(top, kinds, is_data_column)
    if header is None:
        return None, int(np.isin(kinds[:, is_data_column], [Kind.DATUM, Kind.MISSING]).any(axis=1).argmax())
    has_units = header + 1 < len(top) and _is_units(top[header + 1]) and Kind.DATUM not in kinds[header + 1]
    return header, header + 1 + has_units


def _named_header(top: Cells, kinds: Integers, headings: set[str]) -> int | None:
    """The row that holds most of the names asked for. Of a title and a heading that agree, it is the heading."""
    found = [len(headings.intersection(map(fold_name, row))) for row in top]
    if not any(found):
        return None
    header = found.index(max(found))
    while found[header + 1 : header + 2] == [found[header]] and Kind.DATUM not in kinds[header + 1]:
        header += 1
    return header


def _likely_header(top: Cells, kinds: Integers, is_data_column: Mask) -> int | None:
    filled = (kinds != Kind.EMPTY).sum(axis=1)
    if not is_data_column.any():
        return int(filled.argmax())
    has_word = (kinds[:, is_data_column] == Kind.WORD).any(axis=1)
    has_datum = (kinds[:, is_data_column] == Kind.DATUM).any(axis=1)
    leftmost = (kinds != Kind.EMPTY).any(axis=0).argmax()
    is_title = (filled == 1) & (kinds[:, leftmost] != Kind.EMPTY) & (np.median(filled[len(filled) // 2 :]) > 1)
    is_data = has_datum & ~has_word & ~is_title
    first_data = int(is_data.argmax()) if is_data.any() else len(top)
    above = [row for row in range(first_data) if has_word[row] and not is_title[row]]
    candidates = [row for row in above if not has_datum[row] or _is_numbered(top[row])]
    while len(candidates) > 1 and candidates[-2] + 1 == candidates[-1]:
        row = top[candidates[-1]]
        is_unreadable = all(UNREADABLE_VALUE.fullmatch(fold(cell)) for cell in row[is_data_column])
        if not (_is_units(row) or (is_unreadable and not has_datum[candidates[-1]])):
            break
        candidates.pop()
    return candidates[-1] if candidates else None


def _is_numbered(row: Cells) -> bool:
    """Whether the row ends in headings such as 1, 2, 3 or 2023, 2024."""
    numbers = [int(cell) for cell in row if cell.isdecimal() and len(cell) <= 4]
    return len(numbers) > 1 and bool((np.diff(numbers) == 1).all())


def _is_units(row: Cells) -> bool:
    # In a lone column, a dash is a missing value.
    return all(UNIT.fullmatch(fold(cell)) for cell in row) and list(row) != ["-"]


def _refuse_long_rows(grid: Grid, header: int | None, start: int, end: int) -> None:
    """A separator inside a number or a label moves every later cell to the wrong column."""
    if grid.separator is None:
        return
    width = int(grid.widths[start:end].min() if header is None else grid.widths[header])
    if header is None and grid.separator != ",":
        return
    too_long = (grid.cells[start:end, width:] != "").any(axis=1)
    if too_long.any():
        row = start + int(too_long.argmax())
        raise YudoError(
            f"{grid.name}, line {grid.lines[row]} has {grid.widths[row]} cells, but "
            f"{'other lines have' if header is None else 'the heading row has'} {width}. Give every column a heading, "
            'and put quotation marks around a cell that contains the separator, as in "1,234".'
        )
