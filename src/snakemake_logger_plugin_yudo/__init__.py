"""`snakemake --logger yudo`: a line for each job, and whatever goes wrong. Snakemake finds a plugin by this name."""

import logging
import sys
from typing import Any

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

# The build's own last words say this better.
_SAID_BY_YUDO = ("Exiting because a job execution failed", "WorkflowError:\nAt least one job did not complete")


class LogHandler(LogHandlerBase):
    writes_to_stream, writes_to_file = True, False
    has_filter = has_formatter = True
    needs_rulegraph = False

    def __post_init__(self) -> None:
        self.total = 0
        self.started: dict[int, str] = {}
        self.failed: set[int] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if line := self._line(record, vars(record)):
            sys.stderr.write(line + "\n")

    def _line(self, record: logging.LogRecord, facts: dict[str, Any]) -> str | None:
        event, message = facts.get("event"), record.getMessage()
        if event == LogEvent.RUN_INFO and "stats" in facts:
            self.total = facts["stats"]["total"] - facts["stats"].get("all", 0)
        elif event == LogEvent.JOB_INFO and facts["rule_name"] != "all":
            name = facts["wildcards"].get("job", "").rpartition("-")[0]
            job = self.started[facts["jobid"]] = f"{facts['rule_name']} {name}".strip()
            return f"[{len(self.started):{len(str(self.total))}}/{self.total}] {job}"
        elif event == LogEvent.JOB_ERROR:
            # Snakemake reports each failure twice. On a cluster, its message has the job's state.
            if facts["jobid"] not in self.failed:
                self.failed.add(facts["jobid"])
                job = self.started.get(facts["jobid"], facts["rule_name"])
                return f"Failed: {job}. See {', '.join(facts['log'])}. {facts['rule_msg'] or ''}".strip()
        elif message.startswith("Nothing to be done"):
            return "Nothing has changed. Open results/site/index.html"
        elif record.levelno >= logging.WARNING:
            about_a_job = message.startswith(_SAID_BY_YUDO) or "CalledProcessError" in message
            return None if about_a_job else message
        return None
