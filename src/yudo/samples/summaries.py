"""Rows that sum up a table (Total, Mean, 合計), and so are no observations."""

import re
import unicodedata
from collections.abc import Collection

import numpy as np

from yudo.samples.grid import Mask
from yudo.samples.table import Column, Table
from yudo.samples.words import DOUBTFUL_STATISTICS, STATISTICS, TOTALS

_SURE = "|".join(map(re.escape, sorted(TOTALS | STATISTICS, key=lambda word: (-len(word), word))))
_DOUBTFUL = "|".join(map(re.escape, sorted(DOUBTFUL_STATISTICS)))
# A cell such as "Total:", "Mean height", "平均身長" or "SD (cm)", in a column whose cells each follow a line break.
_SUMMARY = re.compile(
    r"\n(?![0-9])(?:class |overall |sample |クラス|全体の?)?"
    rf"(?:({_SURE}|合 計|平 均)(?:[ (:=].*)?|(合計|平均).+|({_DOUBTFUL}) ?(?:\(.*\))? ?[:=]?)(?=\n)"
)
_MEND = "Delete the row. If it is an observation, reword the cell, or list it in the `where` option."


def find_summaries(table: Table, value: int, groups: Collection[int]) -> tuple[Mask, Mask]:
    """The summary rows, and those of them that are totals. `groups` are columns whose words the user has chosen."""
    size = len(table.columns[0].cells)
    is_sure, is_doubtful, is_total = np.zeros((3, size), dtype=bool)
    found = {index: _summary_words(column) for index, column in enumerate(table.columns) if index not in groups}
    for index, rows_by_word in found.items():
        for word, rows in rows_by_word.items():
            # A word that recurs beside the values is a category: a rating of "average", the answer "N".
            if len(rows) > 1 and (index > value or word in DOUBTFUL_STATISTICS):
                rows.clear()
            among_words = index > value and word not in TOTALS and bool(table.columns[index].text(0))
            may_be_data = among_words or (word in DOUBTFUL_STATISTICS and index != value)
            (is_doubtful if may_be_data else is_sure)[rows] = True
            is_total[rows] |= word in TOTALS

    foot = size
    while foot and (is_sure[foot - 1] or is_doubtful[foot - 1]):
        foot -= 1
    in_foot = np.arange(size) >= foot
    is_summary = in_foot & np.logical_or.accumulate(is_sure & in_foot)
    # Official tables put the total first. In a lone column the word could only be a label for the next cell.
    is_summary[0] |= is_total[0] and len(table.columns) > 1
    unclear = (is_sure | in_foot) & ~is_summary
    for index, rows_by_word in found.items():
        here = np.zeros(size, dtype=bool)
        here[[row for rows in rows_by_word.values() for row in rows]] = True
        table.columns[index].refuse_any(unclear & here, f"looks like a summary among the data. {_MEND}")
    return is_summary, is_total & is_summary


def _summary_words(column: Column) -> dict[str, list[int]]:
    """The rows of each summary word, found in one search because a column can be millions of rows long."""
    if not column.is_text:
        return {}
    text = "\0".join(column.cells.tolist()).replace("\n", " ").replace("\0", "\n")
    text = f"\n{unicodedata.normalize('NFKC', text).casefold()}\n"
    rows_by_word: dict[str, list[int]] = {}
    row = position = 0
    for match in _SUMMARY.finditer(text):
        row += text.count("\n", position, match.start())
        position = match.start()
        word = match[1] or match[2] or match[3]
        word = word if word.isascii() else word.replace(" ", "")
        rows_by_word.setdefault(word, []).append(row)
    return rows_by_word
