"""Replays a match's final moves, after all undos and repairs, to sum up each player's figures."""

from collections import Counter, defaultdict
from itertools import chain, repeat
from typing import Any, NamedTuple, Self, get_args

from boardd.engine.analysis.sure_aims import is_hit, sure_aim
from boardd.engine.analysis.usual_aims import USUAL_AIMS
from boardd.engine.game import Game
from boardd.engine.match.cork import OpeningCork
from boardd.engine.match.match import Match
from boardd.engine.match.moves import DartMove, Move
from boardd.engine.scoring.checkout import Gate
from boardd.engine.session.scoresheet import Scoresheet
from boardd.protocol.events import Award, Bust, Call, DartThrown, Event, LegEnded, TurnEnded
from boardd.protocol.models import Json
from boardd.protocol.segments import Segment

FIRST_DARTS = 9
# A side's tally has these too, but they are counted here from each player's darts.
COUNTED_BY_DART = ("darts", "points", "marks")
# Only darts that are thrown for these purposes, at one of USUAL_AIMS, show a player's spread.
USUAL_PURPOSES = ("score", "close", "group")

# These are a player's totals in one match. A career is their sum over matches.
Figures = Counter[str]


class PlayedMove(NamedTuple):
    """A move has just been played on `match`."""

    match: Match
    move: Move
    counted: bool
    events: list[Event]

    @classmethod
    def play(cls, match: Match, move: Move) -> Self:
        return cls(match, move, match.play(move), match.take_events())


