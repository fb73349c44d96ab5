"""Every figure that the referee assumes about people, in one place.

No timings of real players have been published, so these are judgement. Each `Trait` is only a first
guess, which the evening's play then corrects. Times are in seconds.
"""

from typing import NamedTuple


class Trait(NamedTuple):
    """An average that is learned."""

    name: str
    guess: float
    weight: float  # the guess counts for this many observations
    is_personal: bool = False  # each player has their own, which starts from everybody's


class Span(NamedTuple):
    """A log-normal time."""

    median: float
    spread: float  # the standard deviation of its logarithm


class Gap(NamedTuple):
    """The time between two kinds of signal, as a mixture of usual, short, long and a break."""

    usual: Span
    pace: Trait  # the logarithm of how much slower than usual these people are
    short: Span
    short_share: Trait
    long: Span
    long_share: Trait
    break_share: float


def _gap(
    name: str,
    usual: Span,
    short: tuple[float, Span],
    long: tuple[float, Span],
    break_share: float,
    is_personal: bool = False,
) -> Gap:
    return Gap(
        usual,
        Trait(f"{name} pace", 0, (usual.spread / PACE_SPREAD) ** 2, is_personal),
        short[1],
        Trait(f"{name} short", short[0], 12),
        long[1],
        Trait(f"{name} long", long[0], 8),
        break_share,
    )


# People differ from the usual times by about this much, as a logarithm.
PACE_SPREAD = 0.25
# Somebody who throws quickly walks and pulls quickly too.
TEMPO = Trait("tempo", 0, 6)
# The times of RETURN and CHANGE assume this `takeout_seconds`. Another value scales them.
USUAL_TAKEOUT_SECONDS = 5
BREAK = Span(60, 1.2)

# This is the time between darts. It is short for beds pressed by hand, and long for a pause.
THROW = _gap(
    "throw", Span(2.3, 0.16), (0.015, Span(0.5, 1.1)), (0.07, Span(8.5, 0.62)), 0.003, True
)
# This is the time between darts where the sides alternate, so the players must change places.
SWAP = _gap("swap", Span(3, 0.2), (0.015, Span(0.5, 1.1)), (0.07, Span(9, 0.6)), 0.003, True)
# This is the time from the last dart to the first pull or press. It is short if somebody is
# standing by the board already.
WALK = _gap("walk", Span(3.4, 0.25), (0.008, Span(0.6, 1.0)), (0.12, Span(13, 0.42)), 0.005)
# This is the time between pulls or presses, in one visit to the board.
PULL = _gap("pull", Span(0.9, 0.55), (0.01, Span(0.2, 0.8)), (0.03, Span(3, 0.6)), 0.001)
# This is the time from the last pull or press to the next player's dart.
RETURN = _gap("return", Span(6, 0.35), (0.1, Span(2.2, 0.35)), (0.05, Span(14, 0.5)), 0.04)
# This is the time from the last dart to the next player's, with no signal in between.
CHANGE = _gap("change", Span(10, 0.27), (0.07, Span(5.3, 0.28)), (0.12, Span(20, 0.35)), 0.04)

# The time that unseen darts add to a gap is uncertain by this share.
UNSEEN_DART_SPREAD = 0.25
# This is the time between two presses in one visit. A share of them are accidental double taps.
SECOND_PRESS = Span(1.8, 0.65)
DOUBLE_TAP = 0.2, Span(0.3, 0.8)
# This is the time before a press that makes a decision, such as GG's lock.
DECISION = Span(5, 0.7)
# This is the time before a press that stands for one miss. People may also enter several at once.
PRESSED_MISS = Span(2.5, 1.1)
ANOTHER_PRESSED_MISS = 0.4
# Where the sides alternate, some people press after their own dart, to say that they have thrown.
HANDS_OVER = Trait("hands over", 0.3, 2, True)
LEAST_HANDS_OVER = 0.015
# This share of unseen darts gets its press there.
PRESSES_FOR_A_MISS = Trait("presses for a miss", 0.6, 1.5)
# These are the shares and times of such a press: with the button in reach, after a walk, and late.
HAND_OVER = (0.2, Span(1, 0.8)), (0.79, Span(3, 0.3)), (0.01, Span(6, 0.4))
# A press for the next player's miss comes this long after that dart was due, or after a pause.
MISS_IN_TURN = Span(3, 0.4)
MISS_AFTER_A_PAUSE = 0.15, Span(14, 0.7)
# This is the chance that a further press there is a miss, and the chance and time of a double tap.
FURTHER_MISS = 0.25
FURTHER_TAP = 0.07, Span(0.2, 0.45)
# This is the time from any such press to the next dart.
BACK_TO_THE_LINE = Span(5.5, 0.5)
# This is the time to a turn's first dart, after a bot, another room or the start of a game.
CALLED_UP = Span(4, 1.0)
# This is the time from a change of turn to a press that stands for a whole unseen hand.
PASS_AFTER = Span(14, 0.8)
# This long after a change of turn, a press begins to be too late to belong to that visit.
VISIT_FADES_AFTER = 6.5
VISIT_FADES_WITHIN = 1.0
# This is the time from a signal to a tap on a phone, which whoever is watching may give at once.
TAP = Span(3, 1.1)
# Whoever taps later than this after a hit has seen it on the screen, and lets it stand.
TAP_UNAWARE_SECONDS = 2.5
# After a restart or a repair, the time since the last signal says little.
UNKNOWN = Span(5, 1.6)

