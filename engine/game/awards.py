"""How a game gives awards for good turns."""

from collections.abc import Mapping
from typing import ClassVar

from boardd.engine.match.turn import Turn
from boardd.engine.scoring.awards import STANDARD_AWARDS
from boardd.protocol.events import Award


class Awards:
    """By default a game gives no awards."""

    # These are the game's own awards: each name, with the title that people see. They are declared
    # because Home Assistant must be told every name before it takes an event with it.
    award_titles: ClassVar[Mapping[str, str]] = {}

    def awards(self) -> list[str]:
        """Return the names of the awards that `self.turn` has earned as it ends.

        This is not called for a bust, or for a turn without darts.
        """
        return []

    @classmethod
    def known_awards(cls) -> dict[str, str]:
        """Return the title of each award that the game may give: the standard ones and its own."""
        own = cls.award_titles
        if not isinstance(own, Mapping) or not all(
            text and isinstance(text, str) for text in (*own, *own.values())
        ):
            raise TypeError(f"{cls.__name__}.award_titles must give each name a title, as text")
        return {**STANDARD_AWARDS, **own}

    def _award_events(self, turn: Turn) -> list[Award]:
        if turn.bust or not turn.darts or not (names := self.awards()):
            return []
        titles = self.known_awards()
        if unknown := [name for name in names if name not in titles]:
            raise ValueError(f"the award {unknown[0]!r} is not in the game's `award_titles`")
        return [
            Award(side=turn.side, player=turn.player, award=name, title=titles[name])
            for name in names
        ]
