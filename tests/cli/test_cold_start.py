"""Most tests fork processes in which boardd is loaded, where an import could be missed unseen."""

import re
import signal

import pytest

from tests.rigs.daemon import boardd
from tests.rigs.machine import LAUNCHER
from tests.rigs.site import Site

pytestmark = pytest.mark.cold_start


def test_each_command_loads_all_that_it_needs(wired, home, converse):
    den = wired()
    config = "-c", den.daemon.config

    def output(*arguments, **more):
        result = boardd(home, *arguments, **more)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    assert "Ann" in output("play", *config, "x01", "Ann", "start=40", stdin="D20\n")
    site = Site(den.daemon)
    assert b"football" in site.ask("/catalogue.json").body
    assert "Ann" in output("stats", *config)
    assert "Done" in output("player", "rename", "Ann", "Al", *config)
    exported = output("export", "--format", "jsonl", *config)
    assert "Al" in output("replay", "-", stdin=exported)
    assert "Cy" in output("competition", "create", "Cup", "groups", "x01", "Cy", "Di", *config)
    output("backup", "copy", *config)
    assert "den" in output("doctor", *config, program=LAUNCHER)
    assert "Arduino" in output("scan", *config, program=LAUNCHER)
    for command, word in (("games", "x01"), ("drivers", "granboard"), ("schema", "state")):
        assert word in output(command)
    assert den.daemon.stop() == 0
    assert not re.search("Traceback|left out", den.daemon.log)

    output("restore", "copy", *config)
    for arguments, words in ((["record", "heard"], "connected"), (["calibrate"], "double 20")):
        conversation = converse(*arguments)
        conversation.says(words)
        conversation.end(signal.SIGINT)
    assert "connected" in output("playback", "heard")
