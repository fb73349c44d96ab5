"""A GranBoard's ring of lights. Only frames that several owners' programs agree on are sent."""

import asyncio
from typing import Any, NamedTuple

from boardd.drivers.driver import Driver
from boardd.drivers.link import Write
from boardd.protocol.segments import NUMBERS, Segment
from boardd.protocol.state import State, Zone

# Four writes a second is the most that owners report keeping up.
BETWEEN_WRITES_SECONDS = 0.25
# The state and its events go out first.
YIELD_SECONDS = 0.01
FLASH_SECONDS = 0.8
WIN_SECONDS = 8

ALL_OFF = bytes(len(NUMBERS))
# The palette of steady lights. Models differ on its other hues.
STEADY_RED, STEADY_YELLOW, STEADY_GREEN, STEADY_WHITE = 1, 3, 4, 7
WAIT = bytes([STEADY_YELLOW] * len(NUMBERS))
STEADY_COLOURS = {
    "attack": STEADY_RED,
    "close": STEADY_WHITE,
    "heal": STEADY_GREEN,
    "score": STEADY_GREEN,
    "finish": STEADY_YELLOW,
    "touchdown": STEADY_YELLOW,
}
ZONE_COLOURS = {("gain",): STEADY_GREEN, ("harm",): STEADY_RED, ("gain", "harm"): STEADY_WHITE}

RED, GREEN, BLUE = b"\xff\0\0", b"\0\xff\0", b"\0\0\xff"
GOLD, WHITE, BLACK = b"\xff\xb4\0", b"\xff\xff\xff", b"\0\0\0"
# These are the hues that the page gives the sides, at full strength.
SIDE_COLOURS = [
    bytes.fromhex(colour)
    for colour in ("0000FF", "FF4000", "00FF00", "C000FF", "FFE000", "00FFC0", "FF2080", "6060FF")
]
RING_ON, RING_BLINK, SWEEP = 0x14, 0x17, 0x11
# The light beside each number, from 1 to 20.
PLACES = bytes.fromhex("1C 31 37 22 16 28 01 07 10 2B 0A 13 25 0D 2E 04 34 1F 3A 19")


class Effect(NamedTuple):
    frame: bytes
    seconds: float = FLASH_SECONDS


def _frame(
    effect: int, colour: bytes, second: bytes = BLACK, place: int = 0, timing: int = 0x14
) -> bytes:
    is_whole_ring = effect in (RING_ON, RING_BLINK)
    return bytes([effect, *colour, *second, *BLACK, place, 0, timing, 0, 0, is_whole_ring])


def _blink(colour: bytes) -> Effect:
    return Effect(_frame(RING_BLINK, colour, timing=0x1E))


def _flash(bed: Segment) -> Effect:
    if bed.number not in NUMBERS:
        return _blink(GREEN if bed.points else RED)
    colour = (WHITE, BLUE, GREEN)[bed.multiplier - 1]
    return Effect(_frame(bed.multiplier, colour, place=PLACES[bed.number - 1]))


def _zone_lights(zones: list[Zone]) -> bytes:
    """A number has one light for all its beds, so it is white if some gain and others harm."""
    effects: dict[int, set[str]] = {number: set() for number in NUMBERS}
    for zone in zones:
        for bed in zone.segments:
            effects.get(bed.number, set()).add(zone.effect)
    return bytes(ZONE_COLOURS.get(tuple(sorted(each)), 0) for each in effects.values())


def steady(state: State) -> bytes:
    """Return the zones and targets while a dart is expected, and yellow while people wait."""
    if not state.ready:
        return WAIT if state.phase in ("throwing", "takeout") else ALL_OFF
    lights = bytearray(_zone_lights(state.zones or []))
    # Zones that light every number, as in X01, would not show where to aim.
    if not (shows_zones := any(lights) and not all(lights)):
        lights = bytearray(ALL_OFF)
    for target in reversed(state.targets):
        has_colour = target.purpose in STEADY_COLOURS or not shows_zones
        if has_colour and target.segment.number in NUMBERS:
            lights[target.segment.number - 1] = STEADY_COLOURS.get(target.purpose, STEADY_WHITE)
    return bytes(lights)


def effect_of(before: State, state: State) -> Effect | None:
    was, turn = before.turn, state.turn
    if not turn:
        return None
    if state.phase == "finished":
        return None if before.phase == "finished" else Effect(_frame(RING_ON, GOLD), WIN_SECONDS)
    is_same_turn = was and (
        (before.game_id, before.leg, before.round, was.player)
        == (state.game_id, state.leg, state.round, turn.player)
    )
    if turn.darts and (not was or not is_same_turn or len(turn.darts) > len(was.darts)):
        return _blink(RED) if turn.bust else _flash(turn.darts[-1].segment)
    if state.ready and not (before.ready and is_same_turn):
        colour = SIDE_COLOURS[(turn.next or turn).side % len(SIDE_COLOURS)]
        return Effect(_frame(SWEEP, colour, WHITE, place=0x10, timing=0x05))
    return None


async def follow_the_game(driver: Driver[Any], write: Write) -> None:
    """Only the latest state is shown, so fast play builds up no backlog."""
    state, lit = driver.state, None
    effect: Effect | None = None
    while True:
        frame = effect.frame if effect else steady(state)
        if effect or frame != lit:
            await write(frame)
            await asyncio.sleep(BETWEEN_WRITES_SECONDS)
        lit = frame
        rest = effect.seconds - BETWEEN_WRITES_SECONDS if effect else None
        if await driver.changed_from(state, rest):
            await asyncio.sleep(YIELD_SECONDS)
        effect, state = effect_of(state, driver.state), driver.state
