"""One sheet of an .xlsx workbook -> Grid."""

import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from itertools import repeat
from pathlib import Path
from typing import Any

from yudo.errors import YudoError, did_you_mean
from yudo.samples.grid import Grid, Stored, check_bytes, check_cells, make_grid
from yudo.samples.table import as_cell
from yudo.samples.words import fold_name

_FORMULA_TAG = re.compile(rb"<(\w+:)?f[ >/]")
_COLUMN_SUMMARY = re.compile(
    r"=(?:ROUND\()?(?:_xlfn\.)?(?:SUM|AVERAGE|MEDIAN|MIN|MAX|COUNTA?|STDEV|VAR|SUBTOTAL)[.SP]*"
    r"\((?:\d+,)?\$?([A-Z]+)\$?\d+:\$?\1\$?\d+\)"
)


def read_workbook(path: Path, sheet: str | int | None) -> Grid:
    try:
        with warnings.catch_warnings():
            # openpyxl warns of the styles and extensions that it would lose on saving.
            warnings.simplefilter("ignore", UserWarning)
            return _read(path, sheet)
    except YudoError:
        raise
    except (zipfile.BadZipFile, zlib.error, LookupError, SyntaxError, TypeError, ValueError, OSError) as error:
        raise YudoError(
            f"{path} is not a readable .xlsx workbook ({error}). Save it again as .xlsx, with no password, or as CSV."
        ) from None


def _read(path: Path, sheet: str | int | None) -> Grid:
    from openpyxl import load_workbook

    with zipfile.ZipFile(path) as archive:
        check_bytes(f"{path}, unzipped,", sum(part.file_size for part in archive.infolist()))
        sheets = (part for part in archive.namelist() if "worksheets/" in part)
        has_formulas = any(_FORMULA_TAG.search(archive.read(part)) for part in sheets)
    with closing(load_workbook(path, read_only=True, data_only=True)) as book:
        chosen = _choose_sheet(path, book.worksheets, sheet)
        name = f"{path}, sheet '{chosen.title}'" if len(book.worksheets) > 1 else str(path)
        if not has_formulas:
            return _read_sheet(name, _rows(chosen), repeat(()))
        # openpyxl shows either the values or the formulas, so it takes a second reading to see both.
        with closing(load_workbook(path, read_only=True)) as formulas:
            return _read_sheet(name, _rows(chosen), _rows(formulas[chosen.title]))


def _rows(sheet: Any) -> Iterator[tuple[Any, ...]]:
    # Some programs record a wrong size, which would cut the table short.
    sheet.reset_dimensions()
    return sheet.iter_rows()


def _choose_sheet(path: Path, sheets: list[Any], wanted: str | int | None) -> Any:
    if wanted is None:
        visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
        filled = [sheet for sheet in visible if any(cell.value is not None for row in _rows(sheet) for cell in row)]
        if len(filled) > 1:
            titles = ", ".join(f"'{sheet.title}'" for sheet in filled)
            raise YudoError(f"{path} has several filled sheets: {titles}. Pick one with the `sheet` option.")
        return (filled or sheets)[0]
    key = fold_name(str(wanted))
    for sheet in sheets:
        if fold_name(sheet.title) == key:
            return sheet
    if key.isdecimal() and 1 <= int(key) <= len(sheets):
        return sheets[int(key) - 1]
    raise YudoError(f"{path} has no sheet '{wanted}'. {did_you_mean(str(wanted), [sheet.title for sheet in sheets])}")


def _read_sheet(name: str, rows: Iterator[tuple[Any, ...]], formula_rows: Iterator[tuple[Any, ...]]) -> Grid:
    cells: list[str] = []
    widths, lines, seen = [], [], 0
    for line, (row, formula_row) in enumerate(zip(rows, formula_rows, strict=False), start=1):
        seen += len(row)
        check_cells(name, seen)
        texts = [as_cell(cell.value) for cell in row]
        formulas = [cell for cell in formula_row if cell.data_type == "f"]
        for formula in formulas:
            cached = row[formula.column - 1]
            # A formula whose result is empty text has the type "str".
            if cached.value is None and cached.data_type != "str":
                raise YudoError(
                    f"{name}, line {line}: the formula in {formula.coordinate} has no stored result. "
                    "Open the workbook in a spreadsheet program and save it."
                )
        if any(map(_sums_up_its_column, formulas)) and all(isinstance(text, Stored) for text in texts if text):
            continue  # A total or mean with no label beside it would pass for an observation.
        while texts and not texts[-1]:
            texts.pop()
        if texts:
            cells += texts
            widths.append(len(texts))
            lines.append(line)
    return make_grid(name, cells, widths, lines, separator=None)


def _sums_up_its_column(formula: Any) -> bool:
    match = _COLUMN_SUMMARY.match(str(formula.value))
    return match is not None and match[1] == formula.column_letter
