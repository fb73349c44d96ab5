from tests.daemon.test_set_up_boards import Owner
from tests.rigs.wled import Wled


def test_two_boards_cannot_be_given_the_same_leds(launch, cleanup):
    lamp = Wled()
    cleanup.callback(lamp.switch_off)
    address = lamp.start().address
    den = {"driver": "manual", "lights.address": address, "lights.leds": 30}
    owner = Owner(launch({"den": den, "shed": {"driver": "manual"}}))
    wanted = {"lights.address": address, "lights.skip_leds": 29}
    field, message = owner.refusal("boards/shed/settings", settings=wanted)
    assert (field, "already shows the game on 'den'" in message) == ("lights.address", True)
    owner.do("boards/shed/settings", settings=wanted | {"lights.skip_leds": 30})
