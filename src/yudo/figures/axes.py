"""Axes for small panels whose range nobody has seen yet."""

import math

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes

from yudo.figures import style


def small_ticks(axes: Axes) -> None:
    axes.tick_params(labelsize=8)
    for axis in (axes.xaxis, axes.yaxis):
        axis.get_offset_text().set_fontsize(7)


def sparse_log_axis(axes: Axes, which: str, most: int = 4) -> None:
    """With about `most` labelled ticks at most. It has no minor ticks, which cost more to draw than the data."""
    limits = getattr(axes, f"get_{which}lim")()
    style.log_axis(axes, which)
    axis = getattr(axes, f"{which}axis")
    low, high = limits if limits[0] > 0 else getattr(axes, f"get_{which}lim")()
    if which == "x" and not 1e-4 < low < high < 1e5:
        most = max(most // 2, 1)  # labels such as 2×10⁻⁷ are wide
    powers = 10.0 ** np.arange(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    for multiples in ([1, 2, 5], [1, 3], [1]):
        ticks = [tick for tick in np.outer(powers, multiples).ravel() if low <= tick <= high]
        if len(ticks) <= most + 1:
            break
    if len(ticks) > 1:
        axis.set_major_locator(ticker.FixedLocator(ticks[:: math.ceil(len(ticks) / (most + 1))]))
    else:
        axis.set_major_locator(ticker.MaxNLocator(most))
        axis.set_major_formatter(ticker.ScalarFormatter())
    axis.set_minor_locator(ticker.NullLocator())
