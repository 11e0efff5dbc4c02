"""Reads a data file, and computes the lesson or the worked example that rests on it."""

from pathlib import Path
from typing import Any

from yudo import plain_json
from yudo.course.jobs import run_step
from yudo.files import write_whole
from yudo.lessons.catalogue import compute_lesson


def fit(settings: dict[str, Any], output: Path) -> None:
    if lesson := settings.pop("lesson"):
        result = compute_lesson(lesson, settings)
    else:
        from yudo.worked.example import work_example

        result = work_example(**settings)
    write_whole(output, plain_json.dumps(result))


run_step(fit)
