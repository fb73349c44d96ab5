import pytest

from tests.rigs.records import Club


@pytest.fixture
def club(home, broker, client, cleanup):
    return Club(home, broker, client, cleanup)
