"""Draws looks and effects on a ring of LEDs, as three bytes for each. It does no I/O."""

from collections.abc import Callable

from boardd.config.light_settings import FEWEST_LEDS, MOST_LEDS, LightSettings
from boardd.drivers.lighting import BLACK, BLUE, GOLD, GREEN, WHITE, YELLOW, Colour, Effect, Look
from boardd.protocol.errors import BoarddError
from boardd.protocol.geometry import CLOCKWISE
from boardd.protocol.segments import BULL

WEDGES = len(CLOCKWISE)
# The colour of whoever is up must not outshine their targets.
GLOW = 0.35
# Three flashes a second or more can bring on a fit.
BLINK_SECONDS = 0.4
WIN_WEDGES_A_SECOND = 10
# No LED is beside the bull, so it is marked at the four corners. These are parts of a whole turn.
CORNERS = (1 / 8, 3 / 8, 5 / 8, 7 / 8)


class Ring:
    def __init__(self, settings: LightSettings, leds_of_lamp: int) -> None:
        """Raise `BoarddError` if the ring does not fit on the lamp's strip."""
        leds = settings.leds or leds_of_lamp - settings.skip_leds
        if (needed := settings.skip_leds + max(leds, FEWEST_LEDS)) > leds_of_lamp:
            raise BoarddError(
                f"has {leds_of_lamp} LEDs, and the ring needs {needed}; check `leds` and "
                "`skip_leds`, and the length in WLED's LED Preferences"
            )
        if leds > MOST_LEDS:
            raise BoarddError(f"has {leds_of_lamp} LEDs; set `leds` to those around the board")
        self.leds_of_lamp = leds_of_lamp
        way = 1 if settings.direction == "clockwise" else -1
        start = CLOCKWISE.index(settings.starts_at) * leds
        # These count clockwise from the middle of the 20, in whole numbers, so that rounding
        # leaves no number without an LED. A wedge is `leds` wide.
        places = [start + (way * led - settings.nudge) * WEDGES for led in range(leds)]
        self._wedges = [(2 * place + leds) // (2 * leds) % WEDGES for place in places]
        self._corners = [
            round(way * (leds * corner - start / WEDGES + settings.nudge)) % leds
            for corner in CORNERS
        ]
        self._brightness = settings.brightness / 100
        self._white = _dimmed(WHITE, settings.white / 100)

    def draw_look(self, look: Look) -> bytes:
        if look.kind == "wait":
            return self._draw(lambda wedge: YELLOW)
        glow = bytes(map(max, _dimmed(look.side, GLOW), self._white))
        if look.kind == "decide":
            return self._draw(lambda wedge: self._white if wedge % 2 else glow)
        lit = dict(look.numbers)
        marks = dict.fromkeys(self._corners, lit[BULL]) if BULL in lit else {}
        return self._draw(lambda wedge: lit.get(CLOCKWISE[wedge], glow), marks)

    def draw_effect(self, effect: Effect, seconds_left: float) -> bytes:
        colour, rest, age = effect.colour, self._white, effect.seconds - seconds_left
        if bed := effect.bed:
            return self._draw(lambda wedge: colour if CLOCKWISE[wedge] == bed.number else rest)
        if effect.kind == "blink":
            is_on = age % BLINK_SECONDS < 0.75 * BLINK_SECONDS
            return self._draw(lambda wedge: colour if is_on else rest)
        if effect.kind == "turn":
            # The colour runs down both sides from the top, in the first half of the time.
            reach = WEDGES * age / effect.seconds
            return self._draw(lambda wedge: colour if min(wedge, WEDGES - wedge) <= reach else rest)
        turned = int(age * WIN_WEDGES_A_SECOND)
        return self._draw(lambda wedge: GOLD if (wedge - turned) % 10 < 5 else colour)

    def draw_line_up(self) -> bytes:
        lit = {20: WHITE, 6: GREEN}
        return self._draw(lambda wedge: lit.get(CLOCKWISE[wedge], BLACK), {0: BLUE})

    def _draw(
        self, colour_of: Callable[[int], Colour], marks: dict[int, Colour] | None = None
    ) -> bytes:
        """Colour each wedge, counting clockwise from the 20, and then any single LEDs."""
        colours = [_dimmed(colour_of(wedge), self._brightness) for wedge in range(WEDGES)]
        leds = [colours[wedge] for wedge in self._wedges]
        for led, colour in (marks or {}).items():
            leds[led] = _dimmed(colour, self._brightness)
        return b"".join(leds)


def _dimmed(colour: Colour, part: float) -> Colour:
    return bytes([round(level * part) for level in colour])
