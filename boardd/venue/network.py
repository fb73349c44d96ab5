"""What the venue needs in order to reach the boards of other daemons."""

from typing import Protocol

from boardd.protocol.commands import Command
from boardd.protocol.replies import Reply
from boardd.protocol.state import SharedMatch
from boardd.protocol.status import Status


class Network(Protocol):
    def publish_match(self, host: str, match: SharedMatch | None) -> None:
        """Tell other daemons of the match on one of this daemon's boards, or that it has none."""

    def status_of(self, board: str) -> Status | None:
        """Return the status of another daemon's board, or None if it is out of reach."""

    def has_lost_name(self, board: str) -> bool:
        """Return whether the others know another daemon's board by this board's name."""

    def claimed_names(self) -> set[str]:
        """Return the names of the boards that other daemons claim, even those that are offline."""

    async def send_command(self, host: str, command: Command) -> Reply:
        """Send a command once to another daemon's board, and wait for its reply for ever."""
