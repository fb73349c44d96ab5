"""A match in which each leg has a game of its own."""

import pickle
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import chain, repeat
from typing import Any, NamedTuple

from boardd.engine.actions import Action
from boardd.engine.game import Game, Leg, Standing, sole_leader
from boardd.engine.match.choice import ChoiceCork
from boardd.engine.match.cork import OpeningCork, leg_of
from boardd.engine.match.legs import leg_game_of
from boardd.engine.match.match import Match
from boardd.engine.match.sides import Side
from boardd.engine.medley import MedleyOptions
from boardd.engine.options import Options
from boardd.protocol.events import LegStarted
from boardd.protocol.models import Json
from boardd.protocol.state import MedleyLegState, MedleyState


class MedleyGame(NamedTuple):
    """A game as one or more of a medley's legs play it."""

    name: str
    rules: type[Game[Any]]
    options: Options
    # Each side has its players' handicaps here. Without them, the players' own apply.
    handicaps: tuple[tuple[int, ...], ...] = ()

    @property
    def title(self) -> str:
        return self.rules.title_for(self.options) or self.name.replace("-", " ").title()

    def seat(self, sides: tuple[Side, ...]) -> tuple[Side, ...]:
        """Return the sides with the handicaps that they have in this game."""
        seated, own = [], dict(enumerate(self.handicaps))
        for index, side in enumerate(sides):
            given = own.get(index, side.handicaps) if self.rules.handicap else ()
            each = zip(side.players, chain(given, repeat(0)), strict=False)
            seated.append(side._replace(handicaps=tuple(handicap for _, handicap in each)))
        return tuple(seated)


class Plan:
    """This is what a medley's start has fixed."""

    def __init__(
        self,
        options: MedleyOptions,
        games: Mapping[str, MedleyGame],
        legs: tuple[str | None, ...],
        sides: int,
    ) -> None:
        """`legs` has a key of `games` for each leg, and None for a choice."""
        self.options, self.games, self.legs, self.sides = options, games, legs, sides
        self.titles = {key: game.title for key, game in games.items()}
        self.shown = {key: game.options.model_dump(mode="json") for key, game in games.items()}

    @cached_property
    def _pickled(self) -> bytes:
        return pickle.dumps((self.options, self.games, self.legs, self.sides))

    def __reduce__(self) -> tuple[Any, ...]:
        """The referee copies the match at every dart, and all the copies can share one plan."""
        return _unpickled_plan, (self._pickled,)


@lru_cache(maxsize=32)
def _unpickled_plan(pickled: bytes) -> Plan:
    return Plan(*pickle.loads(pickled))


