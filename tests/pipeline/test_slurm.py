"""The SLURM profile against a real SLURM, which this test starts on loopback. docs/cluster.md has the command."""

import contextlib
import os
import re
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest
from courses import Course
from pipeline.tiny import copy_of, yudo_build

from yudo.course.new import new_course

pytestmark = pytest.mark.slurm

# SLURM_CONF does not reach a job's steps, so the file must be in its default place.
CONF = Path("/etc/slurm/slurm.conf")
SETTINGS = """\
# Written by yudo's test, which removes it again.
ClusterName=yudotest
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket={state}/munge.socket
SlurmUser=root
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MinJobAge=3600
SelectType=select/cons_tres
SlurmdParameters=config_overrides
StateSaveLocation={state}
SlurmdSpoolDir={state}/spool
SlurmctldPidFile={state}/slurmctld.pid
SlurmdPidFile={state}/slurmd.pid
NodeName={host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=4000
PartitionName=idle Nodes={host} Default=YES State=INACTIVE
PartitionName=teaching Nodes={host} State=UP
"""


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def free_ports():
    with socket.create_server(("127.0.0.1", 0)) as first, socket.create_server(("127.0.0.1", 0)) as second:
        return first.getsockname()[1], second.getsockname()[1]


def wait_until(condition, what):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, f"{what} did not start."
        time.sleep(0.2)


@contextlib.contextmanager
def daemon(*command):
    with subprocess.Popen(command) as process:
        try:
            yield
        finally:
            process.terminate()


@pytest.fixture
def cluster(tmp_path):
    missing = [name for name in ("munged", "slurmctld", "slurmd", "sbatch") if not shutil.which(name)]
    assert not missing and os.geteuid() == 0, "Run as root, after: apt-get install munge slurmctld slurmd slurm-client"
    signs = [path for path in (CONF, Path("/run/slurm/conf")) if path.exists(follow_symlinks=False)]
    signs += [name for name in os.environ if name.startswith(("SLURM_", "SBATCH_"))]
    assert not signs, f"This machine may belong to a real cluster, which the test will not touch: {signs}"
    state, host = tmp_path / "slurm", socket.gethostname().partition(".")[0]
    # The daemons listen on the address of the machine's name.
    assert socket.gethostbyname(host).startswith("127."), f"Give {host} a loopback address in /etc/hosts."
    (state / "spool").mkdir(parents=True)
    (state / "munge.key").write_bytes(os.urandom(128))
    (state / "munge.key").chmod(0o600)
    places = [f"--{name}-file={state}/munge.{name}" for name in ("key", "pid", "seed")]
    with contextlib.ExitStack() as stack:
        with CONF.open("x") as file:
            stack.callback(CONF.unlink)
            file.write(SETTINGS.format(host=host, state=state, ports=free_ports()))
        # --force, because pytest's folder is closed to other users, of whom there are none.
        stack.enter_context(daemon("munged", "--foreground", "--force", f"--socket={state}/munge.socket", *places))
        wait_until((state / "munge.socket").exists, "munged")
        stack.enter_context(daemon("slurmctld", "-D", "-f", CONF))
        stack.enter_context(daemon("slurmd", "-D", "-f", CONF))
        wait_until(lambda: output_of("sinfo", "-h", "-p", "teaching", "-o", "%T").strip() == "idle", "SLURM")
        assert re.search(r"ClusterName +=\s+yudotest", output_of("scontrol", "show", "config"))
        stack.callback(output_of, "scancel", "--partition=teaching")
        yield


def test_shards_go_to_the_queue_and_give_the_local_results(cluster, tmp_path):
    new_course(tmp_path / "course")
    course = Course(tmp_path / "course")
    study = {"populations": "t(df=5)", "n": 20, "estimators": ["mean", "estimators.py:first"]}
    studies = {"big": study | {"replicates": 300_000, "shards": 3}, "short": study}
    course.configure(languages=["en"], chapters=[], examples={}, studies=studies)
    course.write("estimators.py", "def first(x):\n    return x[:, 0]\n")
    local = copy_of(course, tmp_path / "local")
    # This SLURM keeps no accounts, and its default partition takes no jobs.
    own = "default-resources:\n  slurm_partition: teaching\nslurm-no-account: true\nslurm-status-command: squeue\n"
    course.write("profiles/default/profile.yaml", own)

    yudo_build(course, "--slurm")
    queued = output_of("squeue", "-h", "--states=all", "-o", "%T %k").splitlines()
    assert len(queued) == 3 and all(re.match(r"COMPLETED rule_shard_\w+big", job) for job in queued), queued
    local.build()
    assert len(course.files("studies")) == 2
    assert course.files("studies") == local.files("studies") and course.files() == local.files()
