"""One board's part in a match: what its signals are, and when it is ready for a dart."""

import math

from boardd.engine.match.judgements import Judgement, Reading
from boardd.engine.referee import assumptions as assume
from boardd.engine.referee.evidence import Timing
from boardd.engine.referee.expectation import THROWS, Deed
from boardd.engine.referee.judge import Judge, TakeoutSettings, Verdict, hand_in
from boardd.engine.referee.position import Position
from boardd.engine.referee.take_back import PressRow
from boardd.engine.session.entries import Entry, Ignore, Judged, Revision, TakeBackDart, TakeBackTo
from boardd.engine.session.session import Session, Step
from boardd.protocol.commands import Undo
from boardd.protocol.events import IgnoreReason
from boardd.protocol.signals import Cue, Hit

# The hit filter knows a slowly repeating dart to be stuck only after at least this many hits.
FEWEST_STUCK_HITS = 4
STUCK_GAP_TOLERANCE = 1.5


class Room:
    def __init__(self, session: Session, name: str, board: str, settings: TakeoutSettings) -> None:
        """`name` is empty for the match's own board, which is called `board`."""
        self.name = name
        self.settings = settings
        self.pulled_at = -math.inf  # when its darts will have had time to be pulled
        self.latest_deed = Deed.THROW  # what made its latest signal, on the best reading
        self._session = session
        self._board = board.casefold()
        self._presses = PressRow()
        self._signal_at: float | None = None
        self._is_timed = False
        self._called_at: float | None = None
        self._hand_key = self._key_of_hand()
        self.judge = Judge(settings, self.is_here, session.sheet.match if session.sheet else None)

    def is_here(self, player: str) -> bool:
        sheet = self._session.sheet
        if not sheet or not (sheet.bots or sheet.boards):
            return not self.name
        board = sheet.boards.get(player)
        return player not in sheet.bots and (
            board.casefold() == self._board if board else not self.name
        )

    @property
    def awaits_button(self) -> bool:
        """No hit will count here until the button is pressed."""
        sheet = self._session.sheet
        return (
            self.settings.waits_for_button
            and sheet is not None
            and sheet.match.phase == "takeout"
            and self.is_here(sheet.match.game.turn.player)
        )

    def recall(self, now: float, seconds_ago: float | None) -> None:
        """After a restart, take up the judgements that can still be revised."""
        sheet = self._session.sheet
        if not sheet or not self.settings.takeout_seconds:
            return
        if judgements := sheet.revisable.get(self.name):
            before = sheet.match_before(sheet.index_at(judgements[0].origin))
            if self.judge.go_over(before, judgements, keeps_readings=True) is None:
                self.judge.follow(sheet.match, hand_in(sheet.match, self.is_here))
            elif seconds_ago is not None:
                self._signal_at, self._is_timed = now - seconds_ago, True
        if sheet.match.phase == "takeout":
            self.pulled_at = now + self.judge.wait_after(Deed.THROW) - (seconds_ago or 0)
        self.judge.think()

    def note_gap(self, now: float, gap: float | None) -> None:
        """The board itself says how long ago its last signal was, or that it does not know."""
        if gap is None:
            self._signal_at, self._is_timed = None, False
            return
        if self._signal_at is None and (sheet := self._session.sheet):
            # This board's signals were recalled after a restart, and nothing has come between.
            self._is_timed = bool(sheet.revisable.get(self.name))
        self._signal_at = now - gap

    def take(
        self, signal: Hit | Cue, reason: IgnoreReason | None, now: float, since_change: float | None
    ) -> Step | None:
        """`reason` is the hit filter's, if that has dropped the signal."""
        session = self._session
        if signal is Cue.BUTTON and self.settings.takeout_seconds and session.sheet:
            if self._presses.press(now, session.seq + 1):
                return self._apply_as_command(TakeBackDart(self._presses.since), now)
            if self._presses.is_spent:
                return None
        if reason:
            if not isinstance(signal, Hit):
                return None
            revised = self._unstick(signal, now) if reason == "stuck" else None
            return revised or session.apply(Ignore(signal, reason))
        if signal is Cue.UNDO:
            return self._apply_as_command(Undo(), now) if session.sheet else None
        if isinstance(signal, Hit):
            self._presses.end()
        if self.settings.takeout_seconds:
            return self._take_judged(signal, now, since_change)
        return self._take_at_face_value(signal)

    def follow(self, entry: Entry | None, now: float) -> None:
        """An entry has changed the game, or if there is none, another board's signal has."""
        if not self.settings.takeout_seconds:
            return
        sheet, judge = self._session.sheet, self.judge
        match = sheet.match if sheet else None
        hand, was = judge.leader.hand, judge.leader.position
        position, key = Position(match, self.is_here), self._key_of_hand()
        is_taken_back = isinstance(entry, Undo | TakeBackDart | TakeBackTo)
        if entry is None and position.is_in_hand and 0 < hand.seen < key[1]:
            # The sides alternate dart by dart, and the other room has thrown its one.
            hand, self._is_timed = hand._replace(left=position.darts_left), False
        elif is_taken_back and hand.presses and not key[1]:
            # The button has still been pressed, so the visit to the board goes on.
            pass
        elif is_taken_back or (key != self._hand_key and key[1:] != (0, False)):
            # Darts were typed, undone or repaired, so the game knows more than the signals told.
            hand, self._is_timed = hand_in(match, self.is_here), False
            self.pulled_at = -math.inf
            if not position.is_in_hand and not is_taken_back:
                self.pulled_at = now + judge.wait_after(Deed.THROW)
        elif hand.left and not position.is_in_hand:
            hand = hand._replace(left=0)
        is_new_game = key[0] != self._hand_key[0]
        is_called = not was.takes_dart and position.hand_can_end_early
        if position.takes_dart and (is_new_game or is_called):
            self._called_at = now
        self._hand_key = key
        judge.follow(match, hand)

    def revision_for_a_tap(self, now: float) -> Revision | None:
        """Return what a tap on Next shows of the latest hits, if it shows that one was misread."""
        if not self.settings.takeout_seconds or not self._is_timed:
            return None
        timing = self._timing(now, None)._replace(is_from_a_phone=True)
        if timing.gap > assume.TAP_UNAWARE_SECONDS:
            return None
        entry = self._entry_for(self.judge.read(Cue.BUTTON, timing), None)
        return entry if isinstance(entry, Revision) else None

    def seconds_of_doubt(self, now: float) -> float:
        """Return how long it is worth waiting for a signal that would explain the last hand."""
        if not self.settings.takeout_seconds or self._signal_at is None:
            return 0
        left = self._signal_at + assume.DOUBT_SECONDS - now
        return left if left > 0 and self.judge.is_in_doubt else 0

    def note_next(self, now: float) -> None:
        """A `next` command stands for this board's button."""
        if self.settings.takeout_seconds:
            if not self.judge.leader.hand.is_visited:
                self._called_at = now
            self.pulled_at = min(self.pulled_at, now + self.judge.wait_after(Deed.PRESS))

    def _apply_as_command(self, entry: Entry, now: float) -> Step:
        step = self._session.apply(entry)
        self.follow(entry, now)
        return step

    def _take_at_face_value(self, signal: Hit | Cue) -> Step | None:
        session = self._session
        if isinstance(signal, Hit):
            if reason := self._reason_to_ignore():
                return session.apply(Ignore(signal, reason))
        else:
            position = Position(session.sheet.match if session.sheet else None, self.is_here)
            ends_hand = position.is_in_hand and position.hand_can_end_early
            if not position.takes_press or not (
                signal is Cue.BUTTON or position.phase == "takeout" or ends_hand
            ):
                return None
        return session.apply(Judged(signal, Reading.COUNTS))

    def _reason_to_ignore(self) -> IgnoreReason | None:
        """Return why the game cannot take a dart from this board now, if it cannot."""
        sheet = self._session.sheet
        if not sheet or (match := sheet.match).phase == "finished":
            return "no_game"
        if (self.name or sheet.bots or sheet.boards) and not self.is_here(match.due.player):
            return "waiting"
        if match.phase == "deciding" and not match.game.takes_dart():
            return "deciding"
        return "takeout" if self.awaits_button else None

    def _timing(self, now: float, since_change: float | None) -> Timing:
        gap = assume.UNKNOWN.median if self._signal_at is None else round(now - self._signal_at, 2)
        since_called = None if self._called_at is None else now - self._called_at
        return Timing(gap, self._is_timed, since_called, since_change)

    def _take_judged(self, signal: Hit | Cue, now: float, since_change: float | None) -> Step:
        session, judge, timing = self._session, self.judge, self._timing(now, since_change)
        verdict = judge.read(signal, timing)
        step = session.apply(self._entry_for(verdict, timing.gap))
        judge.accept(verdict)
        self._signal_at, self._is_timed, self._called_at = now, True, None
        self._hand_key = self._key_of_hand()
        deed, reading, *_ = verdict.chosen.expected
        self.latest_deed = deed
        if signal is Cue.BUTTON and reading.counts:
            self._presses.note_useful()
        goes_on = deed in (*THROWS, Deed.HAND_OVER) and session.phase == "throwing"
        self.pulled_at = -math.inf if goes_on else now + judge.wait_after(deed)
        return step

    def _entry_for(self, verdict: Verdict, gap: float | None) -> Judged | Revision:
        _, unrevised, chosen = verdict
        signal, reading = verdict.observation.signal, chosen.expected.reading
        reason: IgnoreReason = "takeout"
        if not reading.counts and chosen is unrevised:
            reason = self._reason_to_ignore() or reason
            if reason == "waiting" and chosen.expected.deed is Deed.PULL:
                reason = "takeout"
        entry = Judged(signal, unrevised.expected.reading, reason, self.name, gap)
        sheet = self._session.sheet
        if chosen is unrevised or not sheet:
            return entry
        readings = chosen.parent.readings
        revision = _revision(entry, reading, sheet.revisable[self.name][-len(readings) :], readings)
        if isinstance(revision, Revision) and not reading.counts and chosen.expected.deed in THROWS:
            return revision._replace(is_out_of_turn=True)
        return revision

    def _unstick(self, hit: Hit, now: float) -> Step | None:
        """A dart is now known to be stuck, so take back what its repeats have scored."""
        sheet = self._session.sheet
        if not sheet or self._signal_at is None:
            return None
        judgements = sheet.revisable.get(self.name, [])
        repeats = _repeats_of(hit, judgements, now - self._signal_at)
        if len(repeats) + 1 < FEWEST_STUCK_HITS:
            return None
        others: list[Judgement] = []
        waited = 0.0
        for each in judgements:
            waited += each.gap
            if each.origin not in repeats:
                others.append(each._replace(gap=waited))
                waited = 0
        before = sheet.match_before(sheet.index_at(judgements[0].origin))
        found = iter(self.judge.go_over(before, others, keeps_readings=False) or ())
        readings = tuple(
            Reading.IGNORED if e.origin in repeats else next(found) for e in judgements
        )
        ignored = Judged(hit, Reading.IGNORED, "stuck", self.name)
        hand = self.judge.leader.hand
        try:
            return self._session.apply(_revision(ignored, Reading.IGNORED, judgements, readings))
        finally:
            self._hand_key, self._is_timed, self.pulled_at = self._key_of_hand(), False, -math.inf
            self.judge.follow(sheet.match, hand)

    def _key_of_hand(self) -> tuple[int | None, int, bool]:
        """Return the game, how many of its darts are in this board, and whether more will come."""
        sheet = self._session.sheet
        if not sheet or not self.is_here((game := sheet.match.game).turn.player):
            return self._session.game_id, 0, False
        return (
            sheet.game_id,
            game.darts_in_board,
            game.darts_in_board > 0 and game.phase == "throwing",
        )


def _revision(
    latest: Judged, reading: Reading, judgements: list[Judgement], readings: tuple[Reading, ...]
) -> Judged | Revision:
    revised = [each._replace(reading=new) for each, new in zip(judgements, readings, strict=True)]
    for index, (old, new) in enumerate(zip(judgements, revised, strict=True)):
        if old.reading is not new.reading:
            return Revision(latest, reading, revised[index:])
    return latest


def _repeats_of(hit: Hit, judgements: list[Judgement], latest_gap: float) -> set[int]:
    """Return the origins of the hits in an even run on one bed, all but the first."""
    run: list[int] = []
    gap, period = latest_gap, None
    for each in reversed(judgements):
        if isinstance(each.signal, Hit) and each.signal.segment == hit.segment:
            period = period or gap
            if gap > STUCK_GAP_TOLERANCE * period:
                break
            run.append(each.origin)
            gap = 0
        gap += each.gap
    return {*run[:-1]}
