"""What a study shows, in sentences. A difference is stated only if Monte Carlo error cannot explain it."""

import itertools
import math
from collections.abc import Iterator

from yudo.publishing.handouts.parts import Fields, bullets, listed, paragraph
from yudo.publishing.results import context, label
from yudo.publishing.text import Markdown, exactly, plain, simulated
from yudo.worked.study import Layout, Row, declared, grouped, is_finite, quantity_of, series_of, swept_value

# In Monte Carlo standard errors. A study makes many comparisons, so the usual 2 would find too much.
_CLEAR = 3.5
_MOST_CROSSINGS = 4


def case_in_words(layout: Layout, row: Row, parts: tuple[str, ...] = ("population", "swept", "n")) -> Markdown:
    return plain(", ".join(layout.case_of(row, parts)))


def _at(layout: Layout, row: Row, figure: str) -> Markdown:
    case = case_in_words(layout, row)
    return label("finding_at", figure=figure, case=case) if case else Markdown(figure)


def _side(holder: Row, name: str, of: float) -> int:
    """+1 if the figure is clearly above `of`, −1 if it is clearly below, and otherwise 0."""
    value, error = holder[name], holder["mcse"][name]
    # A figure has no error where theory gives it: an efficiency of 0 or ∞ beside an infinite MSE.
    if abs(value - of) <= _CLEAR * (error or 0):
        return 0
    return 1 if value > of else -1


def is_own(estimator: str) -> bool:
    return f"estimator_{estimator.partition('(')[0]}" not in context().labels


def _rests_on_a_guess(row: Row) -> bool:
    """Where another estimator's MSE is infinite, that of an instructor's own may well be too."""
    return row["efficiency"] in (0, math.inf) and (is_own(row["estimator"]) or is_own(row["reference"]))


def findings(layout: Layout, study: Fields) -> Markdown:
    rivals = [row for row in layout.rows if row["reference"] not in (None, row["estimator"])]
    rivals = [row for row in rivals if row["efficiency"] is not None and not _rests_on_a_guess(row)]
    pairs = grouped(rivals, lambda row: (series_of(row), quantity_of(row)))
    items: list[str] = [paragraph(_efficiency(layout, rows), *_crossings(layout, rows)) for rows in pairs]
    infinite = dict.fromkeys(layout.name_of(row) for row in layout.rows if row["variance"] == math.inf)
    if infinite:
        items.append(label("finding_infinite", estimators=listed(infinite)))
    items += [*_bias(layout), *_coverage(layout, study)]
    if any(row["no_estimate"] for row in layout.rows):
        items.append(label("finding_no_estimate"))
    return bullets(items or [label("finding_nothing")])


def _efficiency(layout: Layout, rows: list[Row]) -> Markdown:
    least, most = (pick(rows, key=lambda row: row["efficiency"]) for pick in (min, max))
    low, high = (
        _at(layout, row, simulated(row["efficiency"], row["mcse"]["efficiency"], False)) for row in (least, most)
    )
    sides = {_side(row, "efficiency", 1) for row in rows}
    names = {"estimator": plain(layout.name_of(least)), "reference": plain(least["reference"])}
    left_out = len(rows) < sum(series_of(row) == series_of(least) for row in layout.rows)
    partly = label("finding_partly") if left_out else None
    if sides == {0}:
        return paragraph(label("finding_alike", **names), partly)
    verdict = "depends" if {1, -1} <= sides else ("better" if 1 in sides else "worse") + "_at_times" * (0 in sides)
    return paragraph(
        label(f"finding_{verdict}", **names),
        label("finding_efficiency" if least is most else "finding_efficiencies", low=low, high=high),
        partly,
    )


def _crossings(layout: Layout, rows: list[Row]) -> Iterator[str]:
    """Between which values of a swept parameter the better estimator changes."""
    clear = [row for row in rows if row["swept"] and _side(row, "efficiency", 1)]
    crossings = [
        (before, after)
        for sweep in grouped(clear, lambda row: (declared(row), row["n"]))
        for before, after in itertools.pairwise(sorted(sweep, key=lambda row: swept_value(row) or 0))
        if _side(before, "efficiency", 1) != _side(after, "efficiency", 1)
    ]
    for before, after in crossings if len(crossings) <= _MOST_CROSSINGS else []:
        case = case_in_words(layout, before, ("population", "n"))
        ends = {"low": exactly(before["swept"][1]), "high": exactly(after["swept"][1])}
        yield label("finding_crossing_in" if case else "finding_crossing", case=case, name=before["swept"][0], **ends)


def _bias(layout: Layout) -> Iterator[str]:
    judged = [row for row in layout.rows if is_finite(row["bias"]) and row["mcse"]["bias"] is not None]
    # A search leaves an error in its last digits, which is no bias.
    biased = [row for row in judged if _side(row, "bias", 0) and abs(row["bias"]) > 1e-12 * abs(row["truth"])]
    for rows in grouped(biased, series_of):
        worst = max(rows, key=lambda row: abs(row["bias"]))
        figure = _at(layout, worst, simulated(worst["bias"], worst["mcse"]["bias"], False))
        yield label("finding_bias", estimator=plain(layout.name_of(worst)), bias=figure)
    if judged and not biased:
        yield label("finding_no_bias")


def _coverage(layout: Layout, study: Fields) -> Iterator[str]:
    level = exactly(100 * study["level"])
    for method in study["intervals"]:
        rows = [row for row in layout.rows if is_finite(row["intervals"].get(method, {}).get("coverage"))]
        short = [row for row in rows if _side(row["intervals"][method], "coverage", study["level"]) < 0]
        name = label(f"interval_{method}")
        if short:
            worst = min(short, key=lambda row: row["intervals"][method]["coverage"])
            found = worst["intervals"][method]
            figure = _at(layout, worst, simulated(found["coverage"], found["mcse"]["coverage"], False))
            yield label("finding_short", method=name, level=level, target=plain(worst["target"]), coverage=figure)
        elif rows:
            yield label("finding_covers", method=name, level=level)
