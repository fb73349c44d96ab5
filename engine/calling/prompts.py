"""Says what to do next, at the moment when it can be done, and no more often than is needed."""

from collections import Counter

from boardd.engine.calling.moments import LINE_UP_CHANGES, Change
from boardd.engine.calling.outcomes import REPAIRS, tells_its_own_story
from boardd.engine.words import PULL_THEN
from boardd.protocol.segments import Segment
from boardd.protocol.state import State, TurnState

# A task that one thrower after another is given is cut short once it has been said this often.
TIMES_IN_FULL = 2
CHECKOUT_PURPOSES = ("finish", "set_up")
# After any of these, the players need to hear again who is up.
NEW_SITUATIONS = (
    *("turn", "bust", "leg", "action", "started", "resumed", "wait", "next_ignored"),
    *("menu", "undo", "revise", *LINE_UP_CHANGES, *REPAIRS),
)


class Prompts:
    """This follows one game, and remembers what its players have been told."""

    def __init__(self) -> None:
        self._thrower: str | None = None  # who has been told to throw in this visit
        self._task = ""
        self._targets: set[Segment] = set()
        self._times: Counter[str] = Counter()
        self._has_said_to_pull = False
        self._has_invited = False

    def sentences(self, change: Change, waits_for_button: bool) -> list[str]:
        state, turn = change.state, change.state.turn
        begins_takeout = state.phase == "takeout" and change.has("dart", "turn", "action")
        was_too_soon = change.latest("ignored").get("reason") == "deciding"
        if begins_takeout or was_too_soon or change.has(*NEW_SITUATIONS):
            self._thrower = None
        if not turn or state.phase == "finished":
            return self._between_games(change)
        said = self._pull(state, turn, waits_for_button) if begins_takeout else []
        thrower = (turn.next or turn).player
        is_a_bots_go = thrower in state.bots and state.phase != "takeout"
        if state.ready or is_a_bots_go or state.phase == "deciding":
            said += self._task_of(thrower, change)
        return said

    def _between_games(self, change: Change) -> list[str]:
        """Somebody who walks up and throws is told how to start a game, but only once."""
        if change.state.up_next and change.has("up_next"):
            return [change.state.prompt]
        if change.hit and change.has("free_throw") and not self._has_invited:
            self._has_invited = True
            return [change.state.prompt]
        is_news = change.has("finished", "personal_best", "aborted", "menu")
        return [change.state.prompt] if is_news else []

    def _pull(self, state: State, turn: TurnState, waits_for_button: bool) -> list[str]:
        """Everybody knows to pull after a turn's last dart, once they have been told."""
        is_usual = not turn.darts_left and (turn.next or turn).player != turn.player
        if turn.player in state.bots or (is_usual and self._has_said_to_pull):
            return []
        self._has_said_to_pull = True
        return ["Pull the darts, and press the button." if waits_for_button else "Pull the darts."]

    def _task_of(self, thrower: str, change: Change) -> list[str]:
        state = change.state
        prompt = state.prompt.removeprefix(PULL_THEN) if state.phase == "takeout" else state.prompt
        task = prompt.removeprefix(f"{thrower}, ")
        targets = {target.segment for target in state.targets}
        is_new_visit, is_same = thrower != self._thrower, task == self._task
        has_new_target = bool(targets - self._targets)
        self._thrower, self._task, self._targets = thrower, task, targets
        if is_new_visit:
            self._times[task] += 1
            is_known = is_same and self._times[task] > TIMES_IN_FULL
            # Whoever pressed the button has asked what to do, and a checkout is always called.
            is_wanted = change.has("next_ignored") or any(
                target.purpose in CHECKOUT_PURPOSES for target in state.targets
            )
            if is_known and task != prompt and state.ready and not is_wanted:
                return [f"{thrower} to throw."]
            return [prompt]
        matters = state.hint or has_new_target or state.phase == "deciding"
        if not is_same and (matters or tells_its_own_story(change)):
            return [task[:1].upper() + task[1:]]
        return []
