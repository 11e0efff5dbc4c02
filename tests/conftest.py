import fcntl

import pytest
from courses import Course


@pytest.fixture(scope="session")
def built_once(tmp_path_factory, worker_id):
    """Gives the course of this name, which the first test process to ask for it builds."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared if worker_id == "master" else shared.parent

    def once(name, build):
        course = Course(shared / name)
        with (shared / f"{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not course.root.exists():
                build(course)
        return course

    return once


@pytest.fixture(scope="session")
def shipped(built_once):
    """The whole course. Tests only read it."""
    course = built_once("shipped", lambda course: Course.copied(course.root).build())
    assert (course.root / "results/site/index.html").exists(), "The shipped course did not build."
    return course
