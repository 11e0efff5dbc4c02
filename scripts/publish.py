"""Assembles both editions beside the old ones, and swaps them in."""

from yudo.course.jobs import run_step
from yudo.publishing.site import publish

run_step(publish)
