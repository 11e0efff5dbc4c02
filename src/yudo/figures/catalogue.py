"""Draws every figure of a result, from the one piece of code that serves all languages."""

import importlib
import json
from pathlib import Path

import numpy as np

from yudo.figures.style import Result, Words, use_house_style

_MODULES = {"examples": "example", "studies": "study"}


def draw_all(name: str, result: Result, labels: dict[str, Words], folder: Path) -> None:
    """Writes <language>/<figure>.svg, and names.json, which says which figures these data allow."""
    kind, _, short = name.partition("/")
    module = importlib.import_module(f"yudo.figures.{_MODULES.get(kind, f'lessons.{short}')}")
    figures = module.figures_of(result) if kind in _MODULES else {draw.__name__: draw for draw in module.FIGURES}
    use_house_style()
    drawn = {}
    for language, words in labels.items():
        (folder / language).mkdir(parents=True)
        for figure_name, draw in figures.items():
            with np.errstate(all="ignore"):
                figure = draw(result, words)
            drawn[figure_name] = figure is not None
            if figure is not None:
                figure.savefig(folder / language / f"{figure_name}.svg", metadata={"Date": None, "Creator": None})
    (folder / "names.json").write_text(json.dumps(drawn), encoding="utf-8")
