"""Every competition in the venue, as one daemon knows them, whatever carries the messages.

It joins this daemon's boards to its own organizer directly, so they need no broker.
"""

import logging
from collections.abc import Callable
from typing import NamedTuple, Protocol

from pydantic import ValidationError

from boardd.board.board import Board
from boardd.board.listener import BoardListener
from boardd.board.peers import Peers
from boardd.board.running import RunningBoards
from boardd.competition.board_runner import BoardRunner
from boardd.competition.organizer import Organizer
from boardd.protocol.competition import CompetitionState
from boardd.protocol.competition_calls import BoardReport, Calls
from boardd.protocol.invalid import explain
from boardd.protocol.status import Status
from boardd.protocol.topics import CompetitionTopic

log = logging.getLogger(__name__)

MOST_FOLLOWED = 128

Message = CompetitionState | Calls | BoardReport
MESSAGES: dict[str, type[Message]] = {
    "state": CompetitionState,
    "calls": Calls,
    "reports": BoardReport,
}


class Network(Protocol):
    def retain(self, topic: CompetitionTopic, payload: str) -> None:
        """Keep this on the broker, through any outage."""

    def send_again(self, competition: str) -> None:
        """Put back what somebody else has cleared or replaced."""

    def clear(self, topic: CompetitionTopic) -> None:
        """Take whatever is retained on a topic off the broker."""

    def forget(self, competition: str) -> None:
        """Publish nothing of it again."""

    def hear_reports(self) -> None:
        """Pass on the boards' reports from now on, which only an organizer needs."""

    def is_online(self, daemon: str) -> bool:
        """Return whether that daemon is in reach."""

    def has_lost_name(self, board: str) -> bool:
        """Return whether the others know another daemon's board by this board's name."""


class Shown(NamedTuple):
    """A competition's state, kept as text, which takes a tenth of the memory."""

    json: str
    organizer: str


class Competitions(BoardListener):
    def __init__(
        self,
        boards: RunningBoards,
        daemon: str,
        peers: Peers,
        network: Network,
        on_change: Callable[[], None],
    ) -> None:
        """`on_change` is called when pages should look again."""
        self.states: dict[str, Shown] = {}
        self.wanted: dict[str, Calls] = {}
        self.organizer = Organizer(
            boards.journal, daemon, peers, self._calls_in_force, self._publish
        )
        self._boards = boards
        self._daemon = daemon
        self._network = network
        self._on_change = on_change
        self._runners: dict[Board, BoardRunner] = {}
        self._published: dict[str, CompetitionState] = {}

    def start(self) -> None:
        self.organizer.tell_all()
        self._boards.follow(self._on_added, self._on_removed)

    async def run(self) -> None:
        try:
            await self.organizer.run()
        finally:
            for runner in self._runners.values():
                runner.stop()

    async def delete(self, competition: str) -> None:
        """A match that is being played goes on, as a game like any other."""
        await self.organizer.delete(competition)
        self._clear(competition)

    def on_status(self, status: Status) -> None:
        self.organizer.wake()

    def receive(self, topic: CompetitionTopic, payload: bytes) -> None:
        """Take a message from the broker. An empty one means that its topic was cleared."""
        competition, is_own = topic.competition, topic.competition in self.organizer.kept
        try:
            message = MESSAGES[topic.kind].model_validate_json(payload) if payload else None
        except ValidationError as error:
            log.debug("refused a competition's message on %s: %s", topic, explain(error))
            return
        if not message:
            if not topic.board:
                (self._network.send_again if is_own else self._drop)(competition)
        elif is_own:
            self._receive_for_own(topic, message)
        elif message.organizer == self._daemon:
            # Its sender has missed the deletion, or the journal is from before it was made.
            self._network.hear_reports()
            self._network.clear(topic)
            self._clear(competition)
        else:
            self._follow(competition, message)

    def _receive_for_own(self, topic: CompetitionTopic, message: Message) -> None:
        if isinstance(message, BoardReport):
            self.organizer.take_report(topic.competition, topic.board, message)
        elif isinstance(message, CompetitionState) and message.organizer != self._daemon:
            self._settle_who_keeps(topic.competition, message)

    def _settle_who_keeps(self, competition: str, theirs: CompetitionState) -> None:
        """A cloned card has the competition too. The longer log wins, and then its first daemon."""
        own, rival = self.organizer.kept[competition].state, theirs.organizer
        is_first = own.organizer == self._daemon
        if (own.seq, is_first, self._daemon) > (theirs.seq, own.organizer == rival, rival):
            self._network.send_again(competition)
        elif self._network.is_online(rival):
            log.warning("the daemon %s keeps %s, so this one only follows it", rival, own.name)
            self.organizer.give_up(competition)
            self._drop(competition)
            self._follow(competition, theirs)

    def _follow(self, competition: str, message: Message) -> None:
        if len({competition, *self.states, *self.wanted}) > MOST_FOLLOWED:
            return
        if isinstance(message, Calls):
            self._want(competition, message)
        elif isinstance(message, CompetitionState) and message.id == competition:
            self._show(competition, Shown(message.model_dump_json(), message.organizer))

    def _calls_in_force(self) -> dict[str, Calls]:
        """A daemon that is gone for good must not keep boards and people from others for ever."""
        is_online = self._network.is_online
        return {each: calls for each, calls in self.wanted.items() if is_online(calls.organizer)}

    def _publish(self, state: CompetitionState, calls: Calls) -> None:
        competition = state.id
        self._network.hear_reports()
        if calls != self.wanted.get(competition):
            self._network.retain(CompetitionTopic(competition, "calls"), calls.model_dump_json())
            self._want(competition, calls)
        if state is not self._published.get(competition):
            self._published[competition] = state
            # A backup may have been restored on another machine.
            text = state.model_copy(update={"organizer": self._daemon}).model_dump_json()
            self._network.retain(CompetitionTopic(competition, "state"), text)
            self._show(competition, Shown(text, self._daemon))

    def _show(self, competition: str, shown: Shown) -> None:
        self.states[competition] = shown
        self._on_change()

    def _want(self, competition: str, calls: Calls) -> None:
        self.wanted[competition] = calls
        self._wake()

    def _clear(self, competition: str) -> None:
        self._drop(competition)
        boards = self.organizer.reports.pop(competition, {})
        reports = [CompetitionTopic(competition, "reports", board) for board in boards]
        own = [CompetitionTopic(competition, "calls"), CompetitionTopic(competition, "state")]
        for topic in (*own, *reports):
            self._network.clear(topic)

    def _drop(self, competition: str) -> None:
        self._network.forget(competition)
        self._published.pop(competition, None)
        if any([self.states.pop(competition, None), self.wanted.pop(competition, None)]):
            self._wake()

    def _wake(self) -> None:
        """One competition's calls decide which boards and people the others can have."""
        for runner in self._runners.values():
            runner.wake()
        self.organizer.wake()
        self._on_change()

    def _on_report(self, competition: str, board: str, report: BoardReport) -> None:
        if competition not in self.organizer.kept:
            topic = CompetitionTopic(competition, "reports", board)
            self._network.retain(topic, report.model_dump_json())
        elif not self._network.has_lost_name(board):
            self.organizer.take_report(competition, board, report)

    def _on_added(self, board: Board) -> None:
        has_lost_name = self._network.has_lost_name
        self._runners[board] = BoardRunner(board, self.wanted, self._on_report, has_lost_name)
        board.add_listener(self)

    def _on_removed(self, board: Board) -> None:
        self._runners.pop(board).stop()
        self.organizer.wake()
