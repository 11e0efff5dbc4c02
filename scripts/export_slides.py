"""Exports the figures and tables of the instructor's edition."""

import sys
from pathlib import Path

from yudo.course.jobs import stating_cause
from yudo.publishing.exports import export_slides

target = Path("results/exports/slides")
with stating_cause():
    export_slides(Path(sys.argv[1]), target)
print(f"The figures and tables are in {target}")
