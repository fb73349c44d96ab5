"""The order of a match's legs: who has won which, who starts the next, and when it ends."""

from collections.abc import Sequence
from types import NoneType
from typing import Any, cast, get_args

from boardd.engine.game import Game, Leg, Standing, rank, sole_leader
from boardd.engine.match.cork import Cork, OpeningCork, SettlingCork, leg_of
from boardd.engine.match.sides import Side, absent_sides
from boardd.engine.options import Options
from boardd.protocol.events import Finished, LegEnded


class Legs:
    """Legs and sets of one game. `game` is what is being played: a leg's game, or a cork."""

    # These stay on the class until somebody comes or goes, which keeps the match's copies small.
    absent: tuple[str, ...] = ()  # those who have left, in that order
    waiting: tuple[str, ...] = ()  # the joiners whom no leg has had in it yet

    def __init__(
        self, rules: type[Game[Any]], options: Options, sides: tuple[Side, ...], seed: int
    ) -> None:
        self._rules, self._options = rules, options
        self.set = self.leg = 1
        # Unlike the game's own sides, these have the players who wait for the next leg.
        self.sides = sides
        self._began_alone = len(sides) == 1
        self._set_starter = options.first or 0
        self.legs_won = [0] * len(sides)
        self.sets_won = [0] * len(sides)
        self.ranks: list[int] | None = None
        # What comes next is set up as soon as a game ends, so that the state can say who starts it.
        self._next_game: Game[Any] | None = None
        self.game = self._opening(Leg(0, 0, seed), None)

    @property
    def has_secrets(self) -> bool:
        """Its seed would give away something that a leg hides."""
        return self._rules.has_secrets(self._options)

    @property
    def between_legs(self) -> bool:
        """A leg or a cork is over, and the next waits for the darts to be pulled."""
        return self._next_game is not None

    @property
    def game_due(self) -> Game[Any]:
        """This takes the next dart or action."""
        return self._next_game or self.game

    @property
    def cork(self) -> Cork | None:
        return cast(Cork, self.game) if self.game.leg.number < 0 else None

    @property
    def leg_game(self) -> Game[Any]:
        """This is the leg's own game, even during a cork."""
        return leg_game_of(self.game)

    @property
    def shown_game(self) -> Game[Any]:
        """Scoreboards show this game's scores."""
        return self.leg_game

    @property
    def legs_played(self) -> int:
        game = self.leg_game
        return game.leg.number + (game.phase == "finished")

    @property
    def places(self) -> Sequence[int | None]:
        """These are the match's ranks, or else the shown leg's, as far as they are decided."""
        due = self.game_due
        if self.ranks or due.leg.number >= 0 or not isinstance(due, SettlingCork):
            return self.ranks or self.shown_game.ranks
        return [
            None if side in due.contenders else place
            for side, place in enumerate(self._ranks_after_cork(due.leg_game, None))
        ]

    def result(self) -> Finished | None:
        return self._finished(self.ranks) if self.ranks else None

    def _finished(self, ranks: list[int]) -> Finished:
        winner = sole_leader(ranks)
        name = None if winner is None else self.game.sides[winner].name
        return Finished(winner=winner, name=name, ranks=ranks)

    @property
    def _is_walkover(self) -> bool:
        """Every opponent has left. Somebody who began alone may play on alone."""
        return len(self._present) == 1 and not self._began_alone

    @property
    def _present(self) -> list[int]:
        gone = absent_sides(self.sides, self.absent)
        return [side for side in range(len(self.sides)) if side not in gone]

    # The end of a leg or a cork

    def _end_game(self, is_plain: bool = True) -> None:
        """`is_plain` says that the game's own recap tells how a one-leg match was won."""
        game = self.game
        if isinstance(game, OpeningCork):
            if self._is_walkover:
                self._end_match(is_plain=False)
            else:
                self._set_up_next()
        elif isinstance(game, SettlingCork):
            game.leg_game.ranks = self._ranks_after_cork(game.leg_game, sole_leader(game.ranks))
            self._end_leg(is_plain=False)
        elif len(contenders := self._contenders()) > 1:
            self._next_game = SettlingCork(game, contenders, self.absent)
            if is_plain:
                is_level = sole_leader(game.ranks) is None
                cause = "The best scores are level" if is_level else "The round limit is reached"
                game.recap = f"{cause}, so a cork settles the leg."
            self._next_game.recap = game.recap
        else:
            self._end_leg(is_plain)

    def _contenders(self) -> list[int]:
        """Return the sides that throw a cork for the leg that has ended, if the options say so."""
        game, when = self.game, self.game.options.cork_at_limit
        if when == "never":
            return []
        out = {*game.absent_sides, *game.knocked_out}
        left_in = [side for side in self._present if side < len(game.sides) and side not in out]
        if when == "always" and _was_cut_short(game):
            return left_in
        return [side for side in left_in if game.ranks[side] == 1]

    def _ranks_after_cork(self, game: Game[Any], winner: int | None) -> list[int | None]:
        """Put a cork's winner first in its leg, and any who have left since the leg ended last."""
        return [*self._ranked([(n == winner, -(each or 0)) for n, each in enumerate(game.ranks)])]

    def _ranked(self, standings: Sequence[Standing]) -> list[int]:
        """Rank the sides, with those who have left last, in the order in which they went."""
        gone = absent_sides(self.game.sides, self.absent)
        return rank(
            [
                (gone.index(side) if side in gone else len(gone), *standing)
                for side, standing in enumerate(standings)
            ]
        )

    def _end_leg(self, is_plain: bool) -> None:
        winner = sole_leader(self.leg_game.ranks)
        if winner is not None:
            self.legs_won[winner] += 1
        set_winner, is_over = self._count_leg(winner)
        won_set = set_winner is not None
        if set_winner is not None:
            self.sets_won[set_winner] += 1
        self.game.events.append(
            LegEnded(winner=winner, set=self.set, leg=self.leg, won_set=won_set)
        )
        if is_over or self._is_walkover:
            self._end_match(is_plain and is_over and not self.leg_game.leg.number)
            return
        self._recap_result("set" if won_set else "leg", winner)
        self._set_up_next()

    def _count_leg(self, winner: int | None) -> tuple[int | None, bool]:
        """Return who has won the set with this leg, if anybody has, and whether that is the end."""
        legs, sets = self._options.legs, self._options.sets
        if winner is None or self.legs_won[winner] < legs:
            return None, legs == sets == 1
        return winner, self.sets_won[winner] + 1 == sets

    def _end_match(self, is_plain: bool) -> None:
        self._next_game = None
        self.ranks = self._ranked([*map(self._standing, range(len(self.game.sides)))])
        self.game.events.append(self._finished(self.ranks))
        if not is_plain:
            self._recap_result("match", sole_leader(self.ranks))

    def _standing(self, side: int) -> Standing:
        game = self.leg_game
        wins = () if game.ranks_by_last_leg else (self.sets_won[side], self.legs_won[side])
        return *wins, -(game.ranks[side] or 0)

    def _recap_result(self, unit: str, winner: int | None) -> None:
        """Add to the game's last recap who has won the leg, the set or the match."""
        game = self.game
        result = "is drawn" if winner is None else f"goes to {game.sides[winner].name}"
        cause = f"{game.recap.removesuffix('.')}, so the" if game.recap else "The"
        game.recap = f"{cause} {unit} {result}."

    # What comes next

    def _set_up_next(self) -> None:
        """Set up what follows the game that has ended. It is done again if the players change."""
        game = self.game
        if isinstance(self._next_game, SettlingCork):
            self._next_game, game.ranks = None, self._ranks_after_cork(game, None)
            self._end_game(is_plain=False)
            return
        if isinstance(game, OpeningCork):
            game.leg_game = self._leg_after(game)
            self._next_game = self._leg_after(game)
        else:
            self._next_game = self._opening(self._next_leg(), self.leg_game)
        self._next_game.recap = self._next_game.recap or game.recap

    def _next_leg(self) -> Leg:
        game, is_new_set = self.leg_game, self._is_set_over
        # Sets rotate their starter, and legs rotate from the starter of their set.
        rotation = self.set if is_new_set else self.set - 1 + self.leg
        in_turn = self._present_from(1 + (self._set_starter if is_new_set else game.starter))
        if self._options.starts == "loser":
            # Of sides that came last together, as in a draw, it is the one whose turn it would be.
            places = dict(enumerate(game.ranks))
            in_turn.sort(key=lambda side: -(places.get(side) or 0))
        return Leg(game.leg.number + 1, rotation, game.leg.seed, in_turn[0], self.absent)

    @property
    def _is_set_over(self) -> bool:
        return self._options.legs in self.legs_won

    def _present_from(self, first: int) -> list[int]:
        return sorted(self._present, key=lambda side: (side - first) % len(self.sides))

    def _opening(self, leg: Leg, previous: Game[Any] | None) -> Game[Any]:
        """Return a leg's game, or the cork that comes before it."""
        game = self._new_game(leg, previous, self._options.starts == "loser" and leg.number > 0)
        if len(game.sides_in) > 1 and self._is_corked(leg.number):
            return OpeningCork(self._new_game(leg, previous, True), previous)
        return game

    def _is_corked(self, leg: int) -> bool:
        options = self._options
        return (options.cork and not leg) or (options.cork_decider and self._is_decider(leg))

    def _leg_after(self, cork: OpeningCork) -> Game[Any]:
        starter = self._present_from(cork.first_thrower)[0]
        leg = cork.leg._replace(number=leg_of(cork.leg.number), starter=starter, absent=self.absent)
        return self._new_game(leg, cork.previous, True)

    def _new_game(self, leg: Leg, previous: Game[Any] | None, is_starter_fixed: bool) -> Game[Any]:
        """A game that would begin with a toss of its own has none if `is_starter_fixed`."""
        options = self._options
        if options.first is None and (is_starter_fixed or options.cork):
            options = options.model_copy(update={"first": leg.starter or 0})
        return self._rules(options, self.sides, leg, previous)

    def _is_decider(self, leg: int) -> bool:
        """Say whether the leg, which is to begin, gives the match to whoever wins it."""
        return self._wins_the_match(self._present, [] if self._is_set_over else self.legs_won)

    @property
    def _is_last_leg(self) -> bool:
        """No leg can follow the one in play."""
        return self._wins_the_match(self.game.sides_in, self.legs_won)

    def _wins_the_match(self, sides: list[int], legs_won: list[int]) -> bool:
        legs, sets = dict(enumerate(legs_won)), dict(enumerate(self.sets_won))
        needed = self._options.legs - 1, self._options.sets - 1
        return all((legs.get(side, 0), sets.get(side, 0)) == needed for side in sides)

    def _open_next(self) -> bool:
        if not (coming := self._next_game):
            return False
        if leg_of(coming.leg.number) > leg_of(self.game.leg.number):
            if self._is_set_over:
                self.set, self.leg, self.legs_won = self.set + 1, 0, [0] * len(self.legs_won)
            self.leg += 1
        if self.leg == 1 and coming.leg.number >= 0:
            self._set_starter = coming.starter
        self.game, self._next_game = coming, None
        if self.waiting and not isinstance(coming, SettlingCork):
            self.waiting = tuple(name for name in self.waiting if name in self.absent)
            self._extend_scores()
        return True

    def _extend_scores(self) -> None:
        more = [0] * (len(self.game.sides) - len(self.legs_won))
        self.legs_won, self.sets_won = self.legs_won + more, self.sets_won + more


def leg_game_of(game: Game[Any]) -> Game[Any]:
    return cast(Cork, game).leg_game if game.leg.number < 0 else game


def _was_cut_short(game: Game[Any]) -> bool:
    """A limit that cannot be turned off, as in Count-Up, is only the game's length."""
    limit = type(game.options).model_fields.get("round_limit")
    return game.ran_out_of_rounds and limit is not None and NoneType in get_args(limit.annotation)
