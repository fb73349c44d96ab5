"""Keeps the likeliest accounts of one board's signals, and says which the game should follow.

Each account is a `Hypothesis`. A dart's score waits only for `read`, which skips the candidates
that cannot beat the best so far. `think` updates every account afterwards.
"""

from operator import attrgetter
from typing import NamedTuple

from boardd.engine.match.judgements import Judgement, Reading
from boardd.engine.match.match import Match
from boardd.engine.referee import assumptions as assume
from boardd.engine.referee.beds import Beds
from boardd.engine.referee.evidence import Candidate, Observation, Timing, weigh
from boardd.engine.referee.expectation import THROWS, Deed, Expectation, Hand
from boardd.engine.referee.habits import (
    NEW_EVENING_SECONDS,
    SHORTEST_GAP,
    Habits,
)
from boardd.engine.referee.hypothesis import Hypothesis
from boardd.engine.referee.position import IsHere, Position
from boardd.engine.session.scoresheet import REVISABLE_SIGNALS
from boardd.protocol.segments import MISS
from boardd.protocol.signals import Cue, Hit

MOST_HYPOTHESES = 16
# An account this much less likely than the best is dropped.
LEAST_WEIGHT = 1e-5
# Only a doubt about this many of the latest signals is worth waiting for.
RECENT = 3

BY_WEIGHT = attrgetter("weight")


class TakeoutSettings(NamedTuple):
    """How darts are pulled at one board."""

    takeout_seconds: float
    waits_for_button: bool


class Prospect(NamedTuple):
    ceiling: float  # no signal can give it more weight than this
    parent: Hypothesis
    expected: Expectation
    # This is true if the parent reads the earlier signals as the game now shows them.
    is_shown: bool


class Verdict(NamedTuple):
    observation: Observation
    # This is the best candidate that leaves the readings of earlier signals as they are.
    unrevised: Candidate
    chosen: Candidate


