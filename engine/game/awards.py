"""How a game gives awards for good turns."""

from boardd.protocol.events import AwardName


class Awards:
    """By default a game gives no awards."""

    def awards(self) -> list[AwardName]:
        """Return the awards that `self.turn` has earned. A bust or an empty turn is not asked."""
        return []
