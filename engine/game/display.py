"""What a game tells scoreboards and the New game form. Nothing here may change the game."""

from collections.abc import Mapping
from typing import ClassVar

from boardd.engine.game.leg import LegState, OptionsT
from boardd.protocol.models import Json
from boardd.protocol.segments import Segment
from boardd.protocol.state import Detail, Target, Zone


class Display(LegState[OptionsT]):
    """By default a game shows only its sides' scores."""

    # Without a title, `first-bull` is shown as "First Bull".
    title: ClassVar[str | None] = None
    # The New game form offers each of these sets of options as a button with that name.
    presets: ClassVar[Mapping[str, Json]] = {}
    # This names a JavaScript module beside the class's own file, which draws the game on the page.
    # A style sheet beside it, with the same name but `.css`, applies while the game is shown.
    picture: ClassVar[str | None] = None
    # The game's picture on the page is given these fixed facts.
    legend: ClassVar[Json] = {}
    # These are the types that `detail` and `side_detail` return, for `boardd schema`.
    detail_model: ClassVar[type[Detail]] = Detail
    side_detail_model: ClassVar[type[Detail]] = Detail

    @classmethod
    def title_for(cls, options: OptionsT) -> str | None:
        """Return what a medley calls a leg with these options, such as "701"."""
        return cls.title

    def prompt(self) -> str:
        """Return one sentence on what to do now, in the phases `throwing` and `deciding`.

        During a takeout, the coming turn's sentence follows "Pull the darts, then ". So it begins
        with the thrower's name, unless the game's results are entered.
        """
        return f"{self.turn.player}, {'throw' if self.phase == 'throwing' else 'choose'}."

    def asks_for_a_choice(self) -> bool:
        """Say whether the prompt names an action. It is then told how to take one at the board."""
        return False

    def zones(self) -> list[Zone] | None:
        """Return what each bed would do for the thrower, or None if every bed simply scores."""
        return None

    def detail(self) -> Detail:
        """Return the game's own fields of the state, such as where football's ball is."""
        return Detail()

    def side_detail(self, side: int) -> Detail:
        """Return the game's own fields for one side, such as its marks in Cricket."""
        return Detail()

    def targets(self) -> list[Target]:
        """Return the beds that the thrower should aim at, the best first. Bots aim at the first."""
        return []

    @classmethod
    def has_secrets(cls, options: OptionsT) -> bool:
        """Return whether `luck()` draws something that the players must not know.

        The match's seed then never leaves its daemon.
        """
        return False

    def secret_numbers(self) -> tuple[int, ...] | None:
        """Return the numbers whose worth nobody knows yet, or None in a game without secrets.

        The referee tries signals out on copies of the game, and must not act on what they uncover.
        """
        return None

    def hint(self) -> list[Segment] | None:
        """Return darts with which the thrower could win the leg in this turn, if there are any."""
        return None
