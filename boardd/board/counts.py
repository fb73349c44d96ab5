"""Counts what a board does, for `/metrics`. Plain numbers cost nothing if nobody asks for them."""

from bisect import bisect_left
from typing import get_args

from boardd.board.board import Board
from boardd.board.listener import BoardListener, SavedEvent
from boardd.protocol.events import DartThrown, Ignored, IgnoreReason, Revised, RevisionKind
from boardd.protocol.status import Status

# These run from a fast disk's commit to an SD card's stall.
COMMIT_BOUNDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)


class BoardCounts(BoardListener):
    def __init__(self, board: Board) -> None:
        self.darts = 0
        self.ignored = dict.fromkeys(get_args(IgnoreReason), 0)
        self.revisions = dict.fromkeys(get_args(RevisionKind), 0)
        self.connections = 0
        self.commits = [0] * (len(COMMIT_BOUNDS) + 1)  # The last has those beyond every bound.
        self.commit_seconds = 0.0
        self._writer = board.writer
        self._is_connected = False
        board.add_listener(self)

    def on_events(self, events: list[SavedEvent]) -> None:
        seconds = self._writer.latest_commit_seconds
        self.commits[bisect_left(COMMIT_BOUNDS, seconds)] += 1
        self.commit_seconds += seconds
        for event, _ in events:
            # `isinstance` is several times slower on a model.
            if type(event) is DartThrown:
                self.darts += 1
            elif type(event) is Ignored:
                self.ignored[event.reason] += 1
            elif type(event) is Revised:
                self.revisions[event.type] += 1

    def on_status(self, status: Status) -> None:
        self.connections += status.connected and not self._is_connected
        self._is_connected = status.connected
