"""A simulated player, who throws at the game's first target."""

import asyncio
from random import Random
from typing import Annotated

from pydantic import Field

from boardd.drivers.driver import Driver, Listener
from boardd.drivers.settings import Unfiltered
from boardd.protocol.geometry import segment_at, throw_at
from boardd.protocol.models import AS_NUMBER, Name
from boardd.protocol.segments import MISS
from boardd.protocol.signals import Cue, Hit
from boardd.protocol.state import State

# The simulator waits for each dart to score, but only this long, as a filter may have ignored it.
PATIENCE_SECONDS = 3


class SimulatorSettings(Unfiltered):
    spread_mm: Annotated[float, Field(ge=0, le=200), AS_NUMBER] = Field(
        25, description="The standard deviation on each axis: 12 is an expert, 45 a beginner."
    )
    interval_seconds: Annotated[float, Field(ge=0, le=600), AS_NUMBER] = Field(
        1, description="Between darts."
    )
    players: list[Name] | None = Field(None, description="Whom it throws for. By default, all.")
    seed: int | None = Field(None, description="Makes the throws repeatable.")


def next_signal(state: State, spread: float, random: Random) -> Hit | Cue | None:
    """Return the next signal from a player who has only the board and its button."""
    if state.phase in ("takeout", "deciding"):
        return Cue.BUTTON
    if state.phase != "throwing":
        return None
    if not state.targets and any(action.name == "stop" for action in state.actions):
        return Cue.BUTTON
    x, y = throw_at(state.targets[0].segment if state.targets else MISS, spread, random)
    return Hit.on(segment_at(x, y), x, y)


class Simulator(Driver[SimulatorSettings]):
    """No hardware: plays any game that is started, with a Gaussian spread."""

    settings_model = SimulatorSettings
    is_simulated = True

    def __init__(self, settings: SimulatorSettings) -> None:
        super().__init__(settings)
        self._random = Random(settings.seed)

    def _is_up(self, state: State) -> bool:
        turn, players = state.turn, self.settings.players
        involved = {each.player for each in (turn, turn and turn.next) if each}
        return players is None or bool(involved.intersection(players))

    async def run(self, listener: Listener) -> None:
        listener.connected()
        while True:
            await asyncio.sleep(self.settings.interval_seconds)
            state = self.state
            if self._is_up(state) and (
                signal := next_signal(state, self.settings.spread_mm, self._random)
            ):
                listener.signal(signal)
            await self.changed_from(state, PATIENCE_SECONDS)
