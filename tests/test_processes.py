"""A rig that never forked would only be slow, and one that always did would hide faults."""

import json
import os
import sys

import pytest

from tests.rigs.daemon import boardd

REPORT = """
import atexit, json, os, sys
atexit.register(print, "ended", file=sys.stderr)
own = os.getppid(), os.getcwd(), os.environ["HOME"], sys.argv[1:], input()
print(json.dumps(["boardd.daemon" in sys.modules, *own]))
sys.exit(3)
"""


@pytest.mark.parametrize(
    ("variables", "is_forked"),
    [
        ({}, True),
        ({"PYTHONPATH": "elsewhere"}, False),
        pytest.param({}, False, marks=pytest.mark.cold_start),
    ],
)
def test_a_process_is_the_tests_own_child_however_it_starts(home, variables, is_forked):
    program = sys.executable, "-c", REPORT
    result = boardd(home, "word", stdin="typed", program=program, **variables)
    assert (result.returncode, result.stderr) == (3, "ended\n")
    expected = [is_forked, os.getpid(), str(home.resolve()), str(home), ["word"], "typed"]
    assert json.loads(result.stdout) == expected
