from boardd.drivers.families.granboard_lights import steady_frame
from boardd.drivers.lighting import look_of
from boardd.protocol.state import State
from tests.rigs.play import Play

RED, GREEN, WHITE = 1, 4, 7


def test_the_ring_agrees_with_the_zones_whatever_the_targets_are():
    zones = [
        {"effect": "gain", "label": "First down", "segments": ["S1", "T3", "DB"]},
        {"effect": "harm", "label": "Fumble", "segments": ["D2", "SO3", "MISS"]},
    ]
    state = State.model_validate(Play("count-up").state | {"zones": zones, "ready": True})
    assert list(steady_frame(look_of(state))) == [GREEN, RED, WHITE, *[0] * 17]