class MedleyMatch(Match):
    def __init__(self, plan: Plan, sides: tuple[Side, ...], seed: int) -> None:
        self._plan = plan
        # A choice between one game and itself is no choice, so only its cork is thrown.
        only, *others = plan.games
        self._keys = [key or (None if others else only) for key in plan.legs]
        self._winners: list[int | None] = []
        # Statistics go on from a game's earlier legs, and never from another game's.
        self._tallies: dict[str, list[Counter[str]]] = {}
        # The list of games stays in the plan, which keeps the match's copies small.
        shared = Options(**plan.options.model_dump(include=set(Options.model_fields)))
        super().__init__(plan.games[only].rules, shared, sides, seed)

    def _key_of(self, leg: int) -> str:
        """Until a choice is made, the medley's first game stands in for it."""
        return self._keys[leg] or next(iter(self._plan.games))

    @property
    def has_secrets(self) -> bool:
        return any(game.rules.has_secrets(game.options) for game in self._plan.games.values())

    @property
    def shown_game(self) -> Game[Any]:
        """Entered games have no button to press, so beside one the next leg is shown at once.

        So it is when a side has joined, as the leg that has ended has no score for it.
        """
        leg, coming = self.leg_game, leg_game_of(self.game_due)
        has_joiner = len(coming.sides) > len(leg.sides)
        return coming if leg.is_entered or coming.is_entered or has_joiner else leg

    def game_and_options(self, game: Game[Any]) -> tuple[str, Json]:
        key = self._key_of(leg_of(game.leg.number))
        return self._plan.games[key].name, self._plan.shown[key]

    def describe(self) -> MedleyState:
        plan, winners = self._plan, chain(self._winners, repeat(None))
        legs = [
            MedleyLegState(
                game=plan.games[key].name if key else None,
                title=plan.titles[key] if key else "Choice",
                choice=planned is None,
                winner=winner,
            )
            for key, planned, winner in zip(self._keys, plan.legs, winners, strict=False)
        ]
        options = plan.options.model_dump(mode="json") if self.ranks else None
        return MedleyState(legs=legs, played=len(self._winners), options=options)

    def game_with(self, action: Action) -> str | None:
        games = self._plan.games.items()
        return next((key for key, game in games if isinstance(action, game.rules.actions)), None)

    def actions_of(self, game: str | None) -> tuple[type[Action], ...]:
        return self._plan.games[game].rules.actions if game else ()

    # Who plays

    def _sides_in(self, game: Game[Any]) -> tuple[Side, ...]:
        return self._plan.games[self._key_of(leg_of(game.leg.number))].seat(self.sides)

    def _games_to_come(
        self, sides: tuple[Side, ...]
    ) -> Iterator[tuple[Game[Any], tuple[Side, ...]]]:
        to_come = self._keys[self.legs_played :]
        for key, game in self._plan.games.items():
            if key in to_come or None in to_come:
                yield self._set_up(game, Leg(0, 0, 0)), game.seat(sides)

    # The order of the legs

    def _opening(self, leg: Leg, previous: Game[Any] | None) -> Game[Any]:
        if self._keys[leg.number]:
            return super()._opening(leg, None)
        return ChoiceCork(self._new_game(leg, None, True), self._plan.titles)

    def _is_corked(self, leg: int) -> bool:
        return self._plan.legs[leg] is None or super()._is_corked(leg)

    def _leg_after(self, cork: OpeningCork) -> Game[Any]:
        if isinstance(cork, ChoiceCork):
            self._keys[leg_of(cork.leg.number)] = cork.chosen
        return super()._leg_after(cork)

    def _new_game(self, leg: Leg, previous: Game[Any] | None, is_starter_fixed: bool) -> Game[Any]:
        key = self._key_of(leg.number)
        name = self._plan.games[key].name
        game = self._set_up(self._plan.games[key], leg)
        for tally, earlier in zip(game.tallies, self._tallies.get(name, ()), strict=False):
            tally.update(earlier)
        started = LegStarted(leg=leg.number + 1, game=name, options=self._plan.shown[key])
        game.events.insert(0, started)
        return game

    def _set_up(self, game: MedleyGame, leg: Leg) -> Game[Any]:
        """Each leg is set up as a game's first is, with nothing carried over."""
        options, fields = game.options, type(game.options).model_fields
        if len(self.sides) != self._plan.sides:
            usual = {name: fields[name].get_default() for name in game.rules.options_by_side}
            options = options.model_copy(update=usual)
        return game.rules(options, game.seat(self.sides), leg, None)

    def _count_leg(self, winner: int | None) -> tuple[int | None, bool]:
        name, _ = self.game_and_options(self.game)
        self._tallies[name] = self.leg_game.tallies
        self._winners.append(winner)
        wins, to_play = self._wins, len(self._keys) - len(self._winners)
        is_out_of_reach = len(wins) > 1 and wins[0] > wins[1] + to_play
        if to_play and (self._plan.options.play_all or not is_out_of_reach):
            return None, False
        return sole_leader(self._ranked([(won,) for won in self.legs_won])), True

    @property
    def _wins(self) -> list[int]:
        """These are the legs won by each side that is still here, the most first."""
        won = dict(enumerate(self.legs_won))
        return sorted((won.get(side, 0) for side in self._present), reverse=True)

    @property
    def _is_set_over(self) -> bool:
        return False

    def _is_decider(self, leg: int) -> bool:
        wins = self._wins
        return leg == len(self._keys) - 1 and wins[1:2] == wins[:1]

    @property
    def _is_last_leg(self) -> bool:
        return self.leg == len(self._keys)

    def _standing(self, side: int) -> Standing:
        return (self.legs_won[side],)

    def _recap_result(self, unit: str, winner: int | None) -> None:
        """Say also what is played next. The last leg's winner may not be the match's."""
        game, played = self.game, len(self._winners)
        if unit == "leg":
            key = self._keys[played]
            then = f"{self._plan.titles[key] if key else 'a choice leg'} is next"
        elif played == len(self._keys) and self._winners[-1] != winner:
            then = "the match is drawn"
            if winner is not None:
                then = f"{game.sides[winner].name} wins the match"
        else:
            super()._recap_result(unit, winner)
            return
        super()._recap_result("leg", self._winners[-1])
        game.recap = f"{(game.recap or '').removesuffix('.')}, and {then}."
