"""Why a sample has no estimate, in words."""

import numpy as np

from yudo.errors import YudoError
from yudo.families import Family
from yudo.families.domains import REAL
from yudo.families.family import Fixed
from yudo.inference.batch import Batch
from yudo.inference.likelihood import columns, log_likelihood
from yudo.inference.maximise import Estimates, Status, free_columns
from yudo.inference.starts import usual_start
from yudo.samples.sample import Sample


class NoEstimate(YudoError):
    """`cause` and `drift` let a handout say the same thing in its own language."""

    def __init__(self, message: str, cause: str, drift: str = "") -> None:
        super().__init__(message)
        self.cause, self.drift = cause, drift


@np.errstate(all="ignore")
def why_no_estimate(sample: Sample, family: Family, fixed: Fixed, batch: Batch, estimates: Estimates) -> NoEstimate:
    where, status = f"{sample.source.name}: ", estimates.status[0]
    none = f"{where}the {family.name} likelihood has no maximum"
    free = [name for name in family.names if name not in fixed]
    height = log_likelihood(family, batch, columns(estimates.parameters))[0]
    if batch.plain and not family.discrete and np.ptp(batch.x) == 0 and status == Status.NO_MAXIMUM:
        why = "there is only one value" if sample.n == 1 else "all values are equal"
        return NoEstimate(f"{none}, because {why}: it grows without limit as the spread shrinks.", "equal")
    if fixed and (estimates.found[0] or (status == Status.FAILED and np.isneginf(height))):
        return NoEstimate(f"{where}these data are impossible with the fixed {', '.join(fixed)}.", "impossible")
    if status == Status.NOT_IDENTIFIED:
        return NoEstimate(
            f"{where}the {family.name} likelihood has no single maximum: many values of {' and '.join(free)} fit "
            "these data equally well, and cannot be told apart. Fix a parameter, or choose a simpler family.",
            "unidentified",
        )
    if status == Status.FAILED:
        return NoEstimate(
            f"{where}the search for a maximum of the {family.name} likelihood did not converge.", "failed"
        )
    if family.heavy_tailed and "scale" in free and batch.x.size:
        shrunk = estimates.parameters[0, -1] < 1e-2 * usual_start(family, batch, fixed, 1)[0, -1]
        if shrunk:
            return NoEstimate(
                f"{where}the {family.name} likelihood has no regular maximum: it only rises to a spike where the scale "
                "tends to 0 on a data value. Fix a parameter, or choose a family with lighter tails.",
                "spike",
            )
    drift = _drift(family, fixed, batch, estimates)
    ending = f" as {drift}" if drift else " towards the edge of the parameters' range"
    hint = " No observation is bounded on both sides." if not batch.x.size and _all_open(batch) else ""
    return NoEstimate(f"{none}: it keeps rising{ending}.{hint}", "endless", drift)


def _all_open(batch: Batch) -> bool:
    return bool(np.all(np.isinf(batch.low) | np.isinf(batch.high)))


def _drift(family: Family, fixed: Fixed, batch: Batch, estimates: Estimates) -> str:
    """Such as "rate → 0"."""
    start, end = usual_start(family, batch, fixed, 1), estimates.parameters
    moves = []
    for column in free_columns(family, fixed):
        name, domain = family.names[column], family.domains[family.names[column]]
        move = float(domain.stretch(end[0, column]) - domain.stretch(start[0, column]))
        move /= family.unit(*columns(start))[0, 0] if domain is REAL else 1
        if abs(move) > (4 if domain is REAL else 1.2):
            limit = f"{domain.high if move > 0 else domain.low:g}".replace("inf", "∞").replace("-", "−")
            moves.append(f"{name} → {limit}")
    return ", ".join(moves)
