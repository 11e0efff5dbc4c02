import fcntl
import json
import os

import pytest
from courses import Course
from pipeline.tiny import copy_of, tiny_course, yudo_build


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """The tiny course and its exports, built once for all test processes. Tests only read it.

    Its folder has Japanese and a space in its name, and the machine has a kernelspec for a Python that is gone.
    """
    shared = tmp_path_factory.getbasetemp()
    shared = shared if worker_id == "master" else shared.parent
    course = Course(shared / "統計 講義")
    with (shared / "tiny.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not course.root.exists():
            kernel = {"argv": ["/gone/python", "-m", "ipykernel"], "display_name": "Old", "language": "python"}
            Course(shared).write("jupyter/kernels/python3/kernel.json", json.dumps(kernel))
            environment = os.environ | {"JUPYTER_PATH": str(shared / "jupyter")}
            course.write("terminal.txt", yudo_build(tiny_course(course.root), "zip", "slides", env=environment))
    assert (course.root / "terminal.txt").exists(), "The tiny course did not build."
    return course


@pytest.fixture
def course(built, tmp_path):
    """A copy of it to edit."""
    return copy_of(built, tmp_path / "course")
