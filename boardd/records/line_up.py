"""Works out the bots' levels and the handicaps that a `start` asks to have set by ratings."""

from functools import partial

from pydantic import ValidationError

from boardd.engine.analysis.rated_games import RATED_GAMES_IN_WORDS
from boardd.engine.analysis.ratings import RATINGS, with_split_bull
from boardd.engine.match.match import Match
from boardd.engine.session.scoresheet import Games, rules_for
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
    return Match(rules, options, sides, seed=0).game.discipline() == "treble"


def _rating_of(store: Store, has_split_bull: bool, name: str) -> float:
    if not (rating := Records(store).working_rating(name)):
        raise Refusal(
            f"{name} has no rating yet. Give the bot or the handicap a number, or have {name} "
            f"finish a game of {RATED_GAMES_IN_WORDS}",
            "invalid",
        )
    return with_split_bull(rating) if has_split_bull else rating


def match_bot(store: Store, has_split_bull: bool, player: Player) -> Player:
    """Give a number to a bot that is to be as good as somebody."""
    if not isinstance(player.bot, str):
        return player
    # A bot plays in the middle of its rating.
    rating = _rating_of(store, has_split_bull, player.bot) - 0.5
    return _given(player, bot=round(max(RATINGS[0], min(rating, RATINGS[-1])), 2))


def apply_ratings(store: Store, games: Games, start: Start) -> Start:
    has_split_bull = _has_split_bull(games, start)
    rating_of = partial(_rating_of, store, has_split_bull)
    players = [match_bot(store, has_split_bull, player) for player in start.players]
    if any(player.handicap == "auto" for player in players):
        if any(isinstance(player.handicap, int) for player in players):
            message = "handicaps are either all given or all `auto`"
            raise Refusal(message, "invalid", field="players")
        players = [_given(player, handicap=None) for player in players]
        rules, sides, options = rules_for(games, start.model_copy(update={"players": players}))
        levels = {
            each.name: each.bot + 0.5 if isinstance(each.bot, int | float) else rating_of(each.name)
            for each in players
        }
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
