"""What each explorer takes from its lesson. None means that these data leave it nothing to show."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from yudo.publishing.results import Record

type Values = dict[str, Any]

# The browser adds up the probability of every count in the table, each time that the reader moves.
_LARGEST_COUNT = 20_000


def _part(record: Record, *names: str) -> Values:
    return {name: record[name] for name in names}


def _curve(heights: Iterable[float]) -> list[float]:
    """With no more digits than a screen can show."""
    return [float(f"{height:.4g}") for height in heights]


def _thinned(surface: Record) -> Values:
    """Every other row and column, so that it is quick to draw."""
    return {"x": surface.x[::2], "y": surface.y[::2], "drop": [_curve(row[::2]) for row in surface.drop[::2]]}


def _bulbs(lesson: Record) -> Values:
    return _part(lesson, "n", "defective")


def _two_points(lesson: Record) -> Values | None:
    if not lesson["values"]:
        return None
    return {"values": lesson["values"], "mean": lesson.known.trial, "sd": lesson.known.sd}


def _surface(lesson: Record) -> Values | None:
    return _part(lesson.free, "mean", "sd", "loglik", "wide") if lesson.free else None


def _information(lesson: Record) -> Values:
    sizes = [
        _part(each, "n", "information", "se", "profile", "wald")
        | {"means": [round(mean, 5) for mean in each.means]}
        | {name: _curve(each[name]) for name in ("relative", "quadratic")}
        for each in lesson.explored
    ]
    return {"mean": lesson.mean, "n": lesson.sharpening[0].n, "widest": lesson.sharpening[0].means[-1], "sizes": sizes}


def _outliers(lesson: Record) -> Values:
    def short(each: Record) -> Values:
        return dict(each) | {name: _curve(each[name]) for name in ("mean", "median")}

    sizes = [{"n": size.n, "x": _curve(size.x), "shares": list(map(short, size.shares))} for size in lesson.sizes]
    return {"n": lesson.n, "sizes": sizes}


def _caries(lesson: Record) -> Values | None:
    if not (lesson.interior and lesson.table) or max(lesson.table.low) > _LARGEST_COUNT:
        return None
    return _part(lesson, "n", "table", "classes", "moments") | {
        "best": lesson.nbinom.estimate,
        "loglik": lesson.nbinom.loglik,
        "surface": lesson.interior.surface,
    }


def _optimisers(lesson: Record) -> Values | None:
    if not (search := lesson.search):
        return None

    def steps(run: Record) -> list[Values]:
        # A method may spend more evaluations after its last step, to learn that it has finished.
        spent = [*run.spent[:-1], run.evaluations]
        return [
            {"at": at, "size": math.exp(at[0]), "p": (1 + math.tanh(at[1] / 2)) / 2, "spent": cost, "shortfall": gap}
            for at, cost, gap in zip(run.path, spent, run.shortfalls, strict=True)
        ]

    runs = {name: steps(run) for name, run in search.runs.items()}
    return _part(search, "best", "grid_side") | {"runs": runs, "surface": _thinned(search.surface)}


# By name: the lesson that it reads, and what it takes.
EXPLORERS: dict[str, tuple[str, Callable[[Record], Values | None]]] = {
    "bulbs": ("bulbs", _bulbs),
    "two_points": ("two_points", _two_points),
    "surface": ("two_points", _surface),
    "information": ("curvature", _information),
    "outliers": ("contamination", _outliers),
    "caries": ("caries", _caries),
    "optimisers": ("caries_search", _optimisers),
}
