"""Makes one call of each change to a board: what happened, and then what to do."""

from collections.abc import Sequence

from boardd.engine.calling.moments import (
    LINE_UP_CHANGES,
    Change,
    EventFields,
    effects_of,
    headline_of,
)
from boardd.engine.calling.outcomes import REPAIRS, Outcomes
from boardd.engine.calling.prompts import Prompts
from boardd.protocol.calls import CallerMessage
from boardd.protocol.state import State

REVISIONS = ("undo", "revise", *REPAIRS)
# These make whatever is still being said untrue.
NEW_COURSES = ("started", "resumed", "aborted", "wait", "menu", *LINE_UP_CHANGES, *REVISIONS)


class Caller:
    def __init__(self, state: State) -> None:
        """Nothing is said of the state in which the caller finds the board."""
        self._follow_game(state)
        self._menu_prompt: str | None = None

    def call_for(
        self, events: Sequence[EventFields], state: State, waits_for_button: bool = False
    ) -> CallerMessage | None:
        if state.menu:
            return self._from_the_menu(state)
        # A guest is sent the events of its host's menu and not its own, so only the state can tell.
        events = [event for event in events if event["type"] != "menu"]
        if self._menu_prompt:
            events, self._menu_prompt = [*events, {"type": "menu"}], None
        change = Change(events, state)
        if state.game_id != self._game_id:
            self._follow_game(state)
        outcome = self._outcomes.sentences(change)
        prompt = self._prompts.sentences(change, waits_for_button)
        headline = headline_of(change)
        effects = effects_of(change, headline)
        if change.has(*REVISIONS):
            effects.append("notice")
        elif prompt and not outcome and state.ready:
            effects.append("ready")
        text = " ".join(filter(None, outcome + prompt))
        if not text and not effects:
            return None
        # A bot does not wait for the caller, so its darts would cut every sentence short.
        play = change.latest("dart") or change.latest("action")
        has_moved_on = play["player"] not in state.bots if play else bool(change.hit)
        return CallerMessage(
            seq=state.seq,
            effects=effects,
            text=text,
            interrupts=has_moved_on or change.has(*NEW_COURSES),
            headline=headline,
        )

    def _from_the_menu(self, state: State) -> CallerMessage | None:
        earlier, self._menu_prompt = self._menu_prompt, state.prompt
        if state.prompt == earlier:
            return None
        return CallerMessage(seq=state.seq, effects=["single"], text=state.prompt, interrupts=True)

    def _follow_game(self, state: State) -> None:
        self._game_id = state.game_id
        self._outcomes = Outcomes(state)
        self._prompts = Prompts()
