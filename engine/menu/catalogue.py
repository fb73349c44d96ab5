"""What the menu has to offer, which the daemon gathers for it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Self

from boardd.engine.medley import MEDLEY, MedleyOptions
from boardd.engine.session.set_up import Games, read_options, rules_called
from boardd.engine.words import listed
from boardd.protocol.commands import Start
from boardd.protocol.models import Json

# Most people want one of these, so they follow the games that a board has played lately.
COMMON_GAMES = ("x01", "cricket", "fight", "football", "gg", "popdarts", "count-up")
# At most this many come before them, which keeps every common game within the first two pages.
MOST_RECENT_GAMES = 7


class ListedGame(NamedTuple):
    name: str
    title: str
    sides: range
    # Each has every option written out, so that it can be compared with a game that was played.
    presets: Mapping[str, Json]

    @classmethod
    def of(cls, games: Games, name: str) -> Self:
        """Describe a game, leaving out the presets that are not played on a board."""
        rules = rules_called(games, name)
        title = rules.title or name.replace("-", " ").title()
        presets = {
            label: read_options(games, rules, options).model_dump(mode="json")
            for label, options in (rules.presets or {title: {}}).items()
        }
        on_board = {label: each for label, each in presets.items() if not is_entered(name, each)}
        return cls(name, title, range(rules.min_sides, rules.max_sides + 1), on_board)

    def preset_of(self, options: Json) -> str | None:
        """Return the preset that has these options, whoever throws first."""
        same = (k for k, v in self.presets.items() if v | {"first": 0} == options | {"first": 0})
        return next(same, None)

    def name_for(self, options: Json) -> str:
        """Return what players call the game with these options, such as "Cut-throat Cricket"."""
        preset = self.preset_of(options)
        if preset and preset[0].isdigit() and self.title[-1].isdigit():
            return preset
        is_usual = preset in (None, next(iter(self.presets)))
        return self.title if is_usual else f"{self.title} ({preset})"


class Catalogue(NamedTuple):
    games: Mapping[str, ListedGame]
    # The latest comes first in both of these.
    recent: Sequence[Start] = ()
    people: Sequence[str] = ()
    # The first of `recent` is the board's last game, so a rematch would play it.
    has_rematch: bool = False

    @classmethod
    def of(
        cls, games: Iterable[ListedGame], starts: Sequence[Start | None], people: Sequence[str]
    ) -> Self:
        """`starts` are the board's latest games, with None for any that cannot be played again."""
        ordered = sorted(games, key=lambda game: (place_among_common(game.name), game.title))
        by_name = {game.name: game for game in ordered if game.presets}
        recent: dict[object, Start] = {}
        for start in starts:
            if start and start.game in by_name and not is_entered(start.game, start.options):
                players = frozenset(start.players)
                recent.setdefault((by_name[start.game].name_for(start.options), players), start)
        offered = [*recent.values()]
        return cls(by_name, offered, people, bool(offered) and offered[0] is starts[0])

    def games_by_use(self) -> list[ListedGame]:
        """Return every game: the latest played, then the common ones, then the rest by title."""
        latest = [*dict.fromkeys(start.game for start in self.recent)][:MOST_RECENT_GAMES]
        return [self.games[name] for name in dict.fromkeys([*latest, *self.games])]

    def describe(self, start: Start) -> str:
        names = listed([each.name for each in start.players])
        return f"{self.games[start.game].name_for(start.options)} for {names}"


def place_among_common(game: str) -> int:
    """Every game that is not a common one shares the last place."""
    return COMMON_GAMES.index(game) if game in COMMON_GAMES else len(COMMON_GAMES)


def is_entered(game: str, options: Json) -> bool:
    """Say whether a game, or any leg of a medley, is played away from the board."""
    if game == MEDLEY:
        return MedleyOptions.model_validate(options).input == "entered"
    return options.get("input") == "entered"
