"""One way of timing for yudo and its peers: the fastest of several runs."""

import math
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

# A peer that takes longer is stopped and counted as taking this long, which can only flatter it.
PATIENCE = 4


class _TooSlow(BaseException):
    pass


def fastest(work: Callable[[], object], seconds: float = 0.6, least: int = 3, patience: float = 0) -> float:
    def give_up(*_: object) -> None:
        raise _TooSlow

    signal.signal(signal.SIGALRM, give_up)
    times: list[float] = []
    while sum(times) < seconds or (len(times) < least and not (patience and sum(times) > 3)):
        began = time.perf_counter()
        try:
            signal.setitimer(signal.ITIMER_REAL, patience)
            work()
        except _TooSlow:
            return min([*times, patience])
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
        times.append(time.perf_counter() - began)
    return min(times)


def in_r(*expressions: str, setup: str = "") -> list[float]:
    """The same, in one R process, without its start-up. An expression that fails takes for ever."""
    if not shutil.which("Rscript"):
        sys.exit("Rscript is not on the PATH. docs/benchmarks.md says how to get it.")
    calls = "\n".join(f"cat(fastest(function() {{{expression}}}, {PATIENCE}), '\\n')" for expression in expressions)
    program = f"{Path(__file__).with_name('peers.R').read_text()}\n{setup}\n{calls}"
    done = subprocess.run(["Rscript", "-"], input=program, capture_output=True, text=True, check=True)
    return [float(line) for line in done.stdout.split()]


def command(*words: object, folder: Path | None = None) -> Callable[[], object]:
    def run() -> None:
        done = subprocess.run(list(map(str, words)), cwd=folder, capture_output=True, text=True, check=False)
        if done.returncode:
            sys.exit(done.stdout + done.stderr)

    return run


def shown(seconds: float) -> str:
    if math.isinf(seconds):
        return "fails"
    unit, size = next((unit, size) for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 0)) if seconds >= size)
    return f"{'> ' if seconds == PATIENCE else ''}{seconds / (size or 1e-6):.3g} {unit}"


def heading(*titles: str) -> None:
    print(f"\n| {' | '.join(titles)} |\n|---|{'--:|' * (len(titles) - 1)}")


def row(cells: Sequence[object], met: bool = True) -> None:
    print(f"| {' | '.join(map(str, cells))}{'' if met else ' **missed**'} |", flush=True)
