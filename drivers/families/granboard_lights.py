"""A GranBoard's ring of lights. Only frames that several owners' programs agree on are sent."""

import asyncio
import time
from typing import Any

from boardd.drivers.driver import Driver
from boardd.drivers.lighting import (
    BLACK,
    GOLD,
    GREEN,
    RED,
    WHITE,
    YELLOW,
    YIELD_SECONDS,
    Effect,
    Lighting,
    Look,
)
from boardd.drivers.link import Write
from boardd.protocol.segments import NUMBERS

# Four writes a second is the most that owners report keeping up.
BETWEEN_WRITES_SECONDS = 0.25

ALL_OFF = bytes(len(NUMBERS))
# The palette of steady lights. Models differ on its other hues.
PALETTE = {BLACK: 0, RED: 1, YELLOW: 3, GREEN: 4, WHITE: 7}
RING_ON, RING_BLINK, SWEEP = 0x14, 0x17, 0x11
# The light beside each number, from 1 to 20.
PLACES = bytes.fromhex("1C 31 37 22 16 28 01 07 10 2B 0A 13 25 0D 2E 04 34 1F 3A 19")


def _frame(
    effect: int, colour: bytes, second: bytes = BLACK, place: int = 0, timing: int = 0x14
) -> bytes:
    is_whole_ring = effect in (RING_ON, RING_BLINK)
    return bytes([effect, *colour, *second, *BLACK, place, 0, timing, 0, 0, is_whole_ring])


def steady_frame(look: Look) -> bytes:
    lit, rest = dict(look.numbers), YELLOW if look.kind == "wait" else BLACK
    return bytes(PALETTE[lit.get(number, rest)] for number in NUMBERS)


def effect_frame(effect: Effect) -> bytes:
    if bed := effect.bed:
        return _frame(bed.multiplier, effect.colour, place=PLACES[bed.number - 1])
    if effect.kind == "blink":
        return _frame(RING_BLINK, effect.colour, timing=0x1E)
    if effect.kind == "turn":
        return _frame(SWEEP, effect.colour, WHITE, place=0x10, timing=0x05)
    return _frame(RING_ON, GOLD)


async def follow_the_game(driver: Driver[Any], write: Write) -> None:
    """Only the latest state is shown, so fast play builds up no backlog."""
    lighting = Lighting(driver.state)
    effect: Effect | None = None
    lit = None
    while True:
        # The board plays an effect by itself, so each is written once, even if it is like the last.
        is_new_effect = lighting.effect and lighting.effect is not effect
        effect = lighting.effect
        frame = effect_frame(effect) if effect else steady_frame(lighting.look)
        if is_new_effect or frame != lit:
            await write(frame)
            await asyncio.sleep(BETWEEN_WRITES_SECONDS)
        lit = frame
        rest = lighting.effect_seconds_left(time.monotonic())
        if await driver.changed_from(lighting.state, rest):
            await asyncio.sleep(YIELD_SECONDS)
        lighting.follow(driver.state, time.monotonic())
