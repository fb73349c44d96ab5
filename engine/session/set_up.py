"""Checks a `start` against the rules of its game, or of each of a medley's, and sets it up."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from boardd.engine.game import Game, Leg
from boardd.engine.match.match import Match
from boardd.engine.match.medley_match import MedleyGame, MedleyMatch, Plan
from boardd.engine.match.sides import Side, form_sides
from boardd.engine.medley import CHOICE, MEDLEY, Medley, MedleyLeg, MedleyOptions
from boardd.engine.options import Options
from boardd.engine.session.starter import with_first_numbered
from boardd.protocol.commands import MAX_SIDES, Player, Start
from boardd.protocol.errors import Refusal, quoted, unknown
from boardd.protocol.invalid import refusal_for
from boardd.protocol.models import Json, identifier

Games = Mapping[str, type[Game[Any]]]

# The medley settles these for all its legs.
NOT_FOR_A_LEG = {"legs", "sets", "first", "starts", "cork", "cork_decider"}


def rules_called(games: Games, name: str) -> type[Game[Any]]:
    if name == MEDLEY:
        return Medley
    if name not in games:
        raise Refusal(unknown("game", name, [*games, MEDLEY]), "invalid", field="game")
    return games[name]


def read_options(games: Games, rules: type[Game[Any]], given: Json) -> Options:
    """Return the options with their defaults, even those of each of a medley's legs."""
    try:
        options = rules.options_model.model_validate(given)
    except ValidationError as error:
        raise refusal_for(error, "options", model=rules.options_model) from None
    if not isinstance(options, MedleyOptions):
        return options
    legs = list(options.games)
    for index, leg in _named_legs(options):
        with _naming_the_leg(index):
            own = _game_of(games, leg, options).options
        written = own.model_dump(mode="json", exclude=NOT_FOR_A_LEG | {"cork_at_limit"})
        if own.cork_at_limit != options.cork_at_limit:
            written["cork_at_limit"] = own.cork_at_limit
        legs[index] = leg.model_copy(update={"options": written})
    return options.model_copy(update={"games": legs})


def rules_for(games: Games, start: Start) -> tuple[type[Game[Any]], tuple[Side, ...], Options]:
    rules, sides = rules_called(games, start.game), form_sides(start.players)
    _check_sides(rules, start.game, len(sides))
    options = read_options(games, rules, with_first_numbered(start, sides))
    if (options.first or 0) >= len(sides):
        message = f"the side that throws first must be from 0 to {len(sides) - 1}"
        raise Refusal(message, "invalid", field="options.first")
    for index, player in enumerate(start.players):
        check_player(rules, start.game, options, player, f"players.{index}")
    if isinstance(options, MedleyOptions):
        _check_legs(games, options, sides)
    return rules, sides, options


def check_player(
    rules: type[Game[Any]], game: str, options: Options, player: Player, field: str
) -> None:
    if player.handicap and not rules.handicap:
        message = f"{rules.title or game} has no handicaps"
        raise Refusal(message, "invalid", field=f"{field}.handicap")
    if player.bot and getattr(options, "input", None) == "entered":
        message = "a bot needs a board; it cannot play an entered game"
        raise Refusal(message, "invalid", field=f"{field}.bot")


def new_match(
    games: Games, rules: type[Game[Any]], sides: tuple[Side, ...], options: Options, seed: int = 0
) -> Match:
    """Set up the match for what `rules_for` has returned."""
    if not isinstance(options, MedleyOptions):
        return Match(rules, options, sides, seed)
    known: dict[str, MedleyGame] = {}
    keys: list[str | None] = [None] * len(options.games)
    for index, leg in _named_legs(options):
        game = _game_of(games, leg, options)
        # A game that comes again with other options is chosen by its name and its leg's number.
        new_key = f"{leg.game}-{index + 1}" if leg.game in known else leg.game
        key = keys[index] = next((key for key, each in known.items() if each == game), new_key)
        known[key] = game
    return MedleyMatch(Plan(options, known, tuple(keys), len(sides)), sides, seed)


def for_other_sides(games: Games, game: str, options: Json) -> Json:
    """Return a started game's options without those that hold a value for each side."""
    if game == MEDLEY:
        legs = [
            leg
            if leg == CHOICE
            else {
                "game": leg["game"],
                "options": for_other_sides(games, leg["game"], leg["options"]),
            }
            for leg in options["games"]
        ]
        return options | {"games": legs}
    by_side = games[game].options_by_side if game in games else ()
    return {key: value for key, value in options.items() if key not in by_side}


def _check_sides(rules: type[Game[Any]], game: str, count: int) -> None:
    most = min(rules.max_sides, MAX_SIDES)
    if not rules.min_sides <= count <= most:
        allowed = " to ".join(map(str, sorted({rules.min_sides, most})))
        message = f"{rules.title or game} is for {allowed} sides, not {count}"
        raise Refusal(message, "invalid", field="players")


def _named_legs(options: MedleyOptions) -> Iterator[tuple[int, MedleyLeg]]:
    return ((index, leg) for index, leg in enumerate(options.games) if leg.game != CHOICE)


@contextmanager
def _naming_the_leg(index: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        field = refusal.field
        if field and not field.startswith("players"):
            field = f"options.games.{index}.{field}"
        raise Refusal(f"in leg {index + 1}, {refusal}", refusal.code, field=field) from None


def _game_of(games: Games, leg: MedleyLeg, medley: MedleyOptions) -> MedleyGame:
    if leg.game not in games:
        message = unknown("game", leg.game, [*games, CHOICE])
        raise Refusal(message, "invalid", field="game")
    given = {identifier(key) for key in leg.options}
    if shared := sorted(given & NOT_FOR_A_LEG):
        message = f"{quoted(shared[0])} cannot be given, as the medley settles it for all its legs"
        raise Refusal(message, "invalid", field=f"options.{shared[0]}")
    # Displays show how many legs make sure of the match, as they do for any other.
    settled: Json = {"legs": len(medley.games) // 2 + 1, "first": 0}
    if "cork_at_limit" not in given:
        settled["cork_at_limit"] = medley.cork_at_limit
    rules = games[leg.game]
    options = read_options(games, rules, leg.options | settled)
    options = options.model_copy(update={"first": medley.first or 0})
    handicaps = (tuple(each) if isinstance(each, list) else (each,) for each in leg.handicaps or ())
    return MedleyGame(leg.game, rules, options, tuple(handicaps))


def _check_legs(games: Games, options: MedleyOptions, sides: tuple[Side, ...]) -> None:
    """Set each leg up once, so that none can fail when the match comes to it."""
    has_handicaps = False
    for index, leg in _named_legs(options):
        with _naming_the_leg(index):
            game = _game_of(games, leg, options)
            _check_sides(game.rules, game.name, len(sides))
            _check_handicaps(game, sides)
            game.rules(game.options, game.seat(sides), Leg(0, 0, 0), None)
        has_handicaps |= bool(game.rules.handicap)
    if not has_handicaps and any(any(side.handicaps) for side in sides):
        raise Refusal("no game of this medley has handicaps", "invalid", field="players")


def _check_handicaps(game: MedleyGame, sides: tuple[Side, ...]) -> None:
    pairs = zip(game.handicaps, sides, strict=False)
    if not game.handicaps:
        return
    if not game.rules.handicap:
        message = f"{game.title} has no handicaps"
    elif len(game.handicaps) != len(sides):
        message = f"give {len(sides)} handicaps, one for each side"
    elif any(len(own) > len(side.players) for own, side in pairs):
        message = "a side has more handicaps than players"
    else:
        return
    raise Refusal(message, "invalid", field="handicaps")
