"""One fit with its standard errors, against scipy.stats and fitdistrplus. Arguments choose families."""

import math
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np
from peers import CASES, Case
from timing import PATIENCE, command, fastest, heading, in_r, row, shown

import yudo
from yudo.samples import Sample
from yudo.simulation.populations import parse_populations

CARIES = Path(__file__).parents[1] / "data/caries.csv"
# The target of 2× holds where the faster peer takes longer than this.
WORTH_BEATING = {50: 1e-3, 1_000_000: 20e-3}


def one_fit(case: Case, n: int) -> None:
    x = parse_populations(case.population)[0].draw(np.random.default_rng(2), (1, n))[0].astype(float)
    own = fastest(lambda: yudo.fit(x, case.family, fix=case.fix).se)
    scipy = fastest(lambda: case.scipy_fit(x), patience=PATIENCE) if case.scipy_fit else math.inf
    with tempfile.NamedTemporaryFile() as file:
        x.tofile(file.name)
        (r,) = in_r(f"fitdist(x, {case.r_fit})", setup=f"x <- readBin('{file.name}', 'double', {n})")
    peer = min(scipy, r)
    cells = (
        case.family,
        shown(own),
        shown(scipy) if case.scipy_fit else "—",
        shown(r),
        f"{peer / own:,.{0 if peer > 100 * own else 2}f}×",
    )
    row(cells, peer >= 2 * own or peer <= WORTH_BEATING[n])


def other_targets() -> None:
    heading("Work", "Time", "Against", "Ratio")
    values, counts = np.arange(9.0), np.array([4, 9, 16, 13, 9, 7, 5, 4, 3.0])
    few, many = (fastest(lambda s=s: yudo.fit(Sample(values, s * counts), "nbinom").se) for s in (1, 1e7))
    row(("a table of 700 million, against one of 70", shown(many), shown(few), f"{many / few:.2f}"), many < 2 * few)
    own = fastest(command("yudo", "fit", CARIES, "nbinom", "--count", "children"), least=7)
    scipy = fastest(command(sys.executable, "-c", "import scipy.stats"), least=7)
    row(("`yudo fit`, against `import scipy.stats`", shown(own), shown(scipy), f"{own / scipy:.2f}"), own < 2 * scipy)


warnings.simplefilter("ignore")
for size in WORTH_BEATING:
    heading(f"n = {size:,}", "yudo", "scipy.stats", "fitdistrplus", "Faster by")
    for each in CASES:
        if each.family in sys.argv[1:] or not sys.argv[1:]:
            one_fit(each, size)
other_targets()
