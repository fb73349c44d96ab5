"""The sentence that tells the thrower what to do now."""

from functools import cache
from typing import TYPE_CHECKING

from boardd.engine.games.football import layout
from boardd.engine.games.football.layout import ANY_RING, FIELD_RINGS, NUMBER_AT, Beds, Layout
from boardd.engine.games.football.outcomes import (
    DOWNS,
    LONGEST_FIELD_GOAL,
    SHORTEST_PUNT,
    Play,
    Spot,
)
from boardd.engine.words import listed

if TYPE_CHECKING:
    from boardd.engine.games.football.game import Football

DOWN_NAMES = {1: "1st", 2: "2nd", 3: "3rd", DOWNS: "last"}


def prompt(game: "Football") -> str:
    if game.is_dart_off:
        task = _at_the_bull(game)
    elif game.is_entered:
        task = _entered(game.play, game.spot, game.down, game.may_defer)
    elif game.play == "down":
        task = _down(game.spot, game.down, game.may_defer, game.reach, game.options.layout)
    else:
        task = _kick(game.play, game.spot)
    return f"{game.turn.player}, {task}."


def beds_in_words(beds: Beds) -> str:
    numbers = listed([str(number) for number in beds.numbers], "or")
    return numbers if beds.rings == ANY_RING else f"double or treble {numbers}"


def kick_in_words(play: Play, spot: Spot) -> str:
    """Return the name of a kick or a conversion, such as "the 40-yard field goal"."""
    length = f"{spot.to_go}-yard " if spot.to_go else ""
    names = {"pat": "extra point", "two_point": "two-point try", "punt": "punt"}
    return f"the {names.get(play, f'{length}field goal')}"


def _at_the_bull(game: "Football") -> str:
    prize = "the toss" if game.play == "toss" else "the ball"
    if game.to_beat:
        if game.is_entered:
            return f"throw at the bull for {prize}, and enter whose dart is nearer"
        return f"throw at the bull: land nearer than the other dart to win {prize}"
    if game.play == "toss":
        return "throw one dart at the bull: the nearer side wins the toss"
    return "throw at the bull for the loose ball: a bull wins it, or else the nearer dart"


def _entered(play: Play, spot: Spot, down: int, may_defer: bool) -> str:
    match play:
        case "down" if may_defer:
            return "throw your 1st down and enter what it hit, or defer to the second half"
        case "down":
            return f"{_situation(spot, down)}: enter what the dart hit{_or_kick(spot, down)}"
        case "punt":
            return "throw at the punt zone, and enter the length that you hit"
        case "two_point":
            return "throw at the 20-yard target in your own end zone, for 2 points"
        case "pat":
            return "throw at the 30-yard field goal target for 1 point, or go for two"
    return f"throw at the target of {kick_in_words(play, spot)}, for 3 points"


@cache
def _down(spot: Spot, down: int, may_defer: bool, reach: int, beds: Layout) -> str:
    lines = spot.active(reach)
    # The end zone is the furthest, and the lines short of it are left to the picture.
    scores = lines[0] == spot.goal
    numbers = tuple(NUMBER_AT[yard] for yard in (lines[:1] if scores else lines))
    purpose = "for a touchdown" if scores else "to move the ball"
    aim = f"hit {beds_in_words(Beds(numbers, FIELD_RINGS[beds]))} {purpose}"
    if may_defer:
        return f"{aim}, or defer to start the second half instead"
    return f"{_situation(spot, down)}: {aim}{_or_kick(spot, down)}"


def _situation(spot: Spot, down: int) -> str:
    place = f"{spot.to_go} yards to go" if spot.to_go else "on the goal line"
    return f"{DOWN_NAMES[down]} down, {place}"


def _or_kick(spot: Spot, down: int) -> str:
    if down < DOWNS:
        return ""
    return ", or choose a punt" if spot.to_go > LONGEST_FIELD_GOAL else ", or choose a kick"


@cache
def _kick(play: Play, spot: Spot) -> str:
    if play == "punt":
        yards, beds = layout.best_punt(spot)
        if yards == SHORTEST_PUNT:
            return f"punt: the top half of the board goes {yards} yards, and more is a touchback"
        return f"punt: hit {beds_in_words(beds)} for {yards} yards; a miss goes {SHORTEST_PUNT}"
    aim = f"hit {beds_in_words(layout.scoring_beds(play, spot))} for {kick_in_words(play, spot)}"
    return f"{aim}, or choose to go for two" if play == "pat" else aim