# This share of darts goes unseen by the board.
UNSEEN = Trait("unseen", 0.08, 16, True)
# Once a dart of a hand has gone unseen, another is likelier.
UNSEEN_AGAIN = 0.05
# In a game such as Golf, people throw on this often where a bot would stop.
DECLINES_TO_STOP = 0.2
# People also pass a turn on purpose, so a whole unseen hand is never rarer than this.
PASS = 0.006
# This share of pulls presses the bed that the dart is in.
PULL_PRESSES_BED = Trait("pull presses", 0.15, 8)
# A hand presses some other bed while it pulls a dart.
STRAY = Trait("stray", 0.05, 12)
# These are the shares of visits with a press of the button, and with the press before any pull.
PRESS_AFTER_A_FULL_HAND = Trait("press", 0.5, 1, True)
PRESS_AFTER_A_MISS = Trait("press after a miss", 0.8, 1.5, True)
PRESS_BEFORE_PULLING = Trait("press first", 0.5, 1, True)
# Somebody who has begun to pull seldom stops to press.
PRESS_BETWEEN_PULLS = 0.15
PRESS_AGAIN = Trait("press again", 0.1, 6)
PRESS_YET_AGAIN = 0.15

# A dart lands in the bed of one of the latest darts, or within about this far of it.
LATEST_DARTS = 18
SAME_BED = 0.3
GROUP_MM = 45
# Besides that, this share of darts follows an earlier one of its hand into the same bed.
FOLLOWS = 0.1
# A change of aim weighs as much as NEW_AIM of the latest darts. It is to any of BEDS_AIMED_AT beds.
NEW_AIM = 6
BEDS_AIMED_AT = 45
# This share of darts is at the game's first target instead, with this spread.
AT_THE_TARGET = Trait("at the target", 0.45, 6, True)
TARGET_MM = 28
# A stray press is on the bed of one of the latest strays or, with the weight NEW_STRAY, on any bed.
LATEST_STRAYS = 3
NEW_STRAY = 20
BEDS_OF_STRAYS = 60
# A board that senses misses by their knock also feels this share of stray presses as one.
STRAY_AS_A_MISS = 0.1
# These are the chances that people throw after the game has ended, and that they throw out of turn.
PRACTICE = 0.5
OUT_OF_TURN = 0.03
PRACTICE_HAND = 3
# This is the chance that a player throws on after a bust or a win, not having noticed it.
THROWS_ON = 0.15

# Ignoring a real dart is worse than scoring a pull, so a hit counts unless the odds of a pull are
# higher than these. The first applies to a bed that holds a dart, once the whole hand is thrown.
# The second applies to any other hit.
ODDS_OF_A_PULL = 1.5
ODDS_OF_A_SURPRISE = 3.0
# A revision needs the first odds in its favour, or the second if it would take a win away.
ODDS_TO_REVISE = 1.2
ODDS_TO_UNDO_A_WIN = 20.0
# Spoiling a clean hand is worse than failing to mend a sloppy one. So an account in which a pull
# cuts a hand short is given only this share of its weight.
CUTS_A_HAND_SHORT = 0.5
# Players who change places keep no steady rhythm. So a long gap is taken for an unseen dart only
# at these odds, or once the round has turned out to be a dart short.
ODDS_OF_A_GUESS = 1000.0
# A bot does not begin while another account of the last hand has this share of the weight of the
# one that is shown, unless the board has been quiet for DOUBT_SECONDS.
DOUBT = 0.03
DOUBT_SECONDS = 7.0

# `ready` comes after these shares of the usual CHANGE and RETURN.
READY_AFTER_A_DART = 0.5
READY_AFTER_A_VISIT = 0.35
# A `next` this soon after a change of turn belongs to that change.
SAME_VISIT_SECONDS = 5.0
# A person takes longer to reach for a phone.
SAME_VISIT_SECONDS_IF_TAPPED = 8.0
# A tap this soon after another is the same one.
DOUBLE_TAP_SECONDS = 0.5

# A row of TAKE_BACK_PRESSES takes back the last dart, if at least TAKE_BACK_IDLE_PRESSES of them
# did not change the game.
TAKE_BACK_PRESSES = 5
TAKE_BACK_IDLE_PRESSES = 4
# A gap shorter than the first of these is a contact's echo. One longer than the second ends the
# row.
TAKE_BACK_GAPS = 0.25, 2.0
