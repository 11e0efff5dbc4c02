"""Computes a lesson that needs only the seed."""

from pathlib import Path
from typing import Any

from yudo import plain_json
from yudo.course.jobs import run_step
from yudo.files import write_whole
from yudo.lessons.catalogue import compute_lesson


def simulate(settings: dict[str, Any], output: Path) -> None:
    write_whole(output, plain_json.dumps(compute_lesson(settings.pop("lesson"), settings)))


run_step(simulate)
