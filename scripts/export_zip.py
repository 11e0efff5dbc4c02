"""Packs the student's edition."""

import sys
from pathlib import Path

from yudo.publishing.exports import export_zip

target = Path("results/exports/course.zip")
export_zip(Path(sys.argv[1]), target)
print(f"The student's edition is in {target}")
