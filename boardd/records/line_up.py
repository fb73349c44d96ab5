"""Works out the bots' levels and the handicaps that a `start` asks to have set by ratings."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from boardd.engine.analysis.rated_games import RATED_GAMES_IN_WORDS
from boardd.engine.analysis.ratings import RATINGS, with_split_bull
from boardd.engine.game import Game, Leg
from boardd.engine.match.sides import Side
from boardd.engine.medley import CHOICE, MedleyOptions
from boardd.engine.options import Options
from boardd.engine.session.set_up import Games, read_options, rules_for
from boardd.journal.store import Store
from boardd.protocol.commands import Player, Start
from boardd.protocol.errors import Refusal
from boardd.protocol.invalid import explain
from boardd.protocol.models import identifier
from boardd.records.reading import Records

Rules = tuple[type[Game[Any]], Options]


def needs_ratings(start: Start) -> bool:
    return any(isinstance(each.bot, str) or each.handicap == "auto" for each in start.players)


def _given(player: Player, **fields: float | None) -> Player:
    """Change a player's fields, and check them, as the journal must be able to read them back."""
    try:
        return Player.model_validate(player.model_dump() | fields)
    except ValidationError as error:
        raise Refusal(f"{player.name}'s {explain(error)}", "invalid", field="players") from None


def _has_split_bull(rules: type[Game[Any]], options: Options, sides: tuple[Side, ...]) -> bool:
    return rules(options, sides, Leg(0, 0, 0), None).discipline() == "treble"


def _no_rating(name: str, what: str) -> Refusal:
    return Refusal(
        f"{name} has no rating yet. Give {what} a number, give {name} a rating under Records, "
        f"or have {name} finish a game of {RATED_GAMES_IN_WORDS}",
        "invalid",
    )


def _level_of(store: Store, has_split_bull: bool, player: Player) -> float | None:
    if isinstance(player.bot, int | float):
        return player.bot + 0.5
    # A guest's name may happen to be somebody's who has a career.
    name, given = player.name, player.rating
    rating = given if player.guest else Records(store).working_rating(name, given)
    return with_split_bull(rating) if rating and has_split_bull else rating


def _levels_of(store: Store, has_split_bull: bool, players: Sequence[Player]) -> dict[str, float]:
    """As in leagues, somebody without a rating is taken to be as good as the best in the game."""
    levels = {each.name: _level_of(store, has_split_bull, each) for each in players}
    if not (best := max(filter(None, levels.values()), default=None)):
        raise _no_rating(players[0].name, "the handicap")
    return {name: level or best for name, level in levels.items()}


def match_bot(store: Store, has_split_bull: bool, player: Player) -> Player:
    """Give a number to a bot that is to be as good as somebody."""
    if not isinstance(player.bot, str):
        return player
    if not (level := _level_of(store, has_split_bull, Player(name=player.bot))):
        raise _no_rating(player.bot, "the bot")
    # A bot plays in the middle of its rating.
    return _given(player, bot=round(max(RATINGS[0], min(level - 0.5, RATINGS[-1])), 2))


def apply_ratings(store: Store, games: Games, start: Start) -> Start:
    plain = [_given(each, bot=None, handicap=None) for each in start.players]
    rules, sides, options = rules_for(games, start.model_copy(update={"players": plain}))
    legs = _legs_of(games, options) if isinstance(options, MedleyOptions) else {0: (rules, options)}
    # A bot keeps one level for a whole medley.
    has_split_bull = all(_has_split_bull(*leg, sides) for leg in legs.values())
    players = [match_bot(store, has_split_bull, player) for player in start.players]
    if not any(player.handicap == "auto" for player in players):
        return start.model_copy(update={"players": players})
    given = options.games if isinstance(options, MedleyOptions) else []
    if any(isinstance(each.handicap, int) for each in players) or any(g.handicaps for g in given):
        raise Refusal("handicaps are either all given or all `auto`", "invalid", field="players")
    players = [_given(player, handicap=None) for player in players]
    if isinstance(options, MedleyOptions):
        evened = {key: each for key, each in start.options.items() if identifier(key) != "games"}
        evened["games"] = _evened_legs(store, options, legs, sides, players)
        return start.model_copy(update={"players": players, "options": evened})
    handicaps = _even_handicaps(store, rules, options, sides, players)
    players = [_given(each, handicap=handicaps.get(each.name) or None) for each in players]
    return start.model_copy(update={"players": players})


def _legs_of(games: Games, medley: MedleyOptions) -> dict[int, Rules]:
    return {
        index: (games[leg.game], read_options(games, games[leg.game], leg.options))
        for index, leg in enumerate(medley.games)
        if leg.game != CHOICE
    }


def _even_handicaps(
    store: Store,
    rules: type[Game[Any]],
    options: Options,
    sides: tuple[Side, ...],
    players: Sequence[Player],
) -> dict[str, int]:
    """A side's handicap is the sum of its players', so its first player is given all of it."""
    levels = _levels_of(store, _has_split_bull(rules, options, sides), players)
    groups = [side.players for side in sides]
    if rules.has_own_handicaps(options):
        groups = [(each.name,) for each in players]
    proposed = rules.even_handicaps(
        [sum(map(levels.__getitem__, group)) / len(group) for group in groups], options
    )
    return {group[0]: handicap for group, handicap in zip(groups, proposed, strict=True)}


def _evened_legs(
    store: Store,
    medley: MedleyOptions,
    legs: Mapping[int, Rules],
    sides: tuple[Side, ...],
    players: Sequence[Player],
) -> list[Any]:
    """Return the medley's `games`, with handicaps in each leg whose game has any."""
    written: list[Any] = medley.model_dump(mode="json")["games"]
    if not (to_even := {index: leg for index, leg in legs.items() if leg[0].handicap}):
        raise Refusal("no game of this medley has handicaps", "invalid", field="players")
    for index, leg in to_even.items():
        handicaps = _even_handicaps(store, *leg, sides, players)
        written[index]["handicaps"] = [
            [handicaps.get(name, 0) for name in side.players] for side in sides
        ]
    return written
