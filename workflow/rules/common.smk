import shlex
import sys
import time

from yudo.course import jobs, lock, tidy
from yudo.errors import YudoError
from yudo.shipped import SHIPPED

# For the record only: every job runs in the environment that runs Snakemake, which ./run makes from this file.
ENVIRONMENT = SHIPPED / "environment.yml"
started = time.time()

# A node of a cluster reads the Snakefile again, but needs only its own job's file, and so no plan.
plan = None
if workflow.is_main_process:
    from yudo.course.plan import Plan

    try:
        lock.claim_folder()
        plan = Plan()
    except YudoError as error:
        sys.exit(f"yudo: {error}")
    tidy.forget_damaged(plan)


def planned(step):
    """A job's inputs. Timestamps are ignored: an output's name holds the hash of all that it is made from."""

    def inputs(wildcards):
        made_from = plan.inputs(step, wildcards.job) if plan else []
        return {"job": ancient(str(jobs.job_file(step, wildcards.job))), "made_from": ancient(made_from)}

    return unpack(inputs)


def published(*editions):
    """The marker in each edition's folder, which stands for the whole of it."""
    return ancient([plan.markers[edition] for edition in editions] if plan else [])


def command(script):
    """Runs a script on the job's file. What it prints goes to the log and to the terminal."""
    words = shlex.join([sys.executable, "-uP", str(SHIPPED / "scripts" / script)])
    return words.replace("{", "{{").replace("}", "}}") + " {input.job:q} 2>&1 | tee {log:q} >&2"


def minutes_for_shard(wildcards):
    """Six times the estimate, for a slow or busy node."""
    return 5 + jobs.read_job(jobs.job_file("shard", wildcards.job))["settings"]["seconds"] // 10


# Only the shards of a long study are worth a cluster's queue.
localrules:
    fit,
    simulate,
    short_study,
    merge,
    draw,
    execute,
    typeset,
    publish,
    zip,
    slides,


onsuccess:
    tidy.finish(plan)


onerror:
    tidy.repeat_causes(started)
