"""Decides which of this daemon's boards plays in which other board's match.

The board that keeps a match is its host. A board that the match names joins it: it shows the
host's state, and forwards its signals and commands there. Boards of one daemon reach each other
directly, so they need no network.
"""

import asyncio
import json
from collections import defaultdict

from boardd.board.board import Board
from boardd.board.listener import BoardListener, SavedEvent
from boardd.board.peers import Peers
from boardd.board.running import RunningBoards
from boardd.board.seating import takes_darts_for
from boardd.journal.venue_store import JoinedMatch
from boardd.protocol.commands import Command
from boardd.protocol.replies import Reply
from boardd.protocol.state import SharedMatch
from boardd.protocol.status import Status
from boardd.venue.known_boards import MOST_BOARDS, KnownBoards
from boardd.venue.network import Network
from boardd.venue.problems import problems_of

SETTLED_YET_SECONDS = 0.1


class Venue(Peers):
    def __init__(self, boards: RunningBoards, network: Network) -> None:
        self._boards = boards.by_name
        self._network = network
        self.known_boards = KnownBoards(boards.journal)
        self._matches: dict[str, SharedMatch] = {}  # By host, in the order in which they began.
        # By the board that has joined: the match, and whether that board was cut off from it.
        self._shown: dict[str, tuple[SharedMatch, bool]] = {}
        # By host: its game, and the boards that can take a dart for it.
        self._open_boards: dict[str, tuple[int | None, set[str]]] = {}
        # For each board, the hosts whose match was on during its own game. It joins none of them
        # until it is idle, or an undo of its own winning dart would go to that match.
        self._skipped_hosts: dict[str, set[str]] = defaultdict(set)
        # No board may leave the match that it was in before every match is known.
        self._is_updating = True
        boards.follow(self._on_added, self._on_removed)
        self._is_updating = False
        self.update()

    def status_of(self, board: str) -> Status | None:
        for own in self._boards.values():
            if own.name.casefold() == board.casefold():
                return own.status
        return self._network.status_of(board)

    async def board_names(self) -> set[str]:
        return {*self._boards, *self._network.claimed_names(), *await self.known_boards.names()}

    async def send(self, host: str, command: Command) -> Reply:
        if host not in self._boards:
            return await self._network.send_command(host, command)
        reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()
        size = len(command.model_dump_json())
        self._boards[host].submit_parsed(command, size, reply.set_result)
        return await asyncio.shield(reply)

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
                problems = list(problems_of(board, self.status_of))
                if problems != board.status.health.venue:
                    board.report_status(venue=problems)
                self._note_open_boards(board)
        finally:
            self._is_updating = False

    def _on_added(self, board: Board) -> None:
        board.add_listener(_Listener(self, board))
        board.guest.connect(self)
        board.guest.on_delivery = self.update
        self.on_board_changed(board, [])
        if (joined := board.guest.match) and joined.host not in self._boards:
            self.set_match(joined.host, SharedMatch(state=joined.state, events=[]))

    def _on_removed(self, board: Board) -> None:
        for notes in (self._shown, self._open_boards, self._skipped_hosts):
            notes.pop(board.name, None)
        self.set_match(board.name, None)

    def _join_or_leave(self, board: Board) -> None:
        if board.state.phase != "finished":
            is_idle = board.state.phase == "idle"
            self._skipped_hosts[board.name] = set(() if is_idle else self._matches)
        guest, earlier_host, host = board.guest, board.guest.host, self._host_for(board)
        if host:
            match = self._matches[host]
            guest.follow(JoinedMatch(host, match.state))
            shown, was_cut_off = self._shown.get(board.name, (None, False))
            if shown is not match or was_cut_off != guest.is_cut_off:
                self._shown[board.name] = match, guest.is_cut_off
                # Without its host, a guest cannot know who is due.
                update = {"ready": False} if guest.is_cut_off else {}
                events = [json.dumps(event) for event in match.events if shown is not match]
                board.show_shared(match.state.model_copy(update=update), events)
        elif earlier_host:
            guest.follow(None)
            self._shown.pop(board.name, None)
            board.show_shared(board.state, [])
        game_id = guest.match.state.game_id if guest.match else None
        if (host, game_id) != (board.status.plays_in, board.status.joined_game_id):
            board.report_status()

    def _note_open_boards(self, board: Board) -> None:
        game_id, names = board.state.game_id, board.state.boards.values()
        now_open = game_id, {n for n in names if takes_darts_for(board.name, game_id, n, self)}
        if names and now_open != self._open_boards.get(board.name):
            board.check_ready()
        self._open_boards[board.name] = now_open

    def _host_for(self, board: Board) -> str | None:
        """Return the host of the latest match in which this board should play."""
        for host, match in reversed(self._matches.items()):
            state, has_joined = match.state, board.guest.host == host
            if (
                host != board.name
                and board.name.casefold() in map(str.casefold, state.boards.values())
                and host not in self._skipped_hosts[board.name]
                and (host in self._boards or not self._network.has_lost_name(board.name))
                and (has_joined or (state.phase != "finished" and self.status_of(host)))
            ):
                return host
        return None


class _Listener(BoardListener):
    def __init__(self, venue: Venue, board: Board) -> None:
        self._venue = venue
        self._board = board
        self._settling: asyncio.Task[None] | None = None

    def on_events(self, events: list[SavedEvent]) -> None:
        self._venue.on_board_changed(self._board, events)

    def on_status(self, status: Status) -> None:
        if status.plays_in:
            self._venue.update()
        if status.settling and (not self._settling or self._settling.done()):
            self._settling = asyncio.create_task(self._report_once_settled())

    async def _report_once_settled(self) -> None:
        while self._board.status.settling:
            await asyncio.sleep(SETTLED_YET_SECONDS)
            self._board.report_status()
