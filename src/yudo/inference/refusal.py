"""Why a sample has no estimate, in words."""

import numpy as np

from yudo.errors import YudoError
from yudo.families import Family
from yudo.families.domains import REAL
from yudo.families.family import Fixed
from yudo.inference.batch import Batch
from yudo.inference.likelihood import columns, log_likelihood
from yudo.inference.maximise import Estimates, Status, free_columns, highest_nearby, spikes
from yudo.inference.starts import usual_start
from yudo.samples.sample import Array, Sample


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
    impossible = np.isneginf(height) and (status == Status.FAILED or not family.regular)
    equal = batch.plain and not family.discrete and len(family.names) > 1 and np.ptp(batch.x) == 0
    if equal and status == Status.NO_MAXIMUM and (family.regular or set(fixed.values()) <= {batch.x[0, 0]}):
        why = "there is only one value" if sample.n == 1 else "all values are equal"
        return NoEstimate(f"{none}, because {why}: it grows without limit as the spread shrinks.", "equal")
    if fixed and (estimates.found[0] or impossible):
        return NoEstimate(f"{where}these data are impossible with the fixed {', '.join(fixed)}.", "impossible")
    start = usual_start(family, batch, fixed, 1)
    if status != Status.NOT_IDENTIFIED and spikes(family, batch, fixed, start, estimates.parameters)[0]:
        return NoEstimate(
            f"{where}the {family.name} likelihood has no regular maximum: it only rises to a spike where the scale "
            "tends to 0 on a data value. Fix a parameter, or choose a family with lighter tails.",
            "spike",
        )
    moves = _moves(family, fixed, start, estimates.parameters)
    # A climb that went nowhere, on ground that is level to one side, is on a ridge that has an end.
    if status == Status.NOT_IDENTIFIED or (status == Status.NO_MAXIMUM and not moves and family.regular):
        return NoEstimate(
            f"{where}the {family.name} likelihood has no single maximum: different values of {' and '.join(free)} fit "
            "these data equally well, and cannot be told apart. Fix a parameter, or choose a simpler family.",
            "unidentified",
        )
    if status == Status.FAILED:
        return NoEstimate(
            f"{where}the search for a maximum of the {family.name} likelihood did not converge.", "failed"
        )
    drift = _drift(family, fixed, batch, estimates.parameters, moves, height)
    ending = f" as {drift}" if drift else " towards the edge of the parameters' range"
    hint = " No observation is bounded on both sides." if not batch.x.size and _all_open(batch) else ""
    return NoEstimate(f"{none}: it keeps rising{ending}.{hint}", "endless", drift)


def _all_open(batch: Batch) -> bool:
    return bool(np.all(np.isinf(batch.low) | np.isinf(batch.high)))


def _moves(family: Family, fixed: Fixed, start: Array, end: Array) -> dict[int, float]:
    """How far each parameter went, for those that went a long way."""
    moves = {}
    for column in free_columns(family, fixed):
        domain = family.domains[family.names[column]]
        move = float(domain.stretch(end[0, column]) - domain.stretch(start[0, column]))
        if abs(move) > (3 * family.unit(*columns(start))[0, 0] if domain is REAL else 1):
            moves[column] = move
    return moves


def _drift(family: Family, fixed: Fixed, batch: Batch, end: Array, moves: dict[int, float], height: float) -> str:
    """Such as "rate → 0". A parameter that only went to its best value cannot go on without loss, and is left out."""
    drifts = []
    for column, move in moves.items():
        name, domain = family.names[column], family.domains[family.names[column]]
        further = domain.unstretch(domain.stretch(end[0, column]) + (move / 2 if domain is REAL else np.sign(move)))
        if not -np.inf < highest_nearby(family, batch, {**fixed, name: further}, end)[0][0] < height - 1e-3:
            limit = f"{domain.high if move > 0 else domain.low:g}".replace("inf", "∞").replace("-", "−")
            drifts.append(f"{name} → {limit}")
    return ", ".join(drifts)
