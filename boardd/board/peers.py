"""What a board needs from the other boards of its venue."""

from boardd.protocol.commands import Command
from boardd.protocol.replies import Reply
from boardd.protocol.status import Status


class Peers:
    """The venue overrides all of it. Until there is one, a board is alone."""

    def status_of(self, board: str) -> Status | None:
        """Return None if that board is out of reach."""
        return None

    async def board_names(self) -> set[str]:
        """Return the name of every board there is, even if it is switched off."""
        return set()

    async def send(self, host: str, command: Command) -> Reply:
        """Send a command once to a board that is in reach, and wait for its reply for ever."""
        raise NotImplementedError
