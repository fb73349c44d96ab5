"""Caps under which a limit that holds only on paper ends the process."""

import resource
import subprocess

from tests.rigs.daemon import BOARDD, environment
from tests.rigs.processes import Process
from tests.rigs.waiting import PATIENCE_SECONDS

MEMORY_BYTES = 300 * 2**20
CPU_SECONDS = 20


def cap(pid):
    assert not Process.server, "a test of memory must be marked `cold_start`"
    resource.prlimit(pid, resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    resource.prlimit(pid, resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def run_capped(home, *arguments):
    """The exit code, the output and the errors."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [BOARDD, *arguments], cwd=home, env=environment(home), **pipes
    ) as process:
        try:
            cap(process.pid)
            output, errors = process.communicate(timeout=PATIENCE_SECONDS)
        finally:
            process.kill()
    assert "Traceback" not in errors, errors[-2000:]
    return process.returncode, output, errors
