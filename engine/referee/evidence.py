"""How well a signal's time and bed fit one thing that an account expected."""

import math
from typing import NamedTuple

from boardd.engine.match.judgements import Reading
from boardd.engine.referee import assumptions as assume
from boardd.engine.referee.assumptions import Span
from boardd.engine.referee.expectation import Deed, Expectation
from boardd.engine.referee.habits import SHORTEST_GAP, curve_of
from boardd.engine.referee.hypothesis import Hypothesis
from boardd.protocol.segments import Segment
from boardd.protocol.signals import Cue, Hit

# This stands for zero, so that some account always remains.
IMPOSSIBLE = 1e-9


class Timing(NamedTuple):
    """When a signal came, in seconds."""

    gap: float  # since the board's signal before
    is_timed: bool = True  # nothing unknown, such as a repair or a restart, came in between
    # If this is the turn's first signal after a bot, another room, a `next` or a new game, this
    # much time has passed since then.
    since_called: float | None = None
    # If no dart has been thrown since the turn was handed over, this much time has passed.
    since_change: float | None = None
    is_from_a_phone: bool = False  # so nobody had to walk to the board for it


class Observation(NamedTuple):
    signal: Hit | Cue
    bed: Segment | None  # None for a cue
    timing: Timing
    if_thrown: float  # how likely a dart is to land on its bed
    if_stray: float  # how likely a stray press is to be there

    @property
    def cue(self) -> Cue | None:
        return self.signal if isinstance(self.signal, Cue) else None


class Candidate(NamedTuple):
    weight: float
    merit: float  # the weight, with a bias towards counting a hit
    parent: Hypothesis
    expected: Expectation


def weigh(parent: Hypothesis, expected: Expectation, seen: Observation) -> Candidate:
    weight = parent.weight * expected.chance * _density(parent, expected, seen)
    odds, bed = 1.0, seen.bed
    if bed and expected.deed is Deed.PULL:
        weight *= parent.chance_of_pull(bed, seen.if_stray)
        is_expected = bed in parent.hand.beds and not parent.hand.left
        odds = assume.ODDS_OF_A_PULL if is_expected else assume.ODDS_OF_A_SURPRISE
    elif bed:
        weight *= parent.chance_of_dart(expected, bed, seen.if_thrown)
    is_guess = expected.reading is Reading.FOLLOWS_MISS or parent.hand.has_guess
    if is_guess and expected.deed in (Deed.THROW, Deed.HAND_OVER):
        odds = assume.ODDS_OF_A_GUESS
    return Candidate(weight, weight / odds, parent, expected)


def _density(parent: Hypothesis, expected: Expectation, seen: Observation) -> float:
    timing = seen.timing
    deed, gap, since_change = expected.deed, timing.gap, timing.since_change
    if deed is Deed.FIRST_THROW and timing.since_called is not None:
        return _density_since(assume.CALLED_UP, timing.since_called, gap)
    if deed is Deed.PASS and since_change is not None:
        is_too_soon = since_change < assume.SAME_VISIT_SECONDS
        return IMPOSSIBLE if is_too_soon else _density_since(assume.PASS_AFTER, since_change, gap)
    if timing.is_from_a_phone:
        curve = curve_of(assume.TAP, expected.extra)
    else:
        # Between alternating darts, a bot's answer does not change how soon a player presses.
        is_timed = timing.is_timed or (parent.position.alternates and not seen.bed)
        curve = expected.curve if is_timed else curve_of(assume.UNKNOWN)
    density = curve.density(math.log(gap))
    if deed is not Deed.PRESS or expected.reading is not Reading.IGNORED:
        return density
    if since_change is None:
        # With nothing to pull and no change of turn to repeat, a press must mean something.
        return density if parent.hand.seen or parent.hand.is_visited else IMPOSSIBLE
    overdue = max(0, since_change - assume.VISIT_FADES_AFTER)
    return max(IMPOSSIBLE, density * math.exp(-overdue / assume.VISIT_FADES_WITHIN))


def _density_since(span: Span, seconds: float, gap: float) -> float:
    """Return the density of a time from another moment, on the same scale as that of the gap."""
    seconds = max(seconds, SHORTEST_GAP)
    return curve_of(span).density(math.log(seconds)) * gap / seconds
