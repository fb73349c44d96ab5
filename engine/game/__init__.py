"""The base class of every game. Its methods are grouped by job, one job to a file.

A game overrides methods from these:

    rules.py      how darts score, who throws next, and when a leg ends
    display.py    what scoreboards and the New game form show
    awards.py     what a good turn earns
    bots.py       how bots play it
    stats.py      averages, ratings and handicaps
    drill.py      the figure to beat when it is played alone
    line_up.py    what happens when somebody joins or leaves

It reads and calls what is in these:

    leg.py        the options, the sides, the turn and the phase
    turns.py      scoring points, ending a turn, knocking a side out, and finishing

The match drives it through `controls.py`.
"""

from boardd.engine.game.bots import BotStrategy
from boardd.engine.game.controls import MatchControls
from boardd.engine.game.display import Display
from boardd.engine.game.drill import Drill, Drills
from boardd.engine.game.leg import Leg, OptionsT
from boardd.engine.game.ranking import Standing, rank, sole_leader
from boardd.engine.game.stats import Statistics

__all__ = ["Drill", "Game", "Leg", "Standing", "rank", "sole_leader"]


class Game(MatchControls[OptionsT], Display[OptionsT], Drills[OptionsT], BotStrategy, Statistics):
    """An instance plays one leg. A subclass must define `set_up`, `throw` and `score`.

    The first line of a subclass's docstring is its summary, and the rest says how to play.

    A leg only moves forwards. Undo, repairs and recovery copy it by pickling and play it again,
    so a subclass keeps plain data in its attributes and takes random numbers from `luck()`.
    """
