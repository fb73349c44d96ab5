import os
from random import Random

import pytest

from tests.fuzz.caps import cap
from tests.fuzz.commands import assert_no_fault
from tests.rigs.broker import Mosquitto


@pytest.fixture
def random(request):
    """The same on every run. `FUZZ_SEED` gives other cases, and `FUZZ_TIMES` more of them."""
    return Random(f"{request.node.name} {os.environ.get('FUZZ_SEED', '')}")


@pytest.fixture
def broker(home, cleanup):
    """Without the 40 ms that a default Mosquitto adds to each of hundreds of commands."""
    return cleanup.enter_context(Mosquitto(home, "allow_anonymous true\nset_tcp_nodelay true"))


@pytest.fixture
def capped(den):
    """A game in play, on a daemon with little memory and time. Play must go on afterwards."""
    cap(den.daemon.process.pid)
    den.start()
    yield den
    den.start()
    den.throw("T20")
    den.scores(441, 501)
    assert_no_fault(den.daemon)
