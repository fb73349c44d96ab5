import pytest

from boardd.drivers.families.autodarts import AutodartsSettings


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" darts.local ", "http://darts.local:3180"),
        ("http://192.168.1.20:3181/monitor?x=1", "http://192.168.1.20:3181"),
        ("ws://darts/api/events", "http://darts:3180"),
        ("[fe80::1]", "http://[fe80::1]:3180"),
    ],
)
def test_autodarts_takes_any_address_of_its_board_manager(typed, origin):
    assert AutodartsSettings(host=typed).host == origin


@pytest.mark.parametrize(
    "typed", ["", "darts:0", "darts:", "my darts", "me@darts", "https://darts"]
)
def test_autodarts_refuses_a_host_that_could_never_answer(typed):
    with pytest.raises(ValueError, match="expected a host"):
        AutodartsSettings(host=typed)
