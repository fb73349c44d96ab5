"""Makes a board apply each command's id once."""

from collections import deque

from boardd.journal.journal import Journal
from boardd.journal.store import Store
from boardd.protocol.commands import Command, CommandId, already_applied


class RecentRelays(deque[CommandId]):
    """The ids of the latest relays. The journal lacks those that led to no event."""

    def __init__(self) -> None:
        super().__init__(maxlen=256)


async def refuse_a_duplicate(command: Command, board: str, journal: Journal) -> None:
    if command.id is not None and await journal.call(Store.has_command, board, command.id):
        raise already_applied(command.id)
