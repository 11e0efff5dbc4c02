"""Executes one page in one language."""

from yudo.course.jobs import run_step
from yudo.publishing.execute import execute

run_step(execute)
