"""A hypothesis is one account of what people have done, and predicts what they will do next.

A hand of darts is thrown, and then comes a visit to the board, in which darts are pulled and the
button may be pressed. Any dart may go unseen, and any pull may press a bed.
"""

from collections.abc import Iterator
from functools import cached_property

from boardd.engine.match.judgements import Reading
from boardd.engine.referee import alternation
from boardd.engine.referee import assumptions as assume
from boardd.engine.referee.assumptions import Gap
from boardd.engine.referee.beds import at_target
from boardd.engine.referee.expectation import MOST_RATE, THROWS, Deed, Expectation, Hand, aim_of
from boardd.engine.referee.habits import Curve, Habits, Lesson, curve_of
from boardd.engine.referee.position import Position
from boardd.protocol.segments import MISS, Segment
from boardd.protocol.signals import Cue, Hit

# More unseen darts in a row than this are too rare to be worth following.
MOST_UNSEEN = 2
SECOND_PRESS = Curve.of(
    (1 - assume.DOUBLE_TAP[0], *assume.SECOND_PRESS), (assume.DOUBLE_TAP[0], *assume.DOUBLE_TAP[1])
)


class Hypothesis:
    def __init__(
        self,
        weight: float,
        readings: tuple[Reading, ...],
        position: Position,
        hand: Hand,
        habits: Habits,
        waits_for_button: bool,
    ) -> None:
        self.weight = weight
        # There is one reading for each signal that can still be revised.
        self.readings = readings
        self.position = position
        self.hand = hand
        self.habits = habits
        self._waits_for_button = waits_for_button

    def hits(self) -> list[Expectation]:
        """Return an expectation for each thing that the next hit could mean."""
        hand, position = self.hand, self.position
        ending = Reading.ENDS_HAND if position.is_in_hand else Reading.IGNORED
        pulls = self._pull_goes_on * (assume.CUTS_A_HAND_SHORT if self._darts_due else 1)
        hits = [self._at_the_board(Deed.PULL, ending, pulls), *self._first_throws()]
        if hand.spare and not hand.is_visited:
            hits.append(self._timed(Deed.THROW, Reading.IGNORED, assume.THROWS_ON, assume.THROW))
        if position.alternates and hand.left:
            return [*hits, *alternation.throws(self)]
        going_on = Reading.COUNTS if position.is_in_hand else Reading.IGNORED
        for unseen in range(min(hand.left, self._most_unseen + 1)):
            chance = self._all_unseen(unseen, hand.player) * self._seen(hand.player)
            chance *= assume.DECLINES_TO_STOP if position.is_worth_stopping else 1
            hits.append(self._timed(Deed.THROW, going_on, chance, assume.THROW, unseen, unseen))
        return hits

    def chance_of_pull(self, bed: Segment, if_stray: float) -> float:
        """Return the chance that pulling presses this bed."""
        hand = self.hand
        # With nothing left to pull, a stray press is rare but not impossible.
        darts = max(0.3 if hand.seen else 0.003, hand.seen + hand.unseen + hand.left - hand.pulls)
        own, stray = self._pull_rates
        # The same pulls could have come in any order, and only one order did.
        return min(1, own * hand.beds.count(bed) + stray * darts * if_stray) / (1 + hand.pulls)

    def chance_of_dart(self, expected: Expectation, bed: Segment, if_thrown: float) -> float:
        """Return the chance that a dart lands in this bed."""
        chance, beds = if_thrown, self.hand.beds
        if expected.target and bed is not MISS:
            chance += expected.at_target * (at_target(expected.target, bed) - if_thrown)
        if expected.deed is Deed.THROW and beds:
            chance += assume.FOLLOWS * (beds.count(bed) / len(beds) - chance)
        return chance

    def after(
        self,
        signal: Hit | Cue,
        expected: Expectation,
        weight: float,
        position: Position,
        seconds: float | None,
        if_thrown: float,
    ) -> "Hypothesis":
        """Return this hypothesis after one more signal.

        `seconds` is the time since the signal before, or None if nothing should be learned from it.
        """
        hand, habits, deed = self.hand, self.habits, expected.deed
        lessons: list[Lesson] = []
        if expected.gap and seconds:
            lessons += habits.lessons_of(expected.gap, expected.curve, seconds, expected.extra)
        is_between_darts = deed in (Deed.THROW, Deed.HAND_OVER)
        if is_between_darts and self.position.alternates:
            hand, habits = alternation.after(self, expected, signal)
        if not is_between_darts and hand.left:
            hand = hand._replace(unseen=hand.unseen + self._darts_due, left=0)
        if deed in (Deed.FIRST_THROW, Deed.PASS):
            lessons += _lessons_of(hand)
        habits = habits.after(lessons, hand.player)
        bed = signal.segment if isinstance(signal, Hit) else MISS
        if deed is Deed.PASS:
            hand = Hand(self.position.player, presses=1)
        elif deed is Deed.PRESS:
            hand = hand._replace(
                presses=hand.presses + 1,
                early_pulls=hand.early_pulls if hand.presses else hand.pulls,
            )
        elif deed is Deed.PULL:
            place = hand.beds.index(bed) if bed in hand.beds else len(hand.beds)
            beds = hand.beds[:place] + hand.beds[place + 1 :]
            hand = hand._replace(
                beds=beds, pulls=hand.pulls + 1, strays=hand.strays + (beds == hand.beds)
            )
        elif deed in THROWS:
            counts = expected.reading.counts
            if deed is Deed.FIRST_THROW:
                hand = Hand(self.position.after_hand.player)
            seen, unseen = hand.seen + 1, hand.unseen + expected.unseen
            left, spare = position.darts_left, 0
            if hand.spare:
                left, spare = 0, hand.spare - 1
            elif not counts:
                left = max(0, assume.PRACTICE_HAND - seen)
            elif not position.is_in_hand and position.hand_can_end_early:
                in_hand = hand.left or self.position.after_hand.hand_size
                spare = max(0, in_hand - 1 - expected.unseen)
            if expected.target and bed is not MISS:
                followed = expected.at_target * at_target(expected.target, bed)
                followed /= self.chance_of_dart(expected, bed, if_thrown)
                habits = habits.after([(assume.AT_THE_TARGET, 1, followed)], hand.player)
            beds = hand.beds if bed is MISS else (*hand.beds, bed)
            has_guess = hand.has_guess or expected.reading is Reading.FOLLOWS_MISS
            # The game has counted a guessed miss already.
            left = left if has_guess else max(0, left - unseen)
            is_answered = position.alternates and not isinstance(signal, Hit)
            hand = Hand(
                hand.player,
                beds,
                seen,
                unseen,
                left,
                spare=spare,
                is_answered=is_answered,
                has_handed_over=hand.has_handed_over,
                has_guess=has_guess,
            )
        readings = (*self.readings, expected.reading)
        return Hypothesis(weight, readings, position, hand, habits, self._waits_for_button)

    def _first_throws(self) -> Iterator[Expectation]:
        hand, position, is_in_hand = self.hand, self.position.after_hand, self.position.is_in_hand
        chance = self._all_unseen(self._darts_due, hand.player) * self._visit_ends()
        is_held = self._waits_for_button and position.phase == "takeout" and position.has_darts
        if position.takes_dart and not is_held:
            reading = Reading.OPENS_HAND if is_in_hand else Reading.COUNTS
        else:
            reading = Reading.ENDS_HAND if is_in_hand else Reading.IGNORED
            is_practice = position.phase in ("idle", "finished")
            chance *= assume.PRACTICE if is_practice else assume.OUT_OF_TURN
        gap = assume.RETURN if hand.is_visited else assume.CHANGE
        for unseen in range(min(position.hand_size or 1, self._most_unseen + 1)):
            own = self._all_unseen(unseen, position.player) * self._seen(position.player)
            darts = self._darts_due + unseen
            yield self._timed(Deed.FIRST_THROW, reading, chance * own, gap, darts, unseen)

    def presses(self, cue: Cue) -> Iterator[Expectation]:
        """Yield an expectation for each thing that the button or a takeout sensor could mean."""
        hand, position = self.hand, self.position
        is_button = cue is Cue.BUTTON
        is_fresh = position.phase == "throwing" and not position.is_in_hand
        if not position.takes_press:
            yield self._press(Reading.IGNORED)
        elif position.phase == "takeout" or (position.is_in_hand and position.hand_can_end_early):
            yield self._press(Reading.COUNTS)
            if hand.has_handed_over and not hand.is_visited:
                yield alternation.hand_over(self, Deed.PRESS, Reading.COUNTS)
        elif not is_button:
            yield self._press(Reading.IGNORED)
        elif position.phase == "deciding":
            if hand.presses:
                yield self._press(Reading.IGNORED)
            else:
                yield self._at_the_board(Deed.PRESS, Reading.COUNTS, 1)
            if hand.is_visited:
                yield Expectation(Deed.PRESS, Reading.COUNTS, 0.5, curve_of(assume.DECISION))
        elif position.alternates:
            yield from alternation.presses(self)
        else:
            if is_fresh:
                yield self._press(Reading.IGNORED)
            yield self._press_for_misses(is_fresh)

    def _press(self, reading: Reading) -> Expectation:
        hand, habits = self.hand, self.habits
        if not hand.presses:
            in_this_order = 1 - self._presses_first if hand.pulls else 1
            return self._at_the_board(Deed.PRESS, reading, self._press_rate * in_this_order)
        chance = habits.mean(assume.PRESS_AGAIN) if hand.presses == 1 else assume.PRESS_YET_AGAIN
        return Expectation(Deed.PRESS, reading, chance, SECOND_PRESS)

    def _press_for_misses(self, is_fresh: bool) -> Expectation:
        """Expect a press that stands for a whole unseen hand or, in some games, for one miss."""
        hand, position = self.hand, self.position
        darts = position.hand_size if position.hand_can_end_early else 1
        chance = max(assume.PASS, self._all_unseen(darts, position.player))
        if not is_fresh:
            if hand.seen > len(hand.beds):
                chance = max(chance, assume.ANOTHER_PRESSED_MISS)
            return Expectation(Deed.THROW, Reading.COUNTS, chance, curve_of(assume.PRESSED_MISS))
        gap = assume.RETURN if hand.is_visited else assume.CHANGE
        deed = Deed.PASS if position.hand_can_end_early else Deed.FIRST_THROW
        return self._timed(deed, Reading.COUNTS, chance * self._visit_ends(), gap, darts)

    def _at_the_board(self, deed: Deed, reading: Reading, chance: float) -> Expectation:
        hand = self.hand
        if hand.is_visited:
            return self._timed(deed, reading, chance, assume.PULL)
        chance *= self._all_unseen(self._darts_due, hand.player)
        return self._timed(deed, reading, chance, assume.WALK, self._darts_due)

    def _timed(
        self, deed: Deed, reading: Reading, chance: float, gap: Gap, darts: int = 0, unseen: int = 0
    ) -> Expectation:
        """Build an expectation whose gap also holds this many unseen `darts`."""
        extra = darts * self._pace
        curve = self.habits.curve(gap, self.hand.player, extra, darts)
        thrower = self.position.after_hand if deed is Deed.FIRST_THROW else self.position
        aim = aim_of(thrower, self.habits) if deed in THROWS else (None, 0)
        return Expectation(deed, reading, chance, curve, gap, extra, unseen, *aim)

    def _visit_ends(self) -> float:
        """Return the chance that the visit to the board makes no further signal."""
        hand, (own, stray) = self.hand, self._pull_rates
        darts = hand.seen + hand.unseen + hand.left
        quiet: float = (1 - own) ** len(hand.beds) * (1 - stray) ** max(0, darts - hand.pulls)
        if hand.presses:
            return quiet * (1 - self.habits.mean(assume.PRESS_AGAIN))
        return quiet * (1 - self._press_rate) if hand.seen else quiet

    def _seen(self, player: str) -> float:
        return 1 - self.habits.mean(assume.UNSEEN, player)

    def _all_unseen(self, darts: int, player: str) -> float:
        if not darts:
            return 1
        rate = self.habits.mean(assume.UNSEEN, player)
        return rate * (rate + assume.UNSEEN_AGAIN * (1 - rate)) ** (darts - 1)

    @property
    def _darts_due(self) -> int:
        """If the hand ends now, this many more of its darts were thrown and not seen."""
        return 0 if self.position.is_worth_stopping else self.hand.left

    @property
    def _most_unseen(self) -> int:
        # Where the button means one miss, players enter each miss, so none is assumed.
        return MOST_UNSEEN if self.position.hand_can_end_early else 0

    @cached_property
    def _pace(self) -> float:
        return self.habits.usual(assume.THROW, self.hand.player)

    @cached_property
    def _pull_rates(self) -> tuple[float, float]:
        """Return the chances that a pull presses its own bed, and that it presses another."""
        own = self.habits.mean(assume.PULL_PRESSES_BED)
        # A board that often feels one kind of press often feels the other too.
        guess = own * assume.STRAY.guess / assume.PULL_PRESSES_BED.guess
        return min(own, MOST_RATE), min(self.habits.mean(assume.STRAY, guess=guess), MOST_RATE)

    @property
    def _presses_first(self) -> float:
        return self.habits.mean(assume.PRESS_BEFORE_PULLING, self.hand.player)

    @property
    def _pull_goes_on(self) -> float:
        """Return the chance that there are still darts to pull, given any press so far."""
        hand = self.hand
        if not hand.presses or hand.pulls > hand.early_pulls:
            return 1
        return assume.PRESS_BETWEEN_PULLS if hand.pulls else self._presses_first

    @property
    def _press_rate(self) -> float:
        hand = self.hand
        missed = hand.left or hand.is_short
        trait = assume.PRESS_AFTER_A_MISS if missed else assume.PRESS_AFTER_A_FULL_HAND
        rate = self.habits.mean(assume.PRESS_AFTER_A_FULL_HAND, hand.player)
        # Whoever presses after a full hand also does after a miss.
        return max(rate, self.habits.mean(trait, hand.player))


def _lessons_of(hand: Hand) -> list[Lesson]:
    """Return what a hand and its visit to the board have shown."""
    if not hand.seen:
        return []
    darts = hand.seen + hand.unseen
    is_ordered = bool(hand.presses and hand.pulls)
    press = assume.PRESS_AFTER_A_MISS if hand.is_short else assume.PRESS_AFTER_A_FULL_HAND
    return [
        (assume.UNSEEN, darts, hand.unseen),
        (
            assume.PULL_PRESSES_BED,
            hand.pulls - hand.strays + len(hand.beds),
            hand.pulls - hand.strays,
        ),
        (assume.STRAY, darts, hand.strays),
        (assume.PRESS_BEFORE_PULLING, is_ordered, is_ordered and not hand.early_pulls),
        (press, 1, hand.presses > 0),
        (assume.PRESS_AGAIN, hand.presses > 0, hand.presses > 1),
    ]
