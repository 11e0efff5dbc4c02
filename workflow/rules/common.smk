import os
import shlex
import sys
import time

from yudo.course import build, tidy
from yudo.course.plan import Plan
from yudo.errors import YudoError
from yudo.shipped import SHIPPED

try:
    plan = Plan()
except YudoError as error:
    sys.exit(f"yudo: {error}")
plan.notice_damage()
started = time.time()


def planned(step):
    """A job's inputs. Timestamps are ignored: an output's name holds the hash of all that it is made from."""
    return lambda wildcards: [ancient(path) for path in plan.inputs(step, wildcards.job)]


def command(script):
    """Runs a script on the job's file. What it prints goes to the log and to the terminal."""
    words = shlex.join([sys.executable, "-u", str(SHIPPED / "scripts" / script)])
    return words.replace("{", "{{").replace("}", "}}") + " {input[0]:q} 2>&1 | tee {log:q} >&2"


def minutes_for_shard(wildcards):
    return 5 + plan.jobs["shard"][wildcards.job].settings["seconds"] // 10


# Only the shards of a study are worth a cluster's queue.
localrules:
    fit,
    simulate,
    merge,
    draw,
    execute,
    typeset,
    publish,
    zip,
    slides,


onstart:
    if build.STARTED_BY_YUDO not in os.environ:
        try:
            build.take_lock()
        except YudoError as error:
            sys.exit(f"yudo: {error}")


onsuccess:
    tidy.remove_unused(plan)
    if build.STARTED_BY_YUDO not in os.environ and os.path.exists(plan.markers[0]):
        print(build.what_to_open())


onerror:
    tidy.repeat_causes(started)
