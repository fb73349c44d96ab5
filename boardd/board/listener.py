"""What MQTT, the page and the records implement in order to follow a board."""

from typing import NamedTuple

from boardd.config.board_setup import BoardSetup
from boardd.protocol.events import Event
from boardd.protocol.signals import Cue, Hit
from boardd.protocol.state import State
from boardd.protocol.status import Status


class SavedEvent(NamedTuple):
    """An event that is on disk, with its JSON, so that no listener need serialise it again."""

    event: Event
    json: str


class BoardListener:
    """A subclass overrides what it wants to hear of. It must never make the board wait."""

    def on_signal(self, signal: Hit | Cue) -> None:
        """Called with each hit and press before it is saved, for lights and sound."""

    def on_state(self, state_json: str | None, events: list[SavedEvent]) -> None:
        """Called first once a change is saved, for screens. The state is None if it is the same."""

    def on_events(self, events: list[SavedEvent]) -> None:
        """Called after every listener's `on_state`, for work that screens should not wait for."""

    def on_shared_state(self, state_json: str, events_json: list[str]) -> None:
        """Called with each change to a match on another board in which this one plays."""

    def on_call(self, call_json: str) -> None:
        """Called with what the caller makes of a change, after that change's state."""

    def on_status(self, status: Status) -> None:
        """Called whenever the board's status changes."""

    def on_shown(self, state: State) -> None:
        """Called last, for lights, with the board's own state or that of a match that it joined."""

    def on_setup(self, setup: BoardSetup) -> None:
        """Called when the board has been given new settings."""
