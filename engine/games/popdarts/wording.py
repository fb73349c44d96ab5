"""Popdarts' prompts, and its recaps of a dart and of a round."""

from typing import TYPE_CHECKING

from boardd.engine.games.popdarts.scoring import CLOSEST, closest_scores
from boardd.engine.games.popdarts.zones import stacks_in
from boardd.engine.words import spoken
from boardd.protocol.segments import DB, MISS, SB

if TYPE_CHECKING:
    from boardd.engine.games.popdarts.game import Popdarts

AFTER_THE_TOSS = {
    "choice": "throw first, or make another toss choice: to throw second, or to pick the box",
    "order": "throw first, or make it your toss choice to throw second",
}


def prompt(game: "Popdarts") -> str:
    player = game.turn.player
    if game.toss in AFTER_THE_TOSS:
        return f"{player}, {AFTER_THE_TOSS[game.toss]}."
    return _entered_prompt(game) if game.is_entered else f"{player}, {_what_to_throw(game)}."


def _entered_prompt(game: "Popdarts") -> str:
    player, darts = game.turn.player, f"take turns for {game.darts_each} darts a side"
    if game.toss:
        return f"Enter a toss or let {player} start, {darts}, then enter the round."
    if game.now.rethrow:
        return f"Throw the two closest darts again, {player} first, then enter the round."
    opening = "places the Marker and starts" if game.options.format == "classic" else "starts"
    return f"{player} {opening}: {darts}, then enter the round."


def _what_to_throw(game: "Popdarts") -> str:
    if game.toss:
        return "throw one dart at the bull to start, or first enter who won a toss"
    if game.instant_win_declared:
        return "hit the inner bull to win at once; anywhere else scores nothing"
    if game.now.forfeited[game.turn.side]:
        return "throw your late dart, which scores nothing"
    if game.options.format == "board-play":
        return "throw one dart: a bull scores 6, out to the trebles 3, and the rest 1"
    if stacks := stacks_in(game.now):
        bed, points = max(stacks.items(), key=lambda stack: stack[1])
        if bed in (DB, SB):
            return f"hit the {spoken(bed)} to stack on the dart there and score double its {points}"
        return f"throw at the bull, or stack on the {spoken(bed)} to score double its {points}"
    return f"throw one dart at the bull: the closest scores {CLOSEST}, and any other 1"


def of_dart(game: "Popdarts") -> str:
    """Say what the latest dart is worth, and why."""
    player, dart, valued = game.turn.player, game.now.darts[-1], game.now.valued()
    bed, (lie, points) = dart.thrown.segment, valued[-1]
    if bed is MISS:
        return f"{player} missed, so that dart scores nothing."
    if dart.void:
        return f"{player}'s dart was late, so it scores nothing."
    if game.options.format == "board-play":
        return f"{player} hit {spoken(bed)}, worth {points}."
    if lie.on is not None:
        return f"{player} stacked in the {spoken(bed)}: double the dart below makes {points}."
    if lie.on_top:
        return f"{player} hit the bull, a Land on Top: {points}, and no dart scores as closest."
    if lie.kiss:
        return f"{player} hit the outer bull, a Kiss: its extra point makes {points}."
    hit = f"{player} hit {spoken(bed)}"
    if not closest_scores([each for each, _ in valued]):
        return f"{hit}, worth {points}."
    if lie.closest:
        return f"{hit}, worth {points} while it is closest to the bull."
    side = next((each.side for each, _ in valued if each.closest), None)
    if side is None:
        return f"{hit}, worth {points}; the sides are as near as each other, so none is closest."
    return f"{hit}, worth {points}; the closest dart is {game.sides[side].name}'s."


def of_round(name: str, best: int, second: int, is_win: bool) -> str:
    ending = ", which was enough to win" if is_win else ""
    scored = f"scored the difference, {best - second}"
    return f"{name} won the round {best} to {second} and {scored}{ending}."
