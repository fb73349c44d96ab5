"""The sentence that says what a dart did, and why."""

from typing import TYPE_CHECKING, NamedTuple

from boardd.engine.games.football.dart_off import Landing, Verdict
from boardd.engine.games.football.layout import YARD_OF
from boardd.engine.games.football.outcomes import (
    DOWNS,
    FULL_TIME,
    HALF_TIME,
    SHORTEST_PUNT,
    Outcome,
    Play,
    Spot,
)
from boardd.engine.games.football.prompts import kick_in_words
from boardd.engine.words import counted, spoken
from boardd.protocol.segments import MISS, Segment

if TYPE_CHECKING:
    from boardd.engine.games.football.game import Football

RING_NAMES = (
    "in the inner bull",
    "in the outer bull",
    "in an inner single",
    "in the treble ring",
    "in an outer single",
    "in the double ring",
    "off the board",
)


class Attempt(NamedTuple):
    """A dart on a down, a kick or a conversion, and the game as it stood before it."""

    player: str
    play: Play
    spot: Spot
    quarter: int
    outcome: Outcome
    bed: Segment | None  # An entered dart has none.
    is_fumbled: bool


def of_attempt(game: "Football", attempt: Attempt) -> str:
    """Describe an attempt that the game has just played."""
    return f"{_result(game, attempt)}{_consequence(game, attempt)}."


def _result(game: "Football", attempt: Attempt) -> str:
    player, play, spot, _, outcome, bed, is_fumbled = attempt
    dart = f"{player}'s {spoken(bed) if bed else 'dart'}"
    match game.last_call:
        case "first_down":
            return f"{dart} gained {spot.ahead(outcome.yard)} yards and four new downs"
        case "touchdown":
            return f"{dart} is a touchdown, for 6 points"
        case "interception":
            place = " in the end zone" if outcome.yard == spot.goal else ""
            return f"{dart} was intercepted{place}"
        case "safety":
            return f"{dart} is a safety, in the wrong end zone: 2 points against"
        case "punt":
            return (
                f"{player} punted {outcome.yard if outcome.kind == 'punt' else SHORTEST_PUNT} yards"
            )
        case "touchback":
            return f"{player} punted into the end zone, which is a touchback"
        case "pat" | "two_point":
            return f"{player} made {kick_in_words(play, spot)}"
        case "field_goal":
            return f"{player} made {kick_in_words(play, spot)} for 3 points"
        case "no_good":
            return f"{player} {'fumbled' if is_fumbled else 'missed'} {kick_in_words(play, spot)}"
    fault = _fault(attempt, game.reach)
    return f"{dart} {fault}" if fault else f"{player} missed"


def _fault(attempt: Attempt, reach: int) -> str | None:
    """Return why a dart on a down gained nothing, or None if it hit nothing."""
    spot, bed, (kind, yard) = attempt.spot, attempt.bed, attempt.outcome
    if bed is MISS or (kind == "miss" and not bed):
        return None
    line = YARD_OF.get(bed.number) if bed else yard
    if line is None:
        return "is not on the field"
    if kind == "own_end_zone" or line == spot.from_own_goal(0):
        return "is in the wrong end zone"
    if spot.ahead(line) > reach:
        return f"is more than {reach} yards ahead"
    return "is not a double or treble" if line in spot.active(reach) else "is not ahead of the ball"


def _consequence(game: "Football", attempt: Attempt) -> str:
    side, call = game.sides[game.offense].name, game.last_call
    if game.phase == "finished":
        return ", and that is full time"
    if game.round != attempt.quarter:
        return {
            HALF_TIME: f"; it is half time, so ends change and {side} starts",
            FULL_TIME: "; it is level at full time, so overtime begins",
        }.get(attempt.quarter, f", and quarter {game.round} begins")
    match call:
        case None:
            return f", which leaves {counted(DOWNS + 1 - game.down, 'down')}"
        case "first_down":
            return f", and the clock goes to {game.clock}"
        case "touchdown":
            return ""
        case "turnover_on_downs":
            return f", and that last down gives {side} the ball"
        case "interception":
            return f", so the ball goes to {side}"
    return f", and the ball goes to {side}"


def of_dart_off(
    game: "Football", player: str, play: Play, landing: Landing, verdict: Verdict | None
) -> str:
    """Describe a dart at the bull that the game has just played."""
    winner = game.sides[game.offense].name
    if play == "fumble" and landing.is_bull:
        return f"{player} hit the bull, which wins the ball at once."
    if verdict == "level":
        return "The two darts are level, so both sides throw again."
    if verdict:
        prize = "the toss" if play == "toss" else "the ball"
        return f"{player}'s dart is {verdict}, so {prize} goes to {winner}."
    if game.is_entered:
        place = "in the bull" if landing.is_bull else "outside the bull"
    elif landing.mm is None:
        place = RING_NAMES[landing.ring]
    else:
        place = f"{counted(round(landing.mm), 'millimetre')} from the centre"
    return f"{player}'s dart is {place}."
