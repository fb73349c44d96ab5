"""How bots play a game. A bot throws at the first of `targets`, and needs nothing else."""

from boardd.engine.actions import Action
from boardd.engine.analysis.ratings import Discipline


class BotStrategy:
    """By default a bot declares nothing, and presses the button when a decision is due."""

    def bot_choice(self) -> Action | None:
        """Return the action that a sensible thrower would declare now, if there is one."""
        return None

    def discipline(self) -> Discipline:
        """Return the kind of aiming that this game needs, which sets a bot's accuracy."""
        return "bull"
