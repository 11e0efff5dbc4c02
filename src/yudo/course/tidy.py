"""What a build does as it ends: clear the cache of what the course no longer uses, or say what went wrong."""

import json
import sys
from pathlib import Path

from yudo.course.jobs import CAUSE, OUTPUTS, RESULTS
from yudo.course.plan import Plan
from yudo.files import remove


def remove_unused(plan: Plan) -> None:
    """Only once the site is current, so that a partial build keeps what the whole one will want."""
    if not all(map(Path.exists, map(Path, plan.markers))):
        return
    wanted = set()
    for step, jobs in plan.jobs.items():
        for job in jobs.values():
            wanted |= {Path(job.output), job.file, RESULTS / "logs" / step / f"{job.id}.log"}
            if step == "typeset" and Path(job.output).exists():
                wanted |= set(map(Path, json.loads(Path(job.output).read_text(encoding="utf-8"))["cached"]))
    above = {parent for path in wanted for parent in path.parents}
    folders = {pattern.partition("/")[0] for pattern in OUTPUTS.values()} - {"site"}
    waiting = [RESULTS / name for name in (*folders, "jobs", "logs", "pages")]
    while waiting:
        path = waiting.pop()
        if path in above and path.is_dir():
            waiting += path.iterdir()
        elif path not in wanted:
            remove(path)


def repeat_causes(since: float) -> None:
    """Snakemake's own report of a failed job is long, and scrolls the cause away."""
    causes = set()
    for log in (RESULTS / "logs").rglob("*.log"):
        if log.stat().st_mtime >= since - 1:
            _, found, cause = ("\n" + log.read_text(encoding="utf-8", errors="replace")).partition("\n" + CAUSE)
            causes |= {CAUSE + cause.strip()} if found else set()
    print("\nThe build failed. The last good site is untouched.", *sorted(causes), sep="\n", file=sys.stderr)
