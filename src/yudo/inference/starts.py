"""Where to climb from. A likelihood that can have several peaks gets several start values."""

import numpy as np

from yudo.families import Family
from yudo.families.family import Fixed, Parameters
from yudo.inference.batch import Batch
from yudo.inference.likelihood import columns, log_likelihood
from yudo.samples.sample import Array

_VALUES_SCANNED = 256
_PEAKS_CLIMBED = 8


def as_rows(family: Family, parameters: Parameters, fixed: Fixed, length: int) -> Array:
    """One row a sample, with the fixed values in their places."""
    table = np.empty((length, len(parameters)))
    for column, (name, value) in enumerate(zip(family.names, parameters, strict=True)):
        table[:, column, None] = fixed.get(name, value)
    return table


def usual_start(family: Family, batch: Batch, fixed: Fixed, length: int) -> Array:
    start = family.start(*batch.stand_ins(family, fixed), fixed)
    if not family.regular:
        # Outside the observed range, an end of the support changes nothing, and a climb would have no slope to follow.
        start = [np.clip(end, *batch.window) for end in start]
    return as_rows(family, start, fixed, length)


def starts(family: Family, batch: Batch, fixed: Fixed, length: int) -> list[Array]:
    found = [usual_start(family, batch, fixed, length)]
    if family.regular and not family.smooth and batch.truncated and "location" not in fixed:
        # Truncation bends the likelihood upwards between its kinks, so any kink can be a peak.
        return found + _likeliest_locations(family, batch, found[0], batch.stand_ins(family, fixed)[0])
    if not family.heavy_tailed:
        return found
    # With exact values, a free scale and df ≥ 1 there is only one peak (Copas 1975; Kent and Tyler 1991).
    df = fixed.get("df", 0 if "df" in family.names else 1)
    if batch.plain and "scale" not in fixed and np.all(np.asarray(df) >= 1):
        return found
    x, weights = batch.stand_ins(family, fixed)
    found += [as_rows(family, start, fixed, length) for start in family.other_starts(x, weights, fixed)]
    if "location" not in fixed and ("scale" in fixed or "df" in fixed or family.name != "t"):
        found += _likeliest_locations(family, batch, found[-1], x)
    return found


def _likeliest_locations(family: Family, batch: Batch, start: Array, x: Array) -> list[Array]:
    """Every peak in the location is near a data value, so the likelihood is compared at the values themselves."""
    column, rows = family.names.index("location"), np.arange(len(start))
    ordered = np.unique(x)[None] if len(x) == 1 else np.sort(x, axis=-1)
    ordered = np.broadcast_to(ordered, (len(start), ordered.shape[-1]))
    count = ordered.shape[-1]
    stride = -(-count // _VALUES_SCANNED)
    positions = np.tile(np.arange(stride // 2, count, stride)[:, None], len(start))
    while True:
        parameters = columns(start)
        parameters[column] = ordered[rows, positions][..., None]
        values = log_likelihood(family, batch, parameters)
        walled = np.pad(values, ((1, 1), (0, 0)), constant_values=-np.inf)
        peak = (values > walled[:-2]) & (values >= walled[2:])
        # The highest peaks, then the highest points of any kind.
        ranks = np.vstack([np.lexsort((-values, ~peak), axis=0)[:_PEAKS_CLIMBED], np.argsort(-values, axis=0)[1:3]])
        best = np.take_along_axis(positions, ranks, 0)
        if stride == 1:
            break
        # Too many values to try them all: look closer around the best.
        finer = -(-stride // 8)
        positions = np.sort(
            np.clip(best[:, None] + finer * np.arange(-8, 9)[:, None], 0, count - 1).reshape(-1, len(start)), 0
        )
        stride = finer
    found = np.repeat(start[None], len(best), axis=0)
    found[:, :, column] = ordered[rows, best]
    return list(found)
