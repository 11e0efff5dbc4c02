"""Assembles both editions beside the old ones, and swaps them in."""

from yudo.course.jobs import run_step
from yudo.course.lock import wait_to_publish
from yudo.publishing.site import publish

wait_to_publish()
run_step(publish)
