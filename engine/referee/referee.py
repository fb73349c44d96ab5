"""Everything that happens at a board reaches its session through here.

Times are seconds on any clock that never jumps.
"""

import math
from collections.abc import Callable

from boardd.engine.referee.judge import TakeoutSettings
from boardd.engine.referee.room import Room
from boardd.engine.referee.turn_change import TurnChange
from boardd.engine.session.entries import Amended, ByBot, Entry, Ignore
from boardd.engine.session.session import Session, Step
from boardd.protocol.commands import Correct, Next, Remove
from boardd.protocol.events import IgnoreReason
from boardd.protocol.signals import Amendment, Cue, Hit

# This is the name of another board that plays in this one's match, with its settings.
Guest = tuple[str, TakeoutSettings]

# A board amends only the darts of the visit in hand.
MOST_AMENDABLE = 32


class Referee:
    def __init__(self, session: Session, board: str, settings: TakeoutSettings) -> None:
        self.home = Room(session, "", board, settings)
        # This board's hits count from this time on. It is None if nobody ever waits for it.
        self.hits_count_at: float | None = None
        # This says whether a dart thrown now at another board would reach this match.
        self.takes_darts_at: Callable[[str], bool] = lambda board: True
        self._session = session
        self._rooms = {"": self.home}
        self._change = TurnChange(session)
        self._reported: dict[str, list[int]] = {}  # the origins of each room's latest hits

    def recall(self, now: float, seconds_ago: float | None) -> None:
        """Go on after a restart. The board's last signal came `seconds_ago`, if that is known."""
        self.home.recall(now, seconds_ago)
        if seconds_ago is not None:
            self._change.note_press(now - seconds_ago, changes_game=True)

    def take_signal(
        self,
        signal: Hit | Cue | Amendment,
        now: float,
        reason: IgnoreReason | None = None,
        guest: Guest | None = None,
        gap: float | None = math.inf,
    ) -> Step | None:
        """`reason` is the hit filter's, if that has dropped the signal.

        A signal that was held up on its way has a `gap`: the seconds since its board's last one by
        that board's own clock, or None if that board does not know.
        """
        self.think()
        session = self._session
        room, was_ready, origin = self._room_for(guest), session.is_ready, session.seq + 1
        if gap != math.inf:
            room.note_gap(now, gap)
        if isinstance(signal, Amendment):
            repair = self._repair_for(signal, room)
            return self.take_command(Amended(repair), now) if repair else None
        if not (step := room.take(signal, reason, now, self._change.seconds_since(now))):
            return None
        if isinstance(signal, Cue) and signal is not Cue.UNDO and room.settings.takeout_seconds:
            self._change.note_press(now, step.changes_game)
        if isinstance(signal, Hit):
            if step.changes_game:
                self._change.note_dart()
            reported = self._reported.setdefault(room.name, [])
            reported[:] = *reported[-MOST_AMENDABLE:], origin
        if step.changes_game and len(self._rooms) > 1:
            for other in self._rooms.values():
                if other is not room:
                    other.follow(None, now)
        self._update_ready(step, was_ready, now)
        return step

    def take_command(self, entry: Entry, now: float) -> Step:
        """Take a command or a bot's move, or raise `Refusal` and change nothing."""
        self.think()
        session, was_ready = self._session, self._session.is_ready
        move = entry.move if isinstance(entry, ByBot) else entry
        if isinstance(entry, Next):
            session.check_is_current(entry.if_seq)
            if self._change.swallows(entry, now, bool(self.home.settings.takeout_seconds)):
                return session.apply(Ignore(Cue.BUTTON, "takeout"))
            rooms = self._rooms.values() if entry.tapped else ()
            entry = next(filter(None, (room.revision_for_a_tap(now) for room in rooms)), entry)
        step = session.apply(entry)
        if step.changes_game:
            is_new_game = session.game_id != step.earlier_game
            self._change.note_command(now, isinstance(move, Next), is_new_game)
            if is_new_game:
                self._rooms, self._reported = {"": self.home}, {}
            for room in self._rooms.values():
                room.follow(entry, now)
                if isinstance(move, Next) and not isinstance(entry, ByBot):
                    room.note_next(now)
        self._update_ready(step, was_ready, now)
        return step

    def take_time(self, now: float) -> Step | None:
        """Return a step if `ready` has changed, with time or with the board's connection."""
        step = self._session.empty_step()
        self._update_ready(step, self._session.is_ready, now)
        return step if step.events else None

    def seconds_to_ready(self, now: float) -> float | None:
        """Return when to call `take_time`, or None if only a signal or a command can make it so."""
        ready_at = self.ready_at()
        if (
            ready_at in (None, math.inf)
            or self._session.is_ready
            or not self._session.expects_a_dart
        ):
            return None
        # A timer may fire a little early.
        return max(0, (ready_at or 0) - now) + 0.002

    def seconds_of_doubt(self, now: float) -> float:
        """Return how long a bot should wait, as its move would make a doubtful judgement final."""
        return max(room.seconds_of_doubt(now) for room in self._rooms.values())

    @property
    def has_thinking_to_do(self) -> bool:
        return any(room.settings.takeout_seconds for room in self._rooms.values())

    def think(self) -> None:
        """Call it once a step has been shown, so that the next signal need not wait for it."""
        for room in self._rooms.values():
            if room.settings.takeout_seconds:
                room.judge.think()

    def ready_at(self) -> float | None:
        """Return from when a dart is expected. None if this board never makes anybody wait."""
        sheet, room = self._session.sheet, self.home
        due = sheet.match.due.player if sheet else ""
        if sheet and sheet.boards and not room.is_here(due):
            if due in sheet.boards and not self.takes_darts_at(sheet.boards[due]):
                return math.inf
            if not (heard := [each for each in self._rooms.values() if each.is_here(due)]):
                return -math.inf
            room = heard[0]
        if room.awaits_button:
            return math.inf
        if room is self.home and self.hits_count_at is not None:
            return max(room.pulled_at, self.hits_count_at)
        return room.pulled_at if any(room.settings) or len(self._rooms) > 1 else None

    def _update_ready(self, step: Step, was_ready: bool, now: float) -> None:
        if (ready_at := self.ready_at()) is not None:
            self._session.set_waiting(now < ready_at, step, was_ready)
        else:
            self._session.stop_waiting()

    def _room_for(self, guest: Guest | None) -> Room:
        if not guest:
            return self.home
        name, settings = guest[0].casefold(), guest[1]
        if name not in self._rooms or self._rooms[name].settings != settings:
            self._rooms[name] = Room(self._session, name, name, settings)
            self._rooms[name].recall(-math.inf, None)
        return self._rooms[name]

    def _repair_for(self, amendment: Amendment, room: Room) -> Correct | Remove | None:
        """Return None if that hit never scored, or a person has put it right since."""
        sheet, reported = self._session.sheet, self._reported.get(room.name, [])
        if not sheet or not 0 < amendment.back <= len(reported):
            return None
        origin = reported[-amendment.back] if amendment.hit else reported.pop(-amendment.back)
        found = sheet.seen_darts_since(origin).get(origin)
        if not found or found[1].segment != amendment.was:
            return None
        if hit := amendment.hit:
            return Correct(dart=found[0], segment=hit.segment, x=hit.x, y=hit.y)
        return Remove(dart=found[0])
