"""Keeps the likeliest accounts of one board's signals, and says which the game should follow.

Each account is a `Hypothesis`. A dart's score waits only for `read`, which skips the candidates
that cannot beat the best so far. `think` updates every account afterwards.
"""

import math
from operator import attrgetter
from typing import NamedTuple

from boardd.engine.match.judgements import Judgement, Reading
from boardd.engine.match.match import Match
from boardd.engine.referee import assumptions as assume
from boardd.engine.referee.beds import Beds
from boardd.engine.referee.habits import (
    NEW_EVENING_SECONDS,
    SHORTEST_GAP,
    Habits,
    curve_of,
)
from boardd.engine.referee.hypothesis import Deed, Expectation, Hand, Hypothesis
from boardd.engine.referee.position import IsHere, Position
from boardd.engine.session.scoresheet import REVISABLE_SIGNALS
from boardd.protocol.segments import MISS, Segment
from boardd.protocol.signals import Cue, Hit

MOST_HYPOTHESES = 16
# An account this much less likely than the best is dropped.
LEAST_WEIGHT = 1e-5

BY_WEIGHT = attrgetter("weight")
UNKNOWN, CALLED_UP = curve_of(assume.UNKNOWN), curve_of(assume.CALLED_UP)


class TakeoutSettings(NamedTuple):
    """How darts are pulled at one board."""

    takeout_seconds: float
    waits_for_button: bool


class Observation(NamedTuple):
    signal: Hit | Cue
    bed: Segment | None  # None for a cue
    gap: float
    if_thrown: float  # how likely a dart is to land on its bed
    if_stray: float  # how likely a stray press is to be there
    is_timed: bool  # the gap is between two signals with nothing unknown in between
    # If this is the turn's first signal after a bot, another room, a `next` or a new game, this
    # many seconds have passed since then.
    since_called: float | None


