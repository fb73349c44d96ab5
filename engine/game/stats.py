"""What a game contributes to players' averages, ratings and handicaps."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, ClassVar

from boardd.engine.analysis.checkout_tries import CheckoutChance
from boardd.protocol.errors import Refusal


class Statistics:
    """By default a game has no statistics and no handicaps."""

    # A game that has handicaps says here what the number means, such as "Points off its start."
    handicap: ClassVar[str | None] = None
    # In a record, partners share these counts of `tallies`. Each other count is its thrower's own.
    side_figures: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def stats(cls, tally: Counter[str]) -> dict[str, float]:
        """Return named figures from one of `tallies`, or from a player's sum over many matches.

        Every tally counts `darts`, and the `points` and `marks` that were given to `credit`.
        """
        return {}

    def reached_80_percent(self) -> bool:
        """Return whether a side is 80% of the way to winning. Ratings leave out later turns."""
        return False

    def counts_for_advice(self) -> bool:
        """Return whether a first target of the bull, or treble 15 to 20, shows where people aim."""
        return True

    def checkout_chance(self) -> CheckoutChance | None:
        """Return where the thrower stands, in a game that ends as X01 does.

        Without it, each dart that is thrown at a `hint` of one bed is a try at a checkout.
        """
        return None

    def went_out(self) -> bool:
        """Return whether the dart that ended the leg counts as a checkout."""
        return False

    @classmethod
    def has_own_handicaps(cls, options: Any) -> bool:
        """Return whether partners keep their own handicaps. If so, each is evened as a side."""
        return False

    @classmethod
    def even_handicaps(cls, ratings: Sequence[float], options: Any) -> list[int]:
        """Return a handicap for each side, so that sides of these ratings have an even game."""
        raise Refusal("this game has no handicaps", "invalid", field="players")
