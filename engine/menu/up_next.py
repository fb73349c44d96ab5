"""How a board shows the match that a competition has called to it."""

from collections.abc import Callable

from boardd.engine.menu.page import Choice, Page
from boardd.engine.words import listed
from boardd.protocol.commands import Next
from boardd.protocol.segments import BULL
from boardd.protocol.state import State, UpNext

OTHER_GAME_NUMBER = 6
WITHOUT_A_MENU = "press the board's button, or tap Start on a phone"


def calling(state: State, match: UpNext, how: str = WITHOUT_A_MENU) -> State:
    """Return a state between games with the call on it. `how` says how to start the match."""
    prompt = f"{match.name}, {match.title}: {_sides_of(match)}; to {_verb_for(match)}, {how}."
    return state.model_copy(update={"up_next": match, "prompt": prompt})


def page_for(match: UpNext, other_game: Callable[[], Page]) -> Page:
    verb = _verb_for(match)
    start = Choice(BULL, verb.capitalize(), Next(), phrase=f"to {verb}")
    other = Choice(OTHER_GAME_NUMBER, "Something else", other_game, phrase="for something else")
    return Page("match", _sides_of(match), [other], start)


def _sides_of(match: UpNext) -> str:
    return " against ".join(match.sides) if len(match.sides) == 2 else listed(match.sides)


def _verb_for(match: UpNext) -> str:
    return "go on" if match.has_begun else "start"
