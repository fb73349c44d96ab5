"""Runs a module, and notes when it reads, scores, commits and sends. SIGUSR1 writes that out."""

import json
import os
import runpy
import signal
import sqlite3
import sys
import time
from functools import partial
from pathlib import Path

import paho.mqtt.client as paho

STAMPS = []


def stamped(function, name):
    def stamping(*arguments):
        began = time.perf_counter()
        try:
            return function(*arguments)
        finally:
            STAMPS.append((name, began, time.perf_counter()))

    return stamping


class Database(sqlite3.Connection):
    execute = stamped(sqlite3.Connection.execute, "commit")


def stamps_file(folder, pid):
    return Path(folder, f"stamps-{pid}.json")


def write_out(folder, *_):
    draft = Path(folder, "stamps.new")
    draft.write_text(json.dumps(STAMPS))
    draft.rename(stamps_file(folder, os.getpid()))


if __name__ == "__main__":
    _, folder, module, *arguments = sys.argv
    signal.signal(signal.SIGUSR1, partial(write_out, folder))
    os.read = stamped(os.read, "read")
    paho.Client._sock_send = stamped(paho.Client._sock_send, "send")
    sqlite3.connect = partial(sqlite3.connect, factory=Database)
    if module == "boardd":
        from boardd.engine.session.session import Session

        Session.apply = stamped(Session.apply, "rules")
    sys.path[0] = str(Path.cwd())  # as with -m
    sys.argv[1:] = arguments
    runpy.run_module(module, run_name="__main__")
