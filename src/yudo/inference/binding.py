"""What a sample means to a family: which values are possible, and where each class begins and ends."""

import math
from dataclasses import replace

import numpy as np

from yudo.errors import YudoError
from yudo.families import Family
from yudo.families.family import Fixed
from yudo.inference.batch import Batch
from yudo.samples.sample import Array, Classes, Sample

# The beta-binomial's class probabilities are sums over all its values.
MOST_TRIALS_WITH_CLASSES = 100_000
# Floats hold every count up to the first, and the squares of measurements up to the second.
LARGEST_COUNT, _LARGEST_VALUE = 1e15, 1e100


class Unsuitable(YudoError):
    """The family cannot describe the data. `cause` and `culprit` let a handout say why in its own language."""

    def __init__(self, message: str, cause: str, culprit: float | str | None = None) -> None:
        super().__init__(message)
        self.cause, self.culprit = cause, culprit


def bind(sample: Sample, family: Family, fixed: Fixed) -> Batch:
    """The sample as a batch of one, or an error that names the first impossible observation."""
    if sample.observed_from >= sample.observed_to:
        raise YudoError(f"observed_from ({sample.observed_from:g}) must be below observed_to ({sample.observed_to:g}).")
    _check_values(sample, family, fixed)
    x, weights = sample.values, sample.counts
    if weights is not None:
        x, weights = x[weights > 0], weights[weights > 0]
    batch = Batch(x[None], None if weights is None else weights[None], window=window_of(sample, family, fixed))
    if len(sample.classes):
        low, high = class_ends(sample, family, fixed)
        counts = sample.classes.counts
        for index in np.flatnonzero((low >= high) & (counts > 0))[:1].tolist():
            raise Unsuitable(
                f"{sample.source.of_class(index)}: the class {sample.classes.label(index)} holds no value that "
                f"{family.name} data can take{' in the observed range' if batch.truncated else ''}.",
                "class",
                sample.classes.label(index),
            )
        # A class that covers everything has probability 1.
        tells = (counts > 0) & ((low > batch.window[0]) | (high < batch.window[1]))
        batch = replace(batch, low=low[None, tells], high=high[None, tells], class_weights=counts[None, tells])
    if not batch.x.size and not batch.low.size:
        raise Unsuitable(
            f"{sample.source.name}: there is no observation that says anything about the parameters.", "uninformative"
        )
    if family.name == "betabinomial" and not batch.plain and fixed["trials"] > MOST_TRIALS_WITH_CLASSES:
        raise Unsuitable(
            f"With classes or truncation, betabinomial takes up to {MOST_TRIALS_WITH_CLASSES:,} trials.",
            "trials",
            MOST_TRIALS_WITH_CLASSES,
        )
    _check_units(batch, family, sample)
    return batch.tabulated() if family.discrete else batch


