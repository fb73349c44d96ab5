"""Decides which of this daemon's boards plays in which other board's match.

The board that keeps a match is its host. A board that the match names joins it: it shows the
host's state, and forwards its signals and commands there. Boards of one daemon reach each other
directly, so they need no network.
"""

import asyncio
import json
from collections.abc import Sequence

from boardd.board.board import Board
from boardd.board.forwarder import Forwarder
from boardd.board.listener import BoardListener, SavedEvent
from boardd.protocol.commands import Command, Reply
from boardd.protocol.state import SharedMatch
from boardd.protocol.status import Status
from boardd.venue.network import Network
from boardd.venue.problems import problems_of

MOST_BOARDS = 1024


class Venue:
    def __init__(self, boards: Sequence[Board], network: Network) -> None:
        self._boards = {board.name: board for board in boards}
        self._network = network
        self._matches: dict[str, SharedMatch] = {}  # By host, in the order in which they began.
        self._shown: dict[str, SharedMatch] = {}  # By the board that has joined.
        # For each board, the hosts whose match was on during its own game. It joins none of them
        # until it is idle, or an undo of its own winning dart would go to that match.
        self._skipped_hosts: dict[str, set[str]] = {name: set() for name in self._boards}
        self._is_updating = False
        for board in boards:
            board.add_listener(_Listener(self, board))
            self.on_board_changed(board, [])

    def match_of(self, host: str) -> SharedMatch | None:
        return self._matches.get(host)

    def set_match(self, host: str, match: SharedMatch | None) -> None:
        """Note the match that a board of any daemon now hosts, or that it hosts none."""
        earlier = self._matches.get(host)
        if earlier and (not match or match.state.game_id != earlier.state.game_id):
            del self._matches[host]
            for hosts in self._skipped_hosts.values():
                hosts.discard(host)
        if match and len(self._matches) < MOST_BOARDS:
            self._matches[host] = match
        self.update()

    def on_board_changed(self, board: Board, events: list[SavedEvent]) -> None:
        if board.state.boards or board.name in self._matches:
            dumped = [event.model_dump(mode="json") for event, _ in events]
            match = SharedMatch(state=board.state, events=dumped) if board.state.boards else None
            self.set_match(board.name, match)
            self._network.publish_match(board.name, self.match_of(board.name))
        else:
            self.update_if_any_match()

    def update_if_any_match(self) -> None:
        if self._matches:
            self.update()

    def update(self) -> None:
        """Have each board join or leave a match as it now should, and report any problems."""
        # Joining and leaving change statuses, which would call this again.
        if self._is_updating:
            return
        self._is_updating = True
        try:
            for board in self._boards.values():
                self._join_or_leave(board)
            for board in self._boards.values():
                problems = list(problems_of(board, self._status_of))
                if problems != board.status.health.venue:
                    board.report_status(venue=problems)
        finally:
            self._is_updating = False

    def _join_or_leave(self, board: Board) -> None:
        if board.state.phase != "finished":
            is_idle = board.state.phase == "idle"
            self._skipped_hosts[board.name] = set(() if is_idle else self._matches)
        forwarder, host = board.forwarder, self._host_for(board)
        match = self._matches.get(host or "")
        if forwarder and (
            not match or (forwarder.host, forwarder.game_id) != (host, match.state.game_id)
        ):
            board.leave_match()
            del self._shown[board.name]
            if not match:
                board.show_shared(board.state, [])
        if host and match and self._shown.get(board.name) is not match:
            if not board.forwarder:
                board.join_match(Forwarder(board.name, host, match.state.game_id or 0, self._send))
            self._shown[board.name] = match
            board.show_shared(match.state, [json.dumps(event) for event in match.events])
        if board.forwarder is not forwarder:
            board.report_status()

    def _host_for(self, board: Board) -> str | None:
        """Return the host of the latest match in which this board should play."""
        for host, match in reversed(self._matches.items()):
            state, has_joined = match.state, board.forwarder and board.forwarder.host == host
            if (
                host != board.name
                and board.name.casefold() in map(str.casefold, state.boards.values())
                and host not in self._skipped_hosts[board.name]
                and (host in self._boards or not self._network.has_lost_name(board.name))
                and (has_joined or (state.phase != "finished" and self._status_of(host)))
            ):
                return host
        return None

    def _status_of(self, name: str) -> Status | None:
        for board in self._boards.values():
            if board.name.casefold() == name.casefold():
                return board.status
        return self._network.status_of(name)

    async def _send(self, host: str, command: Command) -> Reply | None:
        if host not in self._boards:
            return await self._network.send_command(host, command)
        reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        size = len(command.model_dump_json())
        self._boards[host].submit_parsed(command, size, reply.set_result)
        return await asyncio.shield(reply)


class _Listener(BoardListener):
    def __init__(self, venue: Venue, board: Board) -> None:
        self._venue = venue
        self._board = board

    def on_events(self, events: list[SavedEvent]) -> None:
        self._venue.on_board_changed(self._board, events)

    def on_status(self, status: Status) -> None:
        if status.plays_in:
            self._venue.update()
