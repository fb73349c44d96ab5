"""The pages on which a game and its players are chosen."""

from collections.abc import Sequence
from functools import partial
from itertools import count

from boardd.engine.menu.beds import SAFE_NUMBERS
from boardd.engine.menu.catalogue import Catalogue, ListedGame
from boardd.engine.menu.page import LAST_NUMBER, Choice, Page, in_pages
from boardd.engine.words import counted
from boardd.protocol.commands import Player, Rematch, Start
from boardd.protocol.models import name_key
from boardd.protocol.segments import BULL

BOT_RATINGS = {"A beginner": 2, "A casual player": 4, "A league player": 8, "An expert": 14}
USUAL_BOT_RATING = 4
USUAL_PLAYERS = 2
# Recent set-ups and a game's presets take the first numbers of a page, and these take the last.
MOST_SHORTCUTS = 5
MOST_RECENT = 3
GAME_NUMBER, PLAYERS_NUMBER, BOT_NUMBER = 6, 7, 8
# The games keep off the low numbers, so that 2 is still free to mean two players.
FIRST_GAME_NUMBER = 11
# This is the fullest page, and Back needs a safe number too.
GAMES_ON_A_PAGE = SAFE_NUMBERS - 1


class SetUpPages:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def first(self, is_in_play: bool) -> Page:
        if not self._catalogue.recent:
            return self._games(None)
        last, *earlier = self._catalogue.recent[: 1 + MOST_RECENT]
        shortcuts = [
            Choice(0, self._catalogue.describe(each), partial(self._ready, each))
            for each in earlier
        ]
        page = self._summary("home", last, shortcuts)
        if is_in_play or not self._catalogue.has_rematch:
            return page
        return page._replace(usual=Choice(BULL, "Play again", Rematch(), phrase="to play again"))

    def after_practice(self) -> Page:
        """People who practise press the button by habit, so a dart can choose little here."""
        first = self.first(is_in_play=False)
        if not first.usual:
            games = Choice(BULL, "Choose a game", lambda: first, phrase="to choose a game")
            return Page("practice", "Ready to play?", usual=games)
        menu = Choice(GAME_NUMBER, "Something else", lambda: first, phrase="for something else")
        return first._replace(name="practice", choices=[menu])

    def _ready(self, start: Start) -> Page:
        game = self._catalogue.games[start.game]
        shortcuts = [
            Choice(0, label, partial(self._ready, start.model_copy(update={"options": options})))
            for label, options in game.presets.items()
            if label != game.preset_of(start.options)
        ]
        if len(shortcuts) > MOST_SHORTCUTS:
            rest = Page("presets", "Which rules?", shortcuts[MOST_SHORTCUTS - 1 :])
            more = Choice(0, "More", partial(in_pages, rest), phrase="for more")
            shortcuts = [*shortcuts[: MOST_SHORTCUTS - 1], more]
        return self._summary("ready", start, shortcuts)

    def _summary(self, name: str, start: Start, shortcuts: Sequence[Choice]) -> Page:
        choices = [each._replace(number=n) for n, each in enumerate(shortcuts[:MOST_SHORTCUTS], 1)]
        changes = (
            (GAME_NUMBER, "Another game", self._games),
            (PLAYERS_NUMBER, "Other players", self._how_many),
            (BOT_NUMBER, "A bot", self._bots),
        )
        for number, label, page in changes:
            choices.append(
                Choice(number, label, partial(page, start), phrase=f"for {label.lower()}")
            )
        fresh = start.model_copy(update={"id": None, "seed": None})
        usual = Choice(BULL, "Start", fresh, phrase="to start")
        return Page(name, self._catalogue.describe(start), choices, usual)

    def _games(self, start: Start | None) -> Page:
        choices = [
            Choice(0, game.title, partial(self._with_game, game, start))
            for game in self._catalogue.games_by_use()
        ]
        return in_pages(Page("games", "Which game?", choices), FIRST_GAME_NUMBER, GAMES_ON_A_PAGE)

    def _with_game(self, game: ListedGame, start: Start | None) -> Page:
        # A game comes back with the options that it had last time.
        played = (each.options for each in self._catalogue.recent if each.game == game.name)
        usual = next(iter(game.presets.values()))
        options = next(played, usual) | {"first": usual.get("first")}
        players = _with_guests([], USUAL_PLAYERS)
        if start:
            players = [each.model_copy(update={"handicap": None}) for each in start.players]
        new = Start(game=game.name, players=players, options=options)
        return self._ready(new) if start and _sides(players) in game.sides else self._how_many(new)

    def _how_many(self, start: Start) -> Page:
        sides = self._catalogue.games[start.game].sides
        numbers = range(1, min(sides[-1], LAST_NUMBER) + 1)
        choices = [
            Choice(n, counted(n, "player"), partial(self._who, start, n, [])) for n in numbers
        ]
        return Page("players", "How many players?", choices)

    def _who(self, start: Start, number: int, chosen: list[Player]) -> Page:
        names = {each.name for each in chosen}
        others = [name for name in self._catalogue.people if name not in names]
        if len(chosen) == number or not others:
            return self._with_players(start, _with_guests(chosen, number))
        choices = [
            Choice(0, name, partial(self._who, start, number, [*chosen, Player(name=name)]))
            for name in others
        ]
        rest = partial(self._with_players, start, _with_guests(chosen, number))
        label = "A guest" if len(chosen) == number - 1 else "Guests"
        usual = Choice(BULL, label, rest, "Nothing goes into the records.", f"for {label.lower()}")
        return in_pages(Page("who", f"Who is player {len(chosen) + 1}?", choices, usual))

    def _bots(self, start: Start) -> Page:
        """A bot joins the people, or takes the last side's place if the game is full."""
        people = [each for each in start.players if not each.bot]
        choices = []
        if people and len(people) < len(start.players):
            alone = partial(self._with_players, start, people, needs_bots=False)
            choices.append(Choice(0, "No bot", alone, phrase="for no bot"))
        while people and _sides(people) >= self._catalogue.games[start.game].sides[-1]:
            people = people[:-1]
        levels = [
            Choice(
                0,
                label,
                partial(self._with_players, start, [*people, _bot(people, rating)]),
                f"Rating {rating}.",
                f"for {label.lower()}",
            )
            for label, rating in BOT_RATINGS.items()
        ]
        return in_pages(Page("bot", "How good is the bot?", [*levels, *choices]))

    def _with_players(self, start: Start, players: list[Player], needs_bots: bool = True) -> Page:
        """Fill the places that the game needs, and forget who was to throw first."""
        game = self._catalogue.games[start.game]
        while _sides(players) < game.sides[0]:
            more = _with_guests(players, len(players) + 1)
            players = [*players, _bot(players, USUAL_BOT_RATING)] if needs_bots else more
        first = next(iter(game.presets.values())).get("first")
        update = {"players": players, "options": start.options | {"first": first}, "recorded": True}
        return self._ready(start.model_copy(update=update))


def _sides(players: Sequence[Player]) -> int:
    return len({(each.team is None, name_key(each.team or each.name)) for each in players})


def _free_name(players: Sequence[Player], stem: str, first: int) -> str:
    taken = {name_key(each.name) for each in players}
    names = (f"{stem} {n}" if n else stem for n in count(first))
    return next(name for name in names if name_key(name) not in taken)


def _with_guests(players: list[Player], number: int) -> list[Player]:
    while len(players) < number:
        name = _free_name(players, "Player", len(players) + 1)
        players = [*players, Player(name=name, guest=True)]
    return players


def _bot(players: Sequence[Player], rating: int) -> Player:
    return Player(name=_free_name(players, "Bot", 0), bot=rating)