class Candidate(NamedTuple):
    weight: float
    # This is the weight with a bias towards counting a hit.
    merit: float
    parent: Hypothesis
    expected: Expectation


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
        self._is_prepared = False
        self._hit_prospects: list[Prospect] = []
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

    def read(
        self, signal: Hit | Cue, gap: float, is_timed: bool, since_called: float | None
    ) -> Verdict:
        """Decide what a signal is. Nothing changes until the verdict is accepted."""
        self.think()
        seen = self._observe(signal, gap, is_timed, since_called)
        if isinstance(signal, Hit):
            prospects, has_ceilings = self._hit_prospects, is_timed and since_called is None
        else:
            prospects, has_ceilings = self._prospects(signal), False
        unrevised = rival = None
        for ceiling, parent, expected, is_shown in prospects:
            if has_ceilings and unrevised and ceiling < unrevised.merit:
                break
            candidate = _weigh(parent, expected, seen)
            if is_shown and (not unrevised or candidate.merit > unrevised.merit):
                unrevised = candidate
            elif not is_shown and (not rival or candidate.merit > rival.merit):
                rival = candidate
        assert unrevised, "the leader always expects something"
        if rival and _outweighs(rival, unrevised, signal):
            return Verdict(seen, unrevised, rival)
        return Verdict(seen, unrevised, unrevised)

    def accept(self, verdict: Verdict) -> None:
        self._pending = verdict

    def think(self) -> None:
        """Update every account with the last accepted verdict, and prepare for the next hit."""
        if verdict := self._pending:
            self._pending = None
            self._advance(verdict.observation, verdict.chosen)
        if not self._is_prepared:
            self.leader.position.freeze()
            self._hit_prospects, self._is_prepared = self._prospects(None), True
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
            self._advance(self._observe(signal, gap, index > 0, None), None, reading)
        shown = tuple(each.reading for each in judgements)
        for each in self._hypotheses:
            if each.readings == shown or not keeps_readings:
                self.leader = each
                return each.readings
        return None

    def wait_after(self, deed: Deed) -> float:
        """Return how long the darts are given to be pulled."""
        if deed in (Deed.THROW, Deed.FIRST_THROW):
            return self._wait_after_a_dart
        return assume.READY_AFTER_A_VISIT * self.habits.usual(assume.RETURN)

    def _begin(self, position: Position, hand: Hand, habits: Habits | None) -> None:
        seconds, waits_for_button = self.settings
        self.leader = Hypothesis(1, (), position, hand, habits or Habits(seconds), waits_for_button)
        self._hypotheses, self._is_prepared = [self.leader], False

    def _observe(
        self, signal: Hit | Cue, gap: float, is_timed: bool, since_called: float | None
    ) -> Observation:
        bed, gap = signal.segment if isinstance(signal, Hit) else None, max(gap, SHORTEST_GAP)
        if_thrown = self._beds.if_thrown(bed) if bed else 1
        if_stray = self._beds.if_stray(bed) if bed else 1
        return Observation(signal, bed, gap, if_thrown, if_stray, is_timed, since_called)

    def _prospects(self, cue: Cue | None) -> list[Prospect]:
        """Return what every account expects of a cue, or else of a hit, the likeliest first."""
        prospects = [
            Prospect(
                parent.weight * expected.chance * expected.curve.ceiling,
                parent,
                expected,
                parent.readings == self.leader.readings,
            )
            for parent in self._hypotheses
            for expected in (parent.presses(cue) if cue else parent.hits())
        ]
        return sorted(prospects, key=attrgetter("ceiling"), reverse=True)

    def _advance(
        self, seen: Observation, chosen: Candidate | None, shown: Reading | None = None
    ) -> None:
        """Carry every account forward. The game follows `chosen`, or else the reading `shown`."""
        signal = seen.signal
        is_ready = isinstance(signal, Hit) and self._is_prepared
        prospects = (
            self._hit_prospects
            if is_ready
            else self._prospects(None if isinstance(signal, Hit) else signal)
        )
        candidates = [_weigh(parent, expected, seen) for _, parent, expected, _ in prospects]
        candidates.sort(key=BY_WEIGHT, reverse=True)
        followed = (
            (*chosen.parent.readings, chosen.expected.reading)
            if chosen
            else (*self.leader.readings, shown)
        )
        # Accounts that differ in a signal which can no longer be revised are of no more use.
        oldest = max(0, len(followed) - REVISABLE_SIGNALS)
        best, leader = candidates[0].weight, None
        seconds = seen.gap if seen.is_timed and seen.since_called is None else None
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
        self.leader, self._is_prepared = leader or self._hypotheses[0], False
        if seen.gap > NEW_EVENING_SECONDS and seen.is_timed:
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


def _weigh(parent: Hypothesis, expected: Expectation, seen: Observation) -> Candidate:
    if seen.since_called is not None and expected.deed is Deed.FIRST_THROW:
        waited = max(seen.since_called, SHORTEST_GAP)
        density = CALLED_UP.density(math.log(waited)) * seen.gap / waited
    else:
        density = (expected.curve if seen.is_timed else UNKNOWN).density(math.log(seen.gap))
    weight, odds, bed = parent.weight * expected.chance * density, 1.0, seen.bed
    if bed and expected.deed is Deed.PULL:
        weight *= parent.chance_of_pull(bed, seen.if_stray)
        is_expected = bed in parent.hand.beds and not parent.hand.left
        odds = assume.ODDS_OF_A_PULL if is_expected else assume.ODDS_OF_A_SURPRISE
    elif bed:
        weight *= parent.chance_of_dart(expected, bed, seen.if_thrown)
    return Candidate(weight, weight / odds, parent, expected)


def _outweighs(rival: Candidate, shown: Candidate, signal: Hit | Cue) -> bool:
    odds = rival.merit / shown.merit
    if odds < assume.ODDS_TO_REVISE:
        return False
    after = rival.parent.position.after(signal, rival.expected.reading)
    if not after:
        return False
    return odds > assume.ODDS_TO_UNDO_A_WIN or not after.takes_a_win_from(shown.parent.position)
