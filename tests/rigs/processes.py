"""Starts boardd's processes, during a test by forking one that has already loaded it.

Loading is most of what a short-lived daemon or command costs. The fork server of
`multiprocessing` would do, but that its processes skip the interpreter's exit and have no pipes.
"""

import ctypes
import json
import os
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

BOARDD = str(Path(sys.executable).with_name("boardd"))
# Any other variable, such as LD_PRELOAD or PYTHONPATH, may have to be there from the start.
READ_AFTER_LOADING = (
    *("BOARDD_", "CLOCK_SPEED", "COLUMNS", "DBUS_SYSTEM_BUS_ADDRESS"),
    *("HOME", "PATH", "PYTEST_", "XDG_"),
)
PR_SET_CHILD_SUBREAPER = 36


class ForkServer:
    """Its process is started when it is first needed."""

    def __init__(self):
        self.environment = dict(os.environ)
        self._lock = threading.Lock()
        self._socket = self._process = None

    def fork(self, request, streams):
        with self._lock:
            if not self._process:
                self._start()
            socket.send_fds(self._socket, [json.dumps(request, default=str).encode()], streams)
            pid = self._socket.recv(100)
        assert pid, "the fork server has ended; its error is in the first test that failed"
        return int(pid)

    def _start(self):
        # The forked processes become this one's children, so that it can wait for them.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", Path(__file__).with_name("fork_server.py")],
                stdin=theirs,
                stdout=subprocess.DEVNULL,
                env=self.environment,
                cwd="/",
            )

    def close(self):
        if self._process:
            self._socket.close()
            self._process.wait()


class Process(subprocess.Popen):
    """A `Popen` that asks the fork server, while there is one and the command allows it."""

    server = None

    def __init__(self, command, *, env, cwd=".", start_new_session=False, **streams):
        arguments = self.server and loads_alike(env, self.server) and for_python(command)
        self._request = arguments and (arguments, Path(cwd).absolute(), env, start_new_session)
        super().__init__(command, env=env, cwd=cwd, start_new_session=start_new_session, **streams)

    def _execute_child(self, *arguments):
        """`Popen` has made the pipes, and calls this with their ends, or -1 for none."""
        if not self._request:
            return super()._execute_child(*arguments)
        pipes = arguments[10:16]
        stdin, _, _, stdout, _, stderr = pipes
        streams = [own if end == -1 else end for own, end in enumerate((stdin, stdout, stderr))]
        self.pid, self._child_created = self.server.fork(self._request, streams), True
        return self._close_pipe_fds(*pipes)


def for_python(command):
    """Return `[script, ...]` or `["-c", code, ...]`, or None for another kind of program."""
    if command[0] != sys.executable:
        return command if command[0] == BOARDD else None
    arguments = command[2:] if command[1] == "-P" else command[1:]
    return arguments if arguments[0] == "-c" or Path(arguments[0]).is_file() else None


def loads_alike(environment, server):
    differences = environment.items() ^ server.environment.items()
    return all(name.startswith(READ_AFTER_LOADING) for name, _ in differences)


@contextmanager
def forked_by(server):
    Process.server = server
    try:
        yield
    finally:
        Process.server = None
