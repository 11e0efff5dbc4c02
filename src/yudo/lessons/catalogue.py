"""The lessons, and the data that each rests on."""

import importlib
from typing import Any

# The defaults of `lessons:` in the config.
DATA_SETS: dict[str, dict[str, Any]] = {
    "bulbs": {"data": "data/bulbs.csv"},
    "two_points": {"data": "data/two_points.csv"},
    "stopping": {"data": "data/stopping_distance.csv"},
    "caries": {"data": "data/caries.csv", "count": "children"},
    "newcomb": {"data": "data/newcomb_light.csv"},
    "five_peaks": {"data": "data/five_peaks.csv"},
}

# A lesson with no data set rests on the seed alone.
LESSONS: dict[str, str | None] = {
    **{name: name for name in DATA_SETS},
    "caries_search": "caries",
    "caries_intervals": "caries",
    **dict.fromkeys(
        ("small_samples", "curvature", "criteria", "mean_median", "contamination", "tie", "pitfalls", "coverage")
    ),
}


def compute_lesson(name: str, settings: dict[str, Any]) -> dict[str, Any]:
    return importlib.import_module(f"yudo.lessons.{name}").compute(**settings)
