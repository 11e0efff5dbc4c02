import fcntl

import pytest
from courses import Course


@pytest.fixture(scope="session")
def shipped(tmp_path_factory, worker_id):
    """The whole course, built once for all test processes. Tests only read it."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared if worker_id == "master" else shared.parent
    course = Course(shared / "shipped")
    with (shared / "shipped.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not course.root.exists():
            Course.copied(course.root).build()
    assert (course.root / "results/site/index.html").exists(), "The shipped course did not build."
    return course
