"""What follows a board."""

from boardd.journal.store import StoredEvent
from boardd.protocol.signals import Cue, Hit
from boardd.protocol.status import Status


class BoardListener:
    """A subclass hears what it overrides. It must never make the board wait."""

    def on_signal(self, signal: Hit | Cue) -> None:
        """Ahead of the disk."""

    def on_state(self, state_json: str | None, events: list[StoredEvent]) -> None:
        """For what people are waiting to see."""

    def on_events(self, events: list[StoredEvent]) -> None:
        """For what can wait until every screen has the change."""

    def on_shared_state(self, state_json: str, events: list[StoredEvent]) -> None:
        """The same as `changed`, of a match on another board in which this one plays."""

    def on_status(self, status: Status) -> None:
        """When it differs from the last."""
