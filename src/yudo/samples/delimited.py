"""CSV, TSV and plain text files -> Grid."""

import csv
import io
import re
from array import array
from collections.abc import Sequence
from pathlib import Path

from yudo.errors import YudoError
from yudo.samples.grid import Grid, check_cells, make_grid
from yudo.samples.labels import is_readable, resembles_data
from yudo.samples.words import fold_name

_PROBE_CHARACTERS = 20_000
# The unit separator: no line contains it, so every line is one cell.
_NO_SEPARATOR = "\x1f"
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)


def read_delimited(path: Path, names: Sequence[str], encoding: str | None, decimal: str | None) -> Grid:
    """`names` are the folded names of the columns that the user asked for."""
    name = str(path)
    text = _decode(name, path.read_bytes(), encoding).replace("\r\n", "\n").replace("\r", "\n")
    if declared := _DECLARED_SEPARATOR.match(text):
        separator, text = declared[1], text[declared.end() - 1 :]
    else:
        separator = _find_separator(text, names, decimal)
    if separator == " ":
        text = re.sub(r"[^\S\n]+", " ", text)
    check_cells(name, text.count("\n") + text.count(separator))
    if separator in text or '"' in text:
        return _split_fields(name, text, separator)
    cells = list(map(str.strip, text.split("\n")))
    return make_grid(name, cells, [1] * len(cells), array("q", range(1, len(cells) + 1)), separator)


def _decode(name: str, raw: bytes, encoding: str | None) -> str:
    mend = "Save it as CSV UTF-8, or name its encoding with the `encoding` option."
    if encoding is None:
        from charset_normalizer import from_bytes

        # No threshold: a table of signs and digits looks like noise to a test that was made for prose.
        matches = from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp932", "cp1252"], threshold=10)
        # They come best first, but that test also ranks the UTF-8 for ≥8 below its CP932 reading, 竕･8.
        match = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
        text = None if match is None else str(match)
    else:
        try:
            text = raw.decode(encoding)
        except LookupError:
            raise YudoError(f"The `encoding` '{encoding}' is unknown. Try utf-8, utf-16, cp932 or cp1252.") from None
        except UnicodeError as error:
            line = raw.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise YudoError(f"{name}, line {line}: this is not {encoding} text. {mend}") from None
    if text is None or "\0" in text:
        raise YudoError(f"{name} is not text in {encoding or 'UTF-8, UTF-16, CP932 or CP1252'}. {mend}")
    return text.removeprefix("\ufeff")


def _find_separator(text: str, names: Sequence[str], decimal: str | None) -> str:
    lines = [line for line in text[:_PROBE_CHARACTERS].split("\n") if line.strip()]
    # Titles and notes have punctuation of their own, so the lines that hold numbers decide.
    unquoted = [re.sub(r'"([^"]*)"', lambda cell: "0" if resembles_data(cell[1]) else "x", line) for line in lines]
    rows = list(filter(_holds_numbers, unquoted)) or unquoted
    for separator in "\t;":
        if 2 * sum(separator in row for row in rows) > len(rows):
            return separator
    if _commas_are_in_numbers(lines, names, decimal):
        return _NO_SEPARATOR
    if 2 * sum("，" in row and "," not in row for row in rows) > len(rows):
        return "，"
    return " " if _spaces_separate(lines, rows, names) else ","


def _holds_numbers(line: str) -> bool:
    return any(map(resembles_data, re.split(r"[\t;,，]", line))) or sum(map(is_readable, line.split())) > 1


def _spaces_separate(lines: list[str], rows: list[str], names: Sequence[str]) -> bool:
    """Whether lines such as `2 104` are two columns rather than one number with its thousands set apart."""
    spaced = [row for row in rows if "," not in row and sum(map(is_readable, row.split())) > 1]
    if 2 * len(spaced) <= len(rows):
        return False
    names_a_word = any(fold_name(word) in names for line in lines if " " in line.strip() for word in line.split())
    return not all(map(is_readable, spaced)) or names_a_word


def _commas_are_in_numbers(lines: list[str], names: Sequence[str], decimal: str | None) -> bool:
    """Whether lines such as `1,5` are one column of numbers rather than two columns."""
    lines = [line.strip().replace("，", ",") for line in lines]
    start = next((index for index, line in enumerate(lines) if resembles_data(line)), len(lines))
    heading, rows = lines[start - 1] if start else "", [line for line in lines[start:] if resembles_data(line)]
    if not any("," in row for row in rows) or not all(map(is_readable, rows)) or any('"' in line for line in rows):
        return False
    if fold_name(heading.strip('"')) in names:
        return True
    if "," in re.sub(r'"[^"]*"', "", heading):
        return decimal == "," and ", " in heading and not names
    if set(names) - {"1"}:
        return False
    return decimal is not None or any("," not in row or (heading and re.search(r",0\d", row)) for row in rows)


def _split_fields(name: str, text: str, separator: str) -> Grid:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    cells: list[str] = []
    # A quoted cell can span lines: a row starts on the line after the last one ended.
    widths, starts = array("q"), array("q", [1])
    try:
        for row in reader:
            cells += row
            widths.append(len(row))
            starts.append(reader.line_num + 1)
    except csv.Error as error:
        raise YudoError(
            f"{name}, line {starts[-1]}: the line cannot be split into cells ({error}). "
            'Look for a quotation mark (") that is not closed, or that has text after it.'
        ) from None
    return make_grid(name, list(map(str.strip, cells)), widths, starts[:-1], separator)
