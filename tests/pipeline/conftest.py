import json
import os

import pytest
from courses import Course
from pipeline.tiny import copy_of, tiny_course, yudo_build


@pytest.fixture(scope="session")
def built(built_once):
    """The tiny course and its exports, built once for all test processes. Tests only read it.

    Its folder has Japanese and a space in its name, and the machine has a kernelspec for a Python that is gone.
    """

    def build(course):
        kernel = {"argv": ["/gone/python", "-m", "ipykernel"], "display_name": "Old", "language": "python"}
        Course(course.root.parent).write("jupyter/kernels/python3/kernel.json", json.dumps(kernel))
        environment = os.environ | {"JUPYTER_PATH": str(course.root.parent / "jupyter")}
        course.write("terminal.txt", yudo_build(tiny_course(course.root), "zip", "slides", env=environment))

    course = built_once("統計 講義", build)
    assert (course.root / "terminal.txt").exists(), "The tiny course did not build."
    return course


@pytest.fixture
def course(built, tmp_path):
    """A copy of it to edit."""
    return copy_of(built, tmp_path / "course")