class Reviewer:
    """Sums up each player's figures, as `see` is called with each move in turn."""

    def __init__(self, sheet: Scoresheet) -> None:
        self.clear()
        # These are the tallies that have been shared out. A medley has some for each game.
        self._tallies: dict[type[Game[Any]], list[Figures]] = {}
        game = sheet.at_the_start().game
        self._begin_leg()
        self._note_next_aim(game)

    def clear(self) -> None:
        self.figures: dict[str, Figures] = defaultdict(Counter)
        self.best_turns: dict[str, float] = defaultdict(float)

    @property
    def has_figures(self) -> bool:
        return any(self.figures.values())

    def see(self, played: PlayedMove) -> None:
        move, game = played.move, played.match.game
        # The leg that follows a cork is set up anew, and may be of another game.
        if not isinstance(game, OpeningCork):
            self._share_out_tallies(played.match.leg_game)
        for event in played.events:
            match event:
                case DartThrown(cork=False):
                    self._count_dart(event)
                case TurnEnded() | Bust():
                    self._end_turn(event, game)
                case Award() if not self._was_turn_shared:
                    self.figures[event.player][f"award:{event.award}"] += 1
                case Call(call="checkout") if isinstance(move, DartMove):
                    self._count_checkout("checkouts", move.seat.player, move.segment)
                case LegEnded():
                    if (
                        isinstance(move, DartMove)
                        and event.winner == move.seat.side
                        and game.went_out()
                    ):
                        self._count_checkout("checkouts", move.seat.player, move.segment)
                    self._begin_leg()
        self._note_next_aim(game)

    def _share_out_tallies(self, game: Game[Any]) -> None:
        """Give the thrower what a move added to their side's tally.

        What it added to another side's, such as damage taken, goes to all who play for that side.
        """
        earlier = chain(self._tallies.get(type(game), ()), repeat(Counter[str]()))
        for index, (tally, before) in enumerate(zip(game.tallies, earlier, strict=False)):
            here = [name for name in game.sides[index].players if name not in game.leg.absent]
            for figure, total in tally.items():
                if figure not in COUNTED_BY_DART and total != before[figure]:
                    is_own = index == self._thrower.side and figure not in game.side_figures
                    for player in [self._thrower.player] if is_own else here:
                        self.figures[player][figure] += total - before[figure]
        self._tallies[type(game)] = [tally.copy() for tally in game.tallies]

    def _begin_leg(self) -> None:
        self._in_leg: Counter[str] = Counter()
        # A partner or a substitute may finish the turn of a player who has left.
        self._in_turn: dict[str, Figures] = defaultdict(Counter)
        self._was_turn_shared = self._is_past_80 = False

    def _note_next_aim(self, game: Game[Any]) -> None:
        self._thrower, is_throwing = game.turn.seat, game.phase == "throwing"
        self._chance = game.checkout_chance() if is_throwing else None
        self._hints_a_finish = is_throwing and not self._chance and len(game.hint() or ()) == 1
        targets = game.targets() if is_throwing and game.counts_for_advice() else []
        self._aim = sure_aim(game, targets[0].segment) if targets else None
        self._is_usual_aim = any(
            aim.purpose in USUAL_PURPOSES and aim.segment in USUAL_AIMS for aim in targets[:1]
        )

    def _count_dart(self, dart: DartThrown) -> None:
        own = self.figures[dart.player]
        self._in_leg[dart.player] += 1
        spans = ["", *["_80"] * (not self._is_past_80)]
        spans += ["_9"] * (self._in_leg[dart.player] <= FIRST_DARTS)
        for span in spans:
            own.update(
                {f"darts{span}": 1, f"points{span}": dart.points, f"marks{span}": dart.marks}
            )
            self._in_turn[dart.player][f"points{span}"] += dart.points
        own[f"bed:{dart.segment}"] += 1
        own[f"aimed:{dart.segment}"] += self._is_usual_aim
        if self._aim:
            own[f"tries:{self._aim}"] += 1
            own[f"hits:{self._aim}"] += is_hit(self._aim, dart.segment)
        self._count_checkout("checkout_tries", dart.player, dart.segment)

    def _count_checkout(self, figure: str, player: str, dart: Segment) -> None:
        """Count the dart if it was thrown to finish, both in all and under the game's out rule."""
        if self._chance and self._chance.is_tried_by(dart):
            self.figures[player].update([figure, f"{figure}:{self._chance.scoring.way_out}"])
        elif self._hints_a_finish:
            self.figures[player][figure] += 1

    def _end_turn(self, turn: TurnEnded | Bust, game: Game[Any]) -> None:
        self._was_turn_shared = bool(self._in_turn.keys() - {turn.player})
        if isinstance(turn, Bust):
            for player, scored in self._in_turn.items():
                self.figures[player].subtract(scored)
        elif self._was_turn_shared:
            for player, scored in self._in_turn.items():
                self.best_turns[player] = max(self.best_turns[player], scored["points"])
        else:
            self.best_turns[turn.player] = max(self.best_turns[turn.player], turn.total)
        self._in_turn.clear()
        self._is_past_80 |= game.reached_80_percent()


def report(rules: type[Game[Any]], figures: Figures) -> dict[str, float]:
    """Return the averages and the checkout rate that follow from a player's figures."""
    return averages_of(rules, figures) | checkout_rate(figures)


def averages_of(rules: type[Game[Any]], figures: Figures) -> dict[str, float]:
    """Return the game's own statistics, and its PPR or MPR over two parts of each leg.

    One part lasts until the leg is 80% done, and the other is each player's first nine darts.
    """
    stats = rules.stats(figures)
    for span, name in (("_80", "80"), ("_9", "first_nine")):
        part = Counter({key: figures[key + span] for key in COUNTED_BY_DART})
        stats |= {f"{k}_{name}": v for k, v in rules.stats(part).items() if k in ("ppr", "mpr")}
    return stats


def checkout_rate(figures: Figures) -> dict[str, float]:
    if not figures["checkout_tries"]:
        return {}
    return {"checkout_percent": _percent(figures["checkouts"], figures["checkout_tries"])}


def checkouts_by_out_rule(figures: Figures) -> list[Json]:
    return [
        {"out": out, "hits": hits, "tries": tries, "percent": _percent(hits, tries)}
        for out in get_args(Gate)
        for hits, tries in [(figures[f"checkouts:{out}"], figures[f"checkout_tries:{out}"])]
        if tries
    ]


def _percent(part: int, whole: int) -> float:
    return round(100 * part / whole, 1)
