"""What GG tells its players: what to do, what has happened, and what each choice would do."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from boardd.engine.games.gg.models import PowerUp
from boardd.engine.words import counted, listed

if TYPE_CHECKING:
    from boardd.engine.games.gg.game import GgDarts

LONGEST_RECAP = 90

TITLES: dict[PowerUp, str] = {
    "round_half": "Round Half",
    "total_half": "Total Half",
    "rethrow": "Re-Throw",
    "remove": "Remove",
    "times_two": "Times Two",
}
EFFECTS: dict[PowerUp, str] = {
    "round_half": "Halves this turn's string.",
    "total_half": "Halves your whole total, this turn included.",
    "rethrow": "Throw one dart again. The new one counts, better or worse.",
    "remove": "Take one dart out, and measure the other five.",
    "times_two": "Lets you use two other power-ups in this turn.",
}
EARNED_BY: dict[PowerUp, str] = {
    "round_half": "All six are in one number. Use it to halve a turn's string.",
    "total_half": "All six are in the bull. Use it to halve your total, once a game.",
}


def inches(length: float) -> str:
    return f"{length:g} {'inch' if length == 1 else 'inches'}"


def _penalty(game: "GgDarts") -> str:
    return f"{game.options.off_board_penalty:g} inch penalty"


def _titles(power_ups: Sequence[PowerUp], last: str = "and") -> str:
    return listed([TITLES[each] for each in power_ups], last)


# What to do


def prompt(game: "GgDarts") -> str:
    order = _what_to_throw(game) if game.phase == "throwing" else _what_to_decide(game)
    return f"{game.turn.player}, {order}."


def _what_to_throw(game: "GgDarts") -> str:
    if game.visit.is_free_rethrow_due:
        return f"throw the missed dart again; a second miss costs the {_penalty(game)}"
    if "rethrow" in game.visit.used:
        return "throw that one dart again; it counts, better or worse"
    if game.turn.darts:
        return f"throw {counted(game.turn.darts_left, 'more dart')} at the same spot"
    return "throw six darts anywhere, as close together as you can"


def _what_to_decide(game: "GgDarts") -> str:
    score = game.round_score()
    if score is None:
        return "group six darts, throw any miss once more, and measure a string around them"
    if game.visit.measure_again:
        change = "throw one dart again" if game.visit.longest is None else "take one dart out"
        if {"rethrow", "remove"} <= {*game.visit.used}:
            change = "change the darts"
        risk = "; locking now puts you out" if game.lock_puts_out else ""
        return f"{change}, then measure the string again{risk}"
    if misses := len(game.free_misses()):
        rethrow = f"throw {'the' if misses == 1 else 'each'} missed dart once more for free"
        if game.lock_puts_out:
            return f"{rethrow}; locking now puts you out"
        if game.is_off_board:
            return f"{rethrow}, or lock with the {_penalty(game)}"
    # Times Two does nothing by itself, so it is not worth naming.
    worth = [each for each in game.usable() if each != "times_two"]
    choice = _titles(worth, "or") if len(worth) < 3 else "a power-up"
    is_halved = "total_half" in game.visit.used
    result = f"a total of {game.new_total():g}" if is_halved else inches(score)
    lock = f"{'' if game.is_entered else 'press the button to '}lock in {result}"
    if not game.lock_puts_out:
        return f"{lock}, or use {choice} first" if worth else lock
    if worth:
        return f"locking {result} puts you out; you can use {choice} first"
    return f"{lock}, which puts you out"


# What a choice would do


def help_with_lock(game: "GgDarts") -> str:
    total = game.new_total()
    if game.lock_puts_out:
        return f"Puts you out: {total:g} reaches the wall of {game.wall:g}."
    penalty = f", with the {_penalty(game)}" if game.is_off_board else ""
    return f"Ends the turn on a total of {total:g}{penalty}."


def help_with_off_board(game: "GgDarts") -> str:
    return f"A dart still off the board after its one free re-throw costs the {_penalty(game)}."


def help_with_use(game: "GgDarts") -> str:
    worth = [each for each in game.usable() if each != "times_two" or game.has_two_for_times_two()]
    if not worth:
        return "Times Two would be wasted now, so keep it."
    if game.free_misses() and worth == ["rethrow"]:
        return "Throw a missed dart once more, for free."
    return f"Spend {_titles(worth, 'or') if len(worth) < 3 else 'a power-up'} before you lock."


def help_with_power_ups(game: "GgDarts") -> dict[PowerUp, str]:
    lines = {each: EFFECTS[each] for each in game.usable()}
    if game.free_misses():
        lines["rethrow"] = "Throw a missed dart again. That is free, once for each."
    if "times_two" in lines and not game.has_two_for_times_two():
        lines["times_two"] = "Allows two other power-ups, but you do not have two to use."
    return lines


# What has happened


def of_a_first_miss(game: "GgDarts") -> str:
    return f"{game.turn.player} missed, and may throw that dart once more after the sixth."


def of_a_second_miss(game: "GgDarts") -> str:
    return f"{game.turn.player} missed again, so that dart costs the {_penalty(game)}."


def of_the_group(game: "GgDarts", earned: Sequence[PowerUp] = (), was: float | None = None) -> str:
    visit, player = game.visit, game.turn.player
    if visit.length is None:
        if game.is_off_board:
            return f"{player} has a dart off the board, which costs the {_penalty(game)}."
        return f"{player} has no dart off the board."
    length = f"{'about ' if visit.estimated else ''}{inches(visit.length)}"
    if was is not None and was != visit.length:
        length = f"now {length} instead of {was:g}"
    if game.is_off_board:
        length += f", plus {game.options.off_board_penalty:g} for a dart off the board"
    if earned:
        length += f", and {_feat(earned[0])}"
    return f"{player}'s string is {length}."


def _feat(power_up: PowerUp) -> str:
    where = "the bull" if power_up == "total_half" else "one number"
    return f"six in {where} earn {TITLES[power_up]}"


def of_a_declaration(game: "GgDarts", power_up: PowerUp, is_new: bool) -> str:
    if is_new:
        return f"{game.turn.player}'s {_feat(power_up)}, to use now or keep."
    return f"{game.turn.player} has had a {TITLES[power_up]} already, so gets no second."


def of_a_free_rethrow(game: "GgDarts") -> str:
    return f"{game.turn.player} takes the one free re-throw of a missed dart."


def of_a_power_up(game: "GgDarts", power_up: PowerUp) -> str:
    match power_up:
        case "round_half":
            effect = f"so the turn scores {inches(game.round_score() or 0)}"
        case "total_half":
            effect = f"so locking makes the total {game.new_total():g}"
        case "times_two":
            effect = "so may use two other power-ups in this turn"
        case "rethrow":
            effect = "so one dart is thrown again, for better or worse"
        case "remove" if game.is_entered:
            effect = "so only five darts are measured"
        case "remove":
            about = "about " if game.visit.estimated else ""
            effect = f"so the string around the rest is {about}{inches(game.visit.length or 0)}"
    return f"{game.turn.player} used {TITLES[power_up]}, {effect}."


def of_the_lock(game: "GgDarts", earned: Sequence[PowerUp]) -> str:
    """Describe a turn whose score is in, before the next one begins."""
    before, total = game.visit.total_before, game.new_total()
    scored = f"{game.turn.player} scored {game.turn.total:g}"
    if game.is_off_board:
        scored += f" with the {_penalty(game)}"
    if game.lock_puts_out:
        return f"{scored} and is out, as {total:g} reaches the wall of {game.wall:g}."
    reward = f", and earned {_titles(earned)}" if earned else ""
    if "total_half" in game.visit.used:
        return f"{scored}, and Total Half took the total from {before:g} to {total:g}{reward}."
    return f"{scored} for a total of {total:g}{reward}."


def with_remove_earned(recap: str, names: Sequence[str]) -> str:
    """Add the news if there is room on a phone. It is called and shown in the side's row too."""
    who = names[0] if len(names) == 1 else f"{len(names)} sides"
    longer = f"{recap.removesuffix('.')}; {who} earned Remove for trailing."
    return longer if len(longer) <= LONGEST_RECAP else recap
