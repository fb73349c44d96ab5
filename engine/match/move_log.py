"""The moves of a match so far, and the only way to change them.

Every change replaces the log's tail. Play replaces an empty tail; a repair replaces a longer
one; undo and redo swap the two tails back. Checkpoints keep the cost to the length of the tail.
"""

import pickle
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from operator import attrgetter

from boardd.engine.match.edits import Edit, Tail
from boardd.engine.match.match import Match
from boardd.engine.match.moves import (
    ActionMove,
    ConcedeMove,
    DartMove,
    GoOn,
    JoinMove,
    LeaveMove,
    Move,
    OutOfPlace,
    SubstituteMove,
)
from boardd.engine.match.play import Play
from boardd.protocol.errors import Refusal
from boardd.protocol.events import Event

MOVES_PER_CHECKPOINT = 16


class Conflict(Refusal):
    """A change would make a later move impossible. That move comes after `last_sound_dart`."""

    def __init__(self, message: str, last_sound_dart: int) -> None:
        super().__init__(message, "conflict")
        self.last_sound_dart = last_sound_dart


class MoveLog(Play):
    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.moves: list[Move] = []
        self.counted: list[bool] = []
        self.dart_indexes: list[int] = []
        # These are the events of the moves that the latest change played.
        self.events: list[Event] = []
        # The latest change left this many darts alone, counting from the first.
        self.darts_kept = 0
        # These edits have not been handed to the journal yet.
        self.edits: list[Edit] = []
        self._checkpoints = [pickle.dumps(match)]
        self._undo: list[Tail] = []
        self._redo: list[Tail] = []

    def index_at(self, origin: int) -> int:
        """Return the index of the first move that came at or after an event."""
        return bisect_left(self.moves, origin, key=attrgetter("origin"))

    def index_of_dart(self, number: int) -> int:
        if not 1 <= number <= len(self.dart_indexes):
            raise Refusal(f"there is no dart {number}: this game has {len(self.dart_indexes)}")
        return self.dart_indexes[number - 1]

    def dart(self, number: int) -> DartMove:
        move = self.moves[self.index_of_dart(number)]
        assert isinstance(move, DartMove)
        return move

    def opens_hand(self, number: int) -> bool:
        """Say whether a dart follows a pull or another player's dart."""
        if number == 1:
            return True
        dart, before = self.dart(number), self.dart(number - 1)
        between = self.moves[self.index_of_dart(number - 1) : self.index_of_dart(number)]
        is_pulled = any(isinstance(move, GoOn) for move in between)
        return is_pulled or (dart.seat, dart.leg) != (before.seat, before.leg)

    @property
    def is_untouched(self) -> bool:
        """No person has changed the match, though a bot may have begun it."""
        return not (self._undo or self._redo)

    @property
    def changes(self) -> int:
        """This many changes can be undone."""
        return len(self._undo)

    def undo_takes_back(self, number: int) -> bool:
        """Say whether the latest change was the play that added this dart."""
        latest = self._undo[-1] if self._undo else None
        return bool(latest and not latest.moves and latest.start <= self.index_of_dart(number))

    def seen_darts_since(self, origin: int) -> dict[int, tuple[int, DartMove]]:
        """Return the darts from an event on, with their numbers, by origin. Skip unseen misses."""
        first = bisect_left(self.dart_indexes, self.index_at(origin)) + 1
        darts = ((number, self.dart(number)) for number in range(first, len(self.dart_indexes) + 1))
        return {dart.origin: (number, dart) for number, dart in darts if not dart.assumed}

    def append(self, move: Move) -> bool:
        """Play a move, and say whether it counts. Call it only within `change`."""
        if isinstance(move, ActionMove) and move.about:
            move.action = move.action.model_copy(update={"dart": self._number_of(move)})
        counted = self.match.play(move)
        self.events += self.match.take_events()
        if isinstance(move, DartMove):
            self.dart_indexes.append(len(self.moves))
        self.moves.append(move)
        self.counted.append(counted)
        if len(self.moves) % MOVES_PER_CHECKPOINT == 0:
            self._checkpoints.append(pickle.dumps(self.match))
        return counted

    def extend(self, moves: Iterable[Move]) -> None:
        for move in moves:
            self.append(move)

    @contextmanager
    def change(self, start: int | None = None) -> Iterator[list[Move]]:
        """Remove the moves from `start` on and yield them, so that the caller can append others.

        The block is one step for undo. If it raises, the removed moves are put back.
        """
        old = self._cut(len(self.moves) if start is None else start)
        try:
            yield old.moves
        except Exception as error:
            darts_kept = self.darts_kept
            self._restore(old.start)
            self.extend(old.moves)
            if isinstance(error, OutOfPlace) and error.move in old.moves:
                sound = old.moves[: old.moves.index(error.move)]
                last = darts_kept + sum(isinstance(move, DartMove) for move in sound)
                message = f"{_describe(error.move, last)} could not stand: {error}"
                raise Conflict(message, last) from None
            raise
        self._undo.append(old)
        self._redo.clear()
        self.edits.append(Tail(old.start, self.moves[old.start :]))

    def join_to_the_last(self) -> None:
        """Make the latest change part of the one before, whose tail already covers it."""
        self._undo.pop()
        self.edits.append("join")

    def drop_the_last(self) -> None:
        """Take back the latest change, and leave nothing to redo."""
        self._swap(self._undo.pop())
        self.edits.pop()

    def at_the_start(self) -> Match:
        return self.match_before(0)

    def match_before(self, index: int) -> Match:
        """Return a copy of the match as it was before a move."""
        checkpoint = index // MOVES_PER_CHECKPOINT
        match: Match = pickle.loads(self._checkpoints[checkpoint])
        for move in self.moves[checkpoint * MOVES_PER_CHECKPOINT : index]:
            match.play(move)
            match.take_events()
        return match

    def undo(self) -> None:
        if not self._undo:
            raise Refusal("there is nothing to undo in this game")
        self._redo.append(self._swap(self._undo.pop()))
        self.edits.append("undo")

    def redo(self) -> bool:
        """Return true if what came back is play, and false if it is a repair."""
        if not self._redo:
            raise Refusal("there is nothing to redo")
        self._undo.append(self._swap(self._redo.pop()))
        self.edits.append("redo")
        return not self._undo[-1].moves

    def _number_of(self, move: ActionMove) -> int:
        """Return the number of the dart that an action is about, which a repair may have moved."""
        for number in range(len(self.dart_indexes), 0, -1):
            if self.dart(number).id == move.about:
                return number
        raise OutOfPlace(move, "the dart that it names would be gone")

    def _swap(self, tail: Tail) -> Tail:
        old = self._cut(tail.start)
        self.extend(tail.moves)
        return old

    def _cut(self, start: int) -> Tail:
        tail = Tail(start, self.moves[start:])
        if tail.moves:
            self._restore(start)
        self.events, self.darts_kept = [], len(self.dart_indexes)
        return tail

    def _restore(self, length: int) -> None:
        checkpoint = length // MOVES_PER_CHECKPOINT
        base = checkpoint * MOVES_PER_CHECKPOINT
        since = self.moves[base:length]
        self.match = pickle.loads(self._checkpoints[checkpoint])
        del self._checkpoints[checkpoint + 1 :], self.moves[base:], self.counted[base:]
        del self.dart_indexes[self.match.darts :]
        self.extend(since)


def _describe(move: Move, darts_before: int) -> str:
    """Name a move by the dart numbers that the user sees, which are those before the repair."""
    if isinstance(move, DartMove):
        return f"dart {darts_before + 1} ({move.seat.player}'s {move.segment})"
    if isinstance(move, ActionMove):
        return (
            f"{move.seat.player}'s {move.action.name.replace('_', ' ')} after dart {darts_before}"
        )
    if isinstance(move, JoinMove):
        return f"{move.player.name}'s joining after dart {darts_before}"
    if isinstance(move, LeaveMove):
        return f"{move.players[0]}'s leaving after dart {darts_before}"
    if isinstance(move, SubstituteMove):
        return f"{move.name}'s taking over after dart {darts_before}"
    if isinstance(move, ConcedeMove):
        return f"the conceding after dart {darts_before}"
    return f"the change of turn after dart {darts_before}"
