"""Run as a program, this loads boardd once, and forks a process for each request on its input.

Each process runs its command as Python would, through to the interpreter's own exit.
"""

import gc
import json
import os
import runpy
import socket
import sys
import time
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path

from pydantic import BaseModel

# Nothing of `boardd.cli` is here, as it looks at the terminal and the environment as it loads.
PRELOADED = (
    "boardd.daemon",
    "boardd.setup.finder",
    "boardd.web.server",
    "click",
    "rich.console",
    "rich.table",
    "segno",
    "uvloop",
)
LONGEST_REQUEST = 2**17


def subclasses(cls):
    for subclass in cls.__subclasses__():
        yield subclass
        yield from subclasses(subclass)


def preload():
    for module in PRELOADED:
        import_module(module)
    for plugin in (*entry_points(group="boardd.games"), *entry_points(group="boardd.drivers")):
        plugin.load()
    for model in subclasses(BaseModel):
        model.model_rebuild(raise_errors=False)
    # Otherwise a collection in a forked process would touch, and so copy, every page.
    gc.freeze()


def fork_orphan():
    """Return True in a new process, once the test's process has adopted it, and False here."""
    if middle := os.fork():
        os.waitpid(middle, 0)
        return False
    middle = os.getpid()
    if os.fork():
        os._exit(0)
    while os.getppid() == middle:
        time.sleep(0.001)
    return True


def take_over(streams, folder, environment, is_new_session):
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    if is_new_session:
        os.setsid()


def serve():
    """Return the arguments for Python in each new process. This one ends with its input."""
    with socket.socket(fileno=os.dup(0)) as tests:
        while True:
            request, streams, _, _ = socket.recv_fds(tests, LONGEST_REQUEST, 3)
            if not request:
                sys.exit()
            arguments, *surroundings = json.loads(request)
            if fork_orphan():
                take_over(streams, *surroundings)
                tests.send(b"%d" % os.getpid())
                return arguments
            for stream in streams:
                os.close(stream)


def run(arguments):
    if arguments[0] == "-c":
        sys.argv = ["-c", *arguments[2:]]
        exec(arguments[1], {"__name__": "__main__"})
    else:
        sys.argv = arguments
        sys.path.insert(0, str(Path(arguments[0]).parent))
        runpy.run_path(arguments[0], run_name="__main__")


if __name__ == "__main__":
    preload()
    run(serve())
