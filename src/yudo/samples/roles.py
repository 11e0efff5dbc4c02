"""Which column holds the values and which the counts, where the user has not said."""

from collections.abc import Collection

from yudo.errors import YudoError
from yudo.samples.labels import resembles_data
from yudo.samples.table import Column, Table
from yudo.samples.words import COUNT_HEADING, REMARK_HEADINGS, fold_name

_PROBE_ROWS = 1000


def choose_columns(
    table: Table, value: int | None, count: int | None, event: int | None, groups: Collection[int], has_words: bool
) -> tuple[int, int | None]:
    """The value column and the count column. `has_words` says that the values are outcomes such as yes and no."""
    named = [index for index in (value, count, event) if index is not None]
    if len(set(named)) < len(named):
        twice = table.columns[max(named, key=named.count)]
        raise YudoError(f"{table.name}: `value`, `count` and `event` need a column each, but two name {twice.title}.")
    free = [
        index
        for index, column in enumerate(table.columns)
        if index not in (*named, *groups) and (column.heading or not column.is_text or any(column.cells))
    ]
    if count is None and len(free) + (value is not None) > 1:
        count = _hinted_count(table, free, value)
        free = [index for index in free if index != count]
    if value is not None:
        return value, count
    # Words may label the classes of a table, unless its counts are known or they are headed as remarks.
    if len(free) > 1 and not has_words:
        words = [index for index in free if not _has_numbers(table.columns[index])]
        if count is None and event is None:
            words = [index for index in words if fold_name(table.columns[index].heading) in REMARK_HEADINGS]
        free = [index for index in free if index not in words] or free
    if len(free) == 1:
        return free[0], count
    if not free:
        raise YudoError(f"{table.name} has no column left for the values. Name it with the `value` option.")
    raise YudoError(_ask_for_columns(table, [table.columns[index] for index in free], count is not None))


def _hinted_count(table: Table, free: list[int], value: int | None) -> int | None:
    hinted = [index for index in free if COUNT_HEADING.fullmatch(fold_name(table.columns[index].heading))]
    if not hinted:
        return None
    # Among many columns, and beside values that repeat, "count" may be just another measurement.
    is_doubtful = value is not None and len(free) > 1 and _repeats(table.columns[value])
    if len(hinted) > 1 or is_doubtful:
        titles = " or ".join(table.columns[index].title for index in hinted)
        raise YudoError(
            f"{table.name}: {titles} may say how often each value was seen. "
            "If so, name the column with the `count` option; if not, give it another heading."
        )
    return hinted[0]


def _repeats(column: Column) -> bool:
    return len(column.distinct()[0]) < len(column.cells)


def _has_numbers(column: Column) -> bool:
    return not column.is_text or any(map(resembles_data, column.cells[:_PROBE_ROWS]))


def _ask_for_columns(table: Table, candidates: list[Column], has_count: bool) -> str:
    titles = ", ".join(column.title for column in candidates[:12]) + (", ..." if len(candidates) > 12 else "")
    message = f"{table.name}: which column holds the values ({titles})? Name it with the `value` option."
    if not has_count:
        message += " If this is a frequency table, name the column of counts with the `count` option."
    if table.separator == "," and len(candidates) == 2 and not any(column.heading for column in candidates):
        message += " If each line is one number with a comma in it, give the decimal mark with the `decimal` option."
    return message
