"""A job of the pipeline, named by the hash of everything that it depends on.

Its output carries that hash in its name. So an output that exists is up to date, and one that is missing must be made,
whatever the timestamps say and whether or not Snakemake's own records survived.
"""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from yudo.errors import YudoError
from yudo.files import file_hash, key_of, remove, write_whole

RESULTS = Path("results")
# Marks the cause of a failure in a log, so that the build can repeat it as its last word.
CAUSE = "yudo: "
OUTPUTS = {
    "fit": "fits/{}.json",
    "simulate": "simulations/{}.json",
    "shard": "shards/{}.npz",
    "merge": "studies/{}.json",
    "draw": "figures/{}",
    "execute": "notebooks/{}",
    "typeset": "typeset/{}.json",
    "publish": "site/.build-{}",
}


@dataclass(frozen=True)
class Job:
    step: str
    name: str
    settings: dict[str, Any]  # only this job's part of the config
    sources: dict[str, str]  # the instructor's files, with their hashes
    upstream: tuple["Job", ...]
    code: str  # the hash of the code and packages that this step uses

    @cached_property
    def description(self) -> dict[str, Any]:
        upstream = [job.output for job in self.upstream]
        return {
            "name": self.name,
            "settings": self.settings,
            "sources": self.sources,
            "upstream": upstream,
            "code": self.code,
        }

    @cached_property
    def id(self) -> str:
        return f"{self.name}-{key_of(self.description)}"

    @cached_property
    def output(self) -> str:
        return f"{RESULTS}/{OUTPUTS[self.step].format(self.id)}"

    @property
    def file(self) -> Path:
        return job_file(self.step, self.id)

    def write(self) -> None:
        if not self.file.exists():
            write_whole(self.file, json.dumps(self.description | {"output": self.output}, indent=1, ensure_ascii=False))


def job_file(step: str, job_id: str) -> Path:
    return RESULTS / "jobs" / step / f"{job_id}.json"


def read_job(file: Path) -> dict[str, Any]:
    return json.loads(file.read_text(encoding="utf-8"))


@contextmanager
def stating_cause() -> Iterator[None]:
    try:
        yield
    except YudoError as error:
        sys.exit(f"{CAUSE}{error}")
    except KeyboardInterrupt:
        sys.exit(130)


def run_step(step: Callable[[dict[str, Any], Path], None]) -> None:
    """What every script does with its one argument, the job's file. `step` takes the settings and the output's path."""
    job = read_job(Path(sys.argv[1]))
    with stating_cause():
        _check_sources(job["sources"])
        step(job["settings"], Path(job["output"]))
        try:
            _check_sources(job["sources"])
        except YudoError:
            # Not left to Snakemake, which may have been killed.
            remove(Path(job["output"]))
            raise


def _check_sources(sources: dict[str, str]) -> None:
    """An output made from a file that has changed since would be stored under the old file's hash."""
    for path, planned in sources.items():
        if not Path(path).is_file() or file_hash(path) != planned:
            raise YudoError(f"{path} changed during the build. Build again.")
