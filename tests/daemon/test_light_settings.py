import pytest

from boardd.config.board_setup import set_up_board
from boardd.config.config import Config
from boardd.protocol.errors import ConfigError


def set_up(lights, driver="manual"):
    return set_up_board(Config(), "den", {"driver": driver, "lights": lights})


def test_no_lamp_is_named_unless_the_owner_names_one():
    assert set_up_board(Config(), "den", {"driver": "manual"}).lights.address is None
    assert set_up({"address": " "}).lights.address is None


@pytest.mark.parametrize("typed", ["ring.local:8080", " HTTP://ring.local:8080/ "])
def test_an_address_may_be_copied_from_a_browser(typed):
    assert set_up({"address": typed}).lights.address == "ring.local:8080"


@pytest.mark.parametrize(
    "typed",
    ["https://ring", "ring/win&T=0", "a@ring", "ring:0", "ring:65536", "a..b", "my ring", "a" * 64],
)
def test_anything_but_a_host_is_refused(typed):
    with pytest.raises(ConfigError, match=r"lights\.address must be a name or an IPv4"):
        set_up({"address": typed})


@pytest.mark.parametrize(
    ("lights", "is_lit"),
    [(True, True), (False, False), ({"address": "a"}, True), ({"built_in": False}, False)],
)
def test_a_granboards_own_ring_has_a_switch_in_either_form(lights, is_lit):
    assert set_up(lights, "granboard").driver.settings.lights is is_lit