class Judge:
    def __init__(self, settings: TakeoutSettings, is_here: IsHere, match: Match | None) -> None:
        self.settings = settings
        self._is_here = is_here
        self._beds = Beds()
        self._pending: Verdict | None = None
        # These are the prospects of each cue, and under None of a hit, until the accounts change.
        self._prepared: dict[Cue | None, list[Prospect]] = {}
        self._wait_after_a_dart = float(settings.takeout_seconds)
        # The leader is the likeliest account of those that agree with the game as it is shown.
        self.leader: Hypothesis
        self._hypotheses: list[Hypothesis]
        self._begin(Position(match, is_here), hand_in(match, is_here), None)

    @property
    def habits(self) -> Habits:
        return self.leader.habits

    def use_habits(self, habits: Habits) -> None:
        self._begin(self.leader.position, self.leader.hand, habits)

    def read(self, signal: Hit | Cue, timing: Timing) -> Verdict:
        """Decide what a signal is. Nothing changes until the verdict is accepted."""
        self.think()
        seen = self._observe(signal, timing)
        has_ceilings = seen.bed is not None and _is_plain(timing)
        unrevised = rival = None
        for ceiling, parent, expected, is_shown in self._prospects(seen.cue):
            if has_ceilings and unrevised and ceiling < unrevised.merit:
                break
            candidate = weigh(parent, expected, seen)
            if is_shown and (not unrevised or candidate.merit > unrevised.merit):
                unrevised = candidate
            elif not is_shown and (not rival or candidate.merit > rival.merit):
                rival = candidate
        assert unrevised, "the leader always expects something"
        if unrevised.expected.reading is Reading.ENDS_HAND and seen.bed:
            unrevised = self._winning_dart(unrevised, seen) or unrevised
        if rival and _outweighs(rival, unrevised, signal):
            return Verdict(seen, unrevised, rival)
        return Verdict(seen, unrevised, unrevised)

    def accept(self, verdict: Verdict) -> None:
        self._pending = verdict

    def think(self) -> None:
        """Update every account with the last accepted verdict, and prepare for the next signal."""
        if verdict := self._pending:
            self._pending = None
            self._advance(verdict.observation, verdict.chosen)
        if not self._prepared:
            self.leader.position.freeze()
            for cue in (None, Cue.BUTTON):
                self._prospects(cue)
            self._wait_after_a_dart = assume.READY_AFTER_A_DART * self.habits.usual(assume.CHANGE)

    def follow(self, match: Match | None, hand: Hand) -> None:
        """Start again from a single account, as something other than a signal changed the game."""
        self._begin(Position(match, self._is_here), hand, self.habits)

    def go_over(
        self, match: Match, judgements: list[Judgement], keeps_readings: bool
    ) -> tuple[Reading, ...] | None:
        """Read signals again, from the match as it was before them, and return their readings.

        Return None if the readings are to be kept, and no account agrees with them.
        """
        self.follow(match, hand_in(match, self._is_here))
        for index, (_, signal, gap, reading) in enumerate(judgements):
            self._advance(self._observe(signal, Timing(gap, index > 0)), None, reading)
        shown = tuple(each.reading for each in judgements)
        for each in self._hypotheses:
            if each.readings == shown or not keeps_readings:
                self.leader = each
                return each.readings
        return None

    def wait_after(self, deed: Deed) -> float:
        """Return how long the darts are given to be pulled."""
        if deed in THROWS:
            return self._wait_after_a_dart
        return assume.READY_AFTER_A_VISIT * self.habits.usual(assume.RETURN)

    @property
    def is_in_doubt(self) -> bool:
        """Another account of the latest signals is still likely."""
        self.think()
        leader = self.leader
        return any(
            each.readings[-RECENT:] != leader.readings[-RECENT:]
            and each.weight > assume.DOUBT * leader.weight
            for each in self._hypotheses
        )

    def _winning_dart(self, pull: Candidate, seen: Observation) -> Candidate | None:
        """Return the reading of a hit as a dart if it would win, and is not very unlikely."""
        parent = pull.parent
        throws = (each for each in parent.hits() if each.deed is Deed.THROW)
        dart = max((weigh(parent, each, seen) for each in throws), key=BY_WEIGHT, default=None)
        if not dart or dart.weight * assume.ODDS_TO_UNDO_A_WIN < pull.weight:
            return None
        if seen.bed and parent.position.is_secret(seen.bed):
            return None
        won = parent.position.after(seen.signal, Reading.COUNTS)
        return dart if won and parent.position.after_hand.takes_a_win_from(won) else None

    def _begin(self, position: Position, hand: Hand, habits: Habits | None) -> None:
        seconds, waits_for_button = self.settings
        self.leader = Hypothesis(1, (), position, hand, habits or Habits(seconds), waits_for_button)
        self._hypotheses, self._prepared = [self.leader], {}

    def _observe(self, signal: Hit | Cue, timing: Timing) -> Observation:
        bed = signal.segment if isinstance(signal, Hit) else None
        if timing.gap < SHORTEST_GAP:
            timing = timing._replace(gap=SHORTEST_GAP)
        if_thrown = self._beds.if_thrown(bed) if bed else 1
        if_stray = self._beds.if_stray(bed) if bed else 1
        return Observation(signal, bed, timing, if_thrown, if_stray)

    def _prospects(self, cue: Cue | None) -> list[Prospect]:
        """Return what every account expects of a cue, or else of a hit, the likeliest first."""
        if cue in self._prepared:
            return self._prepared[cue]
        prospects = self._prepared[cue] = [
            Prospect(
                parent.weight * expected.chance * expected.curve.ceiling,
                parent,
                expected,
                parent.readings == self.leader.readings,
            )
            for parent in self._hypotheses
            for expected in (parent.presses(cue) if cue else parent.hits())
        ]
        prospects.sort(key=attrgetter("ceiling"), reverse=True)
        return prospects

    def _advance(
        self, seen: Observation, chosen: Candidate | None, shown: Reading | None = None
    ) -> None:
        """Carry every account forward. The game follows `chosen`, or else the reading `shown`."""
        signal = seen.signal
        prospects = self._prospects(seen.cue)
        candidates = [weigh(parent, expected, seen) for _, parent, expected, _ in prospects]
        candidates.sort(key=BY_WEIGHT, reverse=True)
        followed = (
            (*chosen.parent.readings, chosen.expected.reading)
            if chosen
            else (*self.leader.readings, shown)
        )
        # Accounts that differ in a signal which can no longer be revised are of no more use.
        oldest = max(0, len(followed) - REVISABLE_SIGNALS)
        best, leader = candidates[0].weight, None
        seconds = seen.timing.gap if _is_plain(seen.timing) else None
        positions: dict[tuple[Position, Reading], Position | None] = {}
        merged: dict[tuple[tuple[Reading, ...], Hand], Hypothesis] = {}
        for weight, _, parent, expected in candidates:
            is_followed = (*parent.readings, expected.reading) == followed
            if len(merged) >= MOST_HYPOTHESES or weight < LEAST_WEIGHT * best:
                if leader:
                    break
                if not is_followed:
                    continue
            if parent.readings[:oldest] != followed[:oldest]:
                continue
            key = parent.position, expected.reading
            if key not in positions:
                positions[key] = parent.position.after(signal, expected.reading)
            if position := positions[key]:
                child = parent.after(
                    signal, expected, weight / best, position, seconds, seen.if_thrown
                )
                child.readings = child.readings[oldest:]
                kept = merged.setdefault((child.readings, child.hand), child)
                kept.weight += 0 if kept is child else child.weight
                leader = leader or (kept if is_followed else None)
        if isinstance(signal, Hit):
            *_, parent, expected = chosen or candidates[0]
            if expected.deed is not Deed.PULL:
                self._beds.note_dart(signal.segment)
            elif signal.segment not in parent.hand.beds:
                self._beds.note_stray(signal.segment)
        self._hypotheses = sorted(merged.values(), key=BY_WEIGHT, reverse=True)
        self.leader, self._prepared = leader or self._hypotheses[0], {}
        if seen.timing.gap > NEW_EVENING_SECONDS and seen.timing.is_timed:
            for each in self._hypotheses:
                each.habits = each.habits.faded()


def hand_in(match: Match | None, is_here: IsHere) -> Hand:
    """Return the darts that the game takes to be in this board."""
    if not match or not match.game.darts_in_board or not is_here(match.game.turn.player):
        return Hand()
    game = match.game
    beds = tuple(bed for bed in game.turn.segments[-game.darts_in_board :] if bed is not MISS)
    left = Position(match, is_here).darts_left
    return Hand(game.turn.player, beds, game.darts_in_board, left=left)


def _is_plain(timing: Timing) -> bool:
    """Say whether a gap is simply from one signal to the next, as the learned curves are."""
    return timing.is_timed and timing.since_called is None


def _outweighs(rival: Candidate, shown: Candidate, signal: Hit | Cue) -> bool:
    odds = rival.merit / shown.merit
    if odds < assume.ODDS_TO_REVISE:
        return False
    after = rival.parent.position.after(signal, rival.expected.reading)
    if not after:
        return False
    if odds > assume.ODDS_TO_UNDO_A_WIN:
        return True
    before = shown.parent.position
    if isinstance(signal, Hit) and before.is_secret(signal.segment):
        return not after.takes_a_win_from(before)
    return not after.takes_a_win_from(before.after(signal, shown.expected.reading) or before)
