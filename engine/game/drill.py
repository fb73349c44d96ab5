"""How a game says that it is a drill: something to practise alone, with a figure to beat."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from boardd.engine.game.leg import OptionsT
from boardd.engine.game.rules import Rules


class Drill(NamedTuple):
    """`figure` names the result. It must fit "Ann's ... is 45", as "Score" and "Dart count" do."""

    figure: str
    lower_is_better: bool = False

    def best_of(self, results: Iterable[float]) -> float | None:
        return (min if self.lower_is_better else max)(results, default=None)

    def beats(self, result: float, best: float) -> bool:
        """To equal a best is not to beat it."""
        return result < best if self.lower_is_better else result > best


class Drills(Rules[OptionsT]):
    """By default a game is no drill."""

    # With this, one leg of the game played alone keeps personal bests and restarts at the button.
    drill: ClassVar[Drill | None] = None

    @classmethod
    def drill_for(cls, options: OptionsT) -> Drill | None:
        """Override this if the options decide whether it is a drill, or what its figure is."""
        return cls.drill

    def drill_result(self) -> float | None:
        """Return the lone player's figure once the leg is over, or None if it gave none."""
        return self.score(0)
