"""Works out the bots' levels and the handicaps that a `start` asks to have set by ratings."""

from collections.abc import Sequence

from pydantic import ValidationError

from boardd.engine.analysis.rated_games import RATED_GAMES_IN_WORDS
from boardd.engine.analysis.ratings import RATINGS, with_split_bull
from boardd.engine.session.set_up import Games, new_match, rules_for
from boardd.journal.store import Store
from boardd.protocol.commands import Player, Start
from boardd.protocol.errors import Refusal
from boardd.protocol.invalid import explain
from boardd.records.reading import Records


def needs_ratings(start: Start) -> bool:
    return any(isinstance(each.bot, str) or each.handicap == "auto" for each in start.players)


def _given(player: Player, **fields: float | None) -> Player:
    """Change a player's fields, and check them, as the journal must be able to read them back."""
    try:
        return Player.model_validate(player.model_dump() | fields)
    except ValidationError as error:
        raise Refusal(f"{player.name}'s {explain(error)}", "invalid", field="players") from None


def _has_split_bull(games: Games, start: Start) -> bool:
    players = [_given(each, bot=None, handicap=None) for each in start.players]
    rules, sides, options = rules_for(games, start.model_copy(update={"players": players}))
    return new_match(games, rules, sides, options).leg_game.discipline() == "treble"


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
    has_split_bull = _has_split_bull(games, start)
    players = [match_bot(store, has_split_bull, player) for player in start.players]
    if any(player.handicap == "auto" for player in players):
        if any(isinstance(player.handicap, int) for player in players):
            message = "handicaps are either all given or all `auto`"
            raise Refusal(message, "invalid", field="players")
        players = [_given(player, handicap=None) for player in players]
        rules, sides, options = rules_for(games, start.model_copy(update={"players": players}))
        levels = _levels_of(store, has_split_bull, players)
        groups = [side.players for side in sides]
        if rules.has_own_handicaps(options):
            groups = [(each.name,) for each in players]
        proposed = rules.even_handicaps(
            [sum(map(levels.__getitem__, group)) / len(group) for group in groups], options
        )
        # A side's handicap is the sum of its players'.
        firsts = {group[0]: handicap for group, handicap in zip(groups, proposed, strict=True)}
        players = [_given(each, handicap=firsts.get(each.name) or None) for each in players]
    return start.model_copy(update={"players": players})
