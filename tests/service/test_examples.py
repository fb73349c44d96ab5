import json
import subprocess
import sys

import pytest

from tests.rigs.daemon import ROOT, boardd
from tests.rigs.waiting import until


@pytest.fixture
def example(broker, cleanup):
    def example(name, *more):
        command = [
            sys.executable,
            ROOT / "docs/examples" / name,
            "127.0.0.1",
            str(broker.port),
            "den",
        ]
        process = cleanup.enter_context(
            subprocess.Popen([*command, *more], stdout=subprocess.PIPE, text=True)
        )
        cleanup.callback(process.kill)
        return process

    return example


def test_the_display(den, example):
    display = example("display.py")
    assert display.stdout.readline() == "No game\n"
    den.start()
    den.throw("T20")
    assert [display.stdout.readline() for _ in range(2)][-1] == ">Ann 441  Bo 501\n"


def test_the_logger_has_each_event_once_though_it_was_away(den, example, home):
    file = home / "events.jsonl"
    den.start(start=10_000)
    for _ in range(2):
        den.throw("S1 " * 70)
        logger = example("logger.py", file)
        den.throw("S2")
        last = den.latest("state")["seq"]
        until(lambda last=last: file.exists() and f'"seq": {last},' in file.read_text())
        logger.kill()
    assert [json.loads(line)["seq"] for line in file.read_text().splitlines()] == [
        *range(1, last + 1)
    ]


def test_the_logger_goes_on_after_the_gap_that_a_restore_leaves(den, example, home):
    file, config = home / "events.jsonl", ("-c", den.daemon.config)

    def log_up_to(last):
        until(lambda: file.exists() and f'"seq": {last},' in file.read_text())

    example("logger.py", file)
    den.start()
    before = den.latest("state")["seq"]
    log_up_to(before)
    assert boardd(home, "backup", "copy", *config).returncode == 0
    den.daemon.stop()
    assert boardd(home, "restore", "copy", *config).returncode == 0
    den.daemon.start()
    until(lambda: den.latest("state")["seq"] > before + 1)
    den.throw("T20")
    log_up_to(den.latest("state")["seq"])
    events = [json.loads(line) for line in file.read_text().splitlines()]
    assert [event["seq"] for event in events] == sorted({event["seq"] for event in events})
    assert [event["segment"] for event in events if event["type"] == "dart"] == ["T20"]
