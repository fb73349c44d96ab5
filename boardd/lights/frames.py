"""Chooses what a ring shows at each moment: the game, the test pattern, or the lamp's own look."""

from boardd.drivers.lighting import Lighting
from boardd.lights.ring import Ring
from boardd.protocol.state import State

# A game that people have walked away from must not keep the lamp all night.
ABANDONED_SECONDS = 600


class Frames:
    def __init__(self, state: State, now: float, line_up: bool) -> None:
        self._lighting = Lighting(state)
        self._changed_at = now
        self._is_lining_up = line_up

    @property
    def is_moving(self) -> bool:
        return self._lighting.effect is not None

    def follow(self, state: State, now: float) -> None:
        lighting, look = self._lighting, self._lighting.look
        if state is not lighting.state:
            self._changed_at = now
        lighting.follow(state, now)
        if lighting.effect or lighting.look != look:
            self._is_lining_up = False

    def draw(self, ring: Ring, now: float) -> bytes | None:
        """Return None while the lamp should have its own look."""
        lighting = self._lighting
        if now - self._changed_at > ABANDONED_SECONDS:
            return None
        if self._is_lining_up:
            return ring.draw_line_up()
        if lighting.effect:
            return ring.draw_effect(lighting.effect, lighting.effect_seconds_left(now) or 0)
        return None if lighting.look.kind == "idle" else ring.draw_look(lighting.look)