def _check_units(batch: Batch, family: Family, sample: Sample) -> None:
    x = batch.x[0, :: batch.x.size // 1000 + 1]  # the units show in any thousand values
    sizes = np.abs(np.concatenate([x, batch.low[0], batch.high[0]]))
    size = sizes[np.isfinite(sizes)].max(initial=0)
    if size > (LARGEST_COUNT if family.discrete else _LARGEST_VALUE) or 0 < size < 1 / _LARGEST_VALUE:
        raise Unsuitable(
            f"{sample.source.name}: numbers like {size:.3g} are too extreme to fit. Change the units.", "units"
        )


def window_of(sample: Sample, family: Family, fixed: Fixed) -> tuple[float, float]:
    low, high = np.array([sample.observed_from]), np.array([sample.observed_to])
    if family.discrete:
        low, high = np.ceil(low) - 1, np.floor(high)
    low, high = _within_support(low, high, family, fixed)
    return float(low[0]), float(high[0])


def class_ends(sample: Sample, family: Family, fixed: Fixed) -> tuple[Array, Array]:
    """Each class as (low, high], cut to the observed range. A class that holds nothing has low ≥ high."""
    classes = sample.classes
    if family.discrete:
        _refuse_shared_ends(sample)
        low = np.where(classes.low_closed, np.ceil(classes.low) - 1, np.floor(classes.low))
        high = np.where(classes.high_closed, np.floor(classes.high), np.ceil(classes.high) - 1)
    else:
        half = recording_step(sample) / 2
        low = classes.low + np.where(classes.low_closed, -half, half)
        high = classes.high + np.where(classes.high_closed, half, -half)
        if half:
            low, high = _joined(low, high, half)
    window = window_of(sample, family, fixed)
    return _within_support(np.maximum(low, window[0]), np.minimum(high, window[1]), family, fixed)


def _joined(low: Array, high: Array, half: float) -> tuple[Array, Array]:
    """Neighbours get the very same boundary, which rounding would otherwise split."""
    digits = 3 - math.floor(math.log10(half))
    return np.round(low, digits), np.round(high, digits)


def _within_support(low: Array, high: Array, family: Family, fixed: Fixed) -> tuple[Array, Array]:
    least, most = family.support[0] - family.discrete, family.highest(fixed)
    empty = (high <= least) | (low >= most)
    low, high = np.where(low <= least, -np.inf, low), np.where(high >= most, np.inf, high)
    return np.where(empty, np.inf, low), high


def recording_step(sample: Sample) -> float:
    """The gap between classes such as 10–19 and 20–29, which meet halfway. 0 for any other table."""
    classes = sample.classes
    if len(sample.values) or len(classes) < 2:
        return 0.0
    gaps, both_closed = _gaps(classes)
    if not both_closed.any() or gaps.min() < 0:
        return 0.0
    step = float(f"{gaps[both_closed].min():.6g}")
    if step == 0 or step > (classes.high - classes.low).min() * (1 + 1e-6):
        return 0.0
    ends = np.concatenate([classes.low, classes.high])
    steps = ends[np.isfinite(ends)] / step
    # A few separate intervals, far apart, are what they say. In a table most neighbours are one step apart.
    in_a_table = np.mean(np.isclose(gaps[both_closed], step)) >= 0.5
    return step if in_a_table and np.allclose(steps, np.round(steps), rtol=0, atol=1e-4) else 0.0


def _gaps(classes: Classes) -> tuple[Array, np.ndarray]:
    """From each class to the next, and whether both of the ends there are closed."""
    order = np.lexsort((classes.high, classes.low))
    before, after = order[:-1], order[1:]
    return classes.low[after] - classes.high[before], classes.high_closed[before] & classes.low_closed[after]


def _refuse_shared_ends(sample: Sample) -> None:
    """A table of counts in the classes 0–2, 2–4, 4–6 does not say where the 2s went."""
    if len(sample.classes) < 2 or len(sample.values):
        return
    gaps, both_closed = _gaps(sample.classes)
    if np.all(gaps == 0) and both_closed.any():
        index = np.argsort(sample.classes.low)[1:][both_closed][0]
        shared = sample.classes.low[index]
        if shared.is_integer():
            raise Unsuitable(
                f"{sample.source.of_class(index)}: the count {shared:g} is in the class "
                f"{sample.classes.label(index)} and in the class before it. Write classes of counts as 0-1, 2-3.",
                "shared_end",
                float(shared),
            )


def _check_values(sample: Sample, family: Family, fixed: Fixed) -> None:
    x = sample.values

    def refuse(bad: np.ndarray, reason: str, cause: str | None = None) -> None:
        for index in np.flatnonzero(bad if sample.counts is None else bad & (sample.counts > 0))[:1].tolist():
            message = f"{sample.source.of_value(index)}: the value {x[index]:.12g} {reason}."
            raise Unsuitable(message, cause, float(x[index])) if cause else YudoError(message)

    if not x.size:
        return
    least, most = family.support[0], family.highest(fixed)
    if math.isfinite(sample.observed_from) or math.isfinite(sample.observed_to):
        observed = f"{sample.observed_from:g} to {sample.observed_to:g}"
        refuse((x < sample.observed_from) | (x > sample.observed_to), f"is outside the observed range, {observed}")
    if family.discrete:
        refuse(x != np.floor(x), f"is not a whole number, and {family.name} describes counts", "fraction")
    # The exponential's density is finite at 0. The other densities are 0 or unbounded at the ends of their support.
    ends_count = family.discrete or family.name == "exponential"
    if (math.isfinite(least) and x.min() <= least) or (math.isfinite(most) and x.max() >= most):
        allowed = f"from {least:g}" if ends_count else f"above {least:g}"
        if math.isfinite(most):
            allowed += f" to {most:g}" if ends_count else f" and below {most:g}"
        mend = "" if ends_count else ". If it was too small to measure, write it as a class such as <0.05"
        outside = (x < least) | (x > most) if ends_count else (x <= least) | (x >= most)
        refuse(outside & (x == least), f"is impossible: {family.name} takes values {allowed}{mend}", "zero")
        refuse(outside, f"is impossible: {family.name} takes values {allowed}", "outside")
