"""What the lights show, and where a ring draws it."""

from itertools import groupby

import pytest

from boardd.config.light_settings import LightSettings
from boardd.drivers.lighting import BLUE, GREEN, RED, SIDE_COLOURS, WHITE, Effect, Lighting, Look
from boardd.lights.frames import ABANDONED_SECONDS, Frames
from boardd.lights.ring import Ring
from boardd.protocol.state import State
from tests.rigs.menu import WithMenu
from tests.rigs.play import AtTheBoard
from tests.rigs.wled import CLOCKWISE

ANN, BO = SIDE_COLOURS[:2]


def state_of(play):
    return State.model_validate(play.state)


def effects(play, words):
    """The effect that each dart or command begins, a minute apart."""
    lighting, found = Lighting(state_of(play)), []
    for minute, word in enumerate(words.split()):
        lighting.follow(state_of(play.throw(word)), 60 * minute)
        found.append(lighting.effect and lighting.effect[:2])
    return found


def leds_of(frame):
    return [frame[at : at + 3] for at in range(0, len(frame), 3)]


def test_a_bust_a_leg_and_a_match_each_have_their_effect():
    play = AtTheBoard("x01", takeout_seconds=0, start=40, legs=2)
    found = effects(play, "T20 next D20 next S20 S10 D5")
    assert found[:3] == [("blink", RED), ("turn", BO), ("win", BO)]
    assert found[4:] == [("hit", WHITE), ("hit", WHITE), ("win", BO)]
    assert play.phase == "finished"


def test_an_undo_flashes_no_old_dart_and_the_dart_thrown_again_does():
    play = AtTheBoard("x01", takeout_seconds=0).throw("S1 S2 S3 next S4")
    assert ("hit", WHITE) not in effects(play, "undo undo undo")
    assert effects(play, "T5 undo D5") == [("hit", GREEN), None, ("hit", BLUE)]


@pytest.mark.parametrize("dart", ["S1", "D20"])
def test_going_back_to_another_game_shows_no_old_hit_or_win(dart):
    play = AtTheBoard("x01", takeout_seconds=0, start=40).throw(dart)
    earlier = state_of(play)
    lighting = Lighting(state_of(play.do("start", game="cricket", players=["Cy", "Di"])))
    lighting.follow(earlier, 0)
    assert lighting.effect == (Effect("turn", ANN) if dart == "S1" else None)


def test_a_win_outlasts_a_repeated_state_but_not_an_undo():
    play = AtTheBoard("x01", takeout_seconds=0, start=40)
    lighting = Lighting(state_of(play))
    lighting.follow(state_of(play.throw("D20")), 0)
    lighting.follow(state_of(play), 1)
    assert lighting.effect_seconds_left(1) == 7
    assert not Lighting(state_of(play)).effect
    lighting.follow(state_of(play.throw("undo")), 2)
    assert not lighting.effect or lighting.effect.kind == "turn"


def test_a_game_that_was_left_gives_the_lamp_back_until_its_next_change():
    play, ring = AtTheBoard("cricket"), Ring(LightSettings(), 60)
    frames = Frames(state_of(play), 0, line_up=False)
    assert frames.draw(ring, ABANDONED_SECONDS)
    later = ABANDONED_SECONDS + 1
    assert not frames.draw(ring, later)
    frames.follow(state_of(play.throw("S20")), later)
    assert frames.draw(ring, later)


@pytest.mark.parametrize("leds", [20, 21, 39, 40, 59, 144])
@pytest.mark.parametrize(("direction", "way"), [("clockwise", 1), ("anticlockwise", -1)])
def test_every_number_has_its_share_of_leds_in_the_boards_order(leds, direction, way):
    look = Look("throw", numbers=tuple((number, bytes([number, 0, 0])) for number in CLOCKWISE))
    for start, first in enumerate(CLOCKWISE):
        ring = Ring(LightSettings(starts_at=first, direction=direction), leds)
        numbers = list(ring.draw_look(look)[::3])
        order = [number for number, _ in groupby(numbers)][:20]
        assert order == [CLOCKWISE[(start + way * step) % 20] for step in range(20)]
        assert {numbers.count(number) for number in CLOCKWISE} <= {leds // 20, -(-leds // 20)}


@pytest.mark.parametrize(
    ("settings", "corners"),
    [
        ({}, [10, 30, 50, 70]),
        ({"starts_at": 1}, [6, 26, 46, 66]),
        ({"starts_at": 1, "direction": "anticlockwise", "nudge": 1}, [13, 33, 53, 73]),
    ],
)
def test_the_bull_is_marked_at_four_corners(settings, corners):
    frame = Ring(LightSettings(**settings), 80).draw_look(Look("throw", ANN, ((25, RED),)))
    assert [led for led, colour in enumerate(leds_of(frame)) if colour == RED] == corners


def test_a_ring_that_lights_the_board_is_never_dark():
    ring = Ring(LightSettings(white=40), 60)
    frames = [ring.draw_look(Look(kind, ANN)) for kind in ("wait", "decide", "throw")]
    for kind in ("blink", "turn", "win"):
        frames += [ring.draw_effect(Effect(kind, RED), left / 20) for left in range(17)]
    assert min(max(colour) for frame in frames for colour in leds_of(frame)) == 102


def test_the_menus_numbers_are_lit_and_opening_it_ends_a_win():
    play = WithMenu("x01", start=40)
    lighting = Lighting(state_of(play))
    lighting.follow(state_of(play.live("D20")), 0)
    assert lighting.effect.kind == "win"
    lighting.follow(state_of(play.live("BUTTON")), 1)
    assert (play.page, lighting.look.kind, lighting.effect) == ("wait", "wait", None)
    lighting.follow(state_of(play.live("+15")), 2)
    assert play.choices
    assert dict(lighting.look.numbers) == dict.fromkeys(play.choices.values(), GREEN)
