"""`yudo build`, and the lock that keeps two builds out of one folder."""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

from yudo.errors import YudoError

# Set for a Snakemake whose parent holds the lock, and will say what to open.
STARTED_BY_YUDO = "YUDO_BUILD"


def take_lock() -> int:
    """The system releases this lock when its holder dies, which Snakemake's own lock files cannot know."""
    Path(".snakemake").mkdir(exist_ok=True)
    lock = os.open(".snakemake/yudo.lock", os.O_CREAT | os.O_RDWR)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise YudoError("Another build is running in this folder. Wait for it to end, then try again.") from None
    return lock


def build() -> int:
    if not Path("Snakefile").is_file():
        raise YudoError("There is no Snakefile here. Build from the course's own folder, or start one with `yudo new`.")
    lock = take_lock()
    shutil.rmtree(".snakemake/locks", ignore_errors=True)
    command = [sys.executable, "-m", "snakemake", "--cores", "4", "--rerun-incomplete"]
    status = subprocess.call(command, env=os.environ | {STARTED_BY_YUDO: "1"}, pass_fds=[lock])
    if status == 0:
        print(what_to_open())
    return status


def what_to_open() -> str:
    return (
        "\nThe course is up to date. Open results/site/index.html\n"
        "The edition with solutions, which is not for publishing, is results/instructor/index.html"
    )
