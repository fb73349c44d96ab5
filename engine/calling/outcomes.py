"""Says what has just happened, in as few of the game's own words as will do."""

from collections.abc import Iterator

from boardd.engine.calling.moments import LINE_UP_CHANGES, Change
from boardd.engine.words import spoken, who_hit
from boardd.protocol.segments import MISS, Segment
from boardd.protocol.state import State

DARTS_IN_A_HAND = 3
REPAIRS = ("redo", "correct", "insert", "remove", "count", "split_turn")


def tells_its_own_story(change: Change) -> bool:
    """The recap is more than a bed and what that scored, as it is in football."""
    dart, recap = change.latest("dart"), change.state.recap
    return bool(recap) and not (
        dart and recap and recap.startswith(who_hit(dart["player"], Segment(dart["segment"])))
    )


class Outcomes:
    """This follows one game, and remembers what its players have heard."""

    def __init__(self, state: State) -> None:
        self._explained: set[str] = set()
        self._earlier = state
        self._told_scores = _scores_of(state)
        self._has_points_to_add_up = False

    def sentences(self, change: Change) -> list[str]:
        state = change.state
        if _leg_of(state) != _leg_of(self._earlier):
            self._earlier, self._told_scores = state, _scores_of(state)
        said = [
            *_free_throw(change),
            *_changes_of_course(change),
            *self._play(change),
            *_result(change),
        ]
        said += _medley(change, said)
        if change.has("turn", "bust", "leg", "undo", "revise", *REPAIRS):
            said += self._risen_scores(change)
        self._earlier = state
        return said

    def _play(self, change: Change) -> Iterator[str]:
        recap, turn = change.state.recap or "", change.latest("turn")
        is_a_story = tells_its_own_story(change)
        is_new = recap != self._earlier.recap and not change.has("joined", *LINE_UP_CHANGES)
        if change.has("dart") and not is_a_story:
            yield self._dart(change, recap)
        elif change.has("dart", "action") or (change.has("turn", "call") and is_new):
            yield recap
            turn = {}
        if turn and len(turn["darts"]) > 1 and not change.has("leg"):
            if turn["marks"] > 1:
                yield f"{turn['marks']} marks."
            elif turn["total"] and self._has_points_to_add_up:
                yield f"Total, {turn['total']:.10g}."
        yield from (f"{award}." for award in change.awards)

    def _dart(self, change: Change, recap: str) -> str:
        dart = change.latest("dart")
        bed = Segment(dart["segment"])
        rest = recap.removeprefix(who_hit(dart["player"], bed))
        scores = zip(_scores_of(change.state), _scores_of(self._earlier), strict=False)
        moved = {side for side, (now, before) in enumerate(scores) if now != before}
        if change.has("leg") and change.latest("leg")["winner"] == dart["side"]:
            is_news = False
        elif change.has("bust", "leg", "call") or dart["marks"] or moved - {dart["side"]}:
            is_news = True
        elif dart["points"] or bed is MISS:
            is_news = False
        else:
            # Why a dart did nothing is worth hearing once.
            is_news = rest not in self._explained or bool(moved)
            self._explained.add(rest)
        if dart["points"]:
            # Nobody adds up steps or lives, as in Around the Clock and Fight.
            self._has_points_to_add_up = not is_news and dart["points"] >= bed.points
        if not is_news or len(rest) <= 1:
            return f"{spoken(bed).capitalize()}."
        return f"{'Single ' if spoken(bed).isdigit() else ''}{spoken(bed).capitalize()}{rest}"

    def _risen_scores(self, change: Change) -> list[str]:
        """A score that falls is in the game's prompt or recap, as in X01 and Fight."""
        sides = change.state.sides
        earlier, self._told_scores = self._told_scores, _scores_of(change.state)
        if not change.has("turn") or change.has("leg"):
            return []
        story = change.state.recap or "" if tells_its_own_story(change) else ""
        return [
            f"{side.name} has {side.score:.10g}."
            for side, score in zip(sides, earlier, strict=False)
            if side.score > score and not story.endswith(f" {side.score:.10g}.")
        ]


def _leg_of(state: State) -> tuple[int, int, bool]:
    """Until its cork is over, a choice leg has no scores of its own."""
    return state.set, state.leg, state.cork is None


def _scores_of(state: State) -> list[float]:
    return [side.score for side in state.sides]


def _free_throw(change: Change) -> Iterator[str]:
    if darts := change.latest("free_throw").get("darts"):
        yield f"{spoken(Segment(darts[-1])).capitalize()}."
        if len(darts) == DARTS_IN_A_HAND:
            yield f"Total, {change.latest('free_throw')['total']}."


def _changes_of_course(change: Change) -> Iterator[str]:
    if change.has("started"):
        yield "Game on."
    elif change.has("resumed"):
        yield "The game goes on."
    elif change.has("aborted"):
        yield "The game is put away."
    if messages := [event["message"] for event in change.events if event.get("message")]:
        yield from messages
    elif change.has("undo"):
        yield "Taken back."
    elif change.has(*REPAIRS):
        yield "Corrected."
    if change.latest("next_ignored").get("again_is_a_miss"):
        yield "If that dart missed, press again."
    if change.has("wait"):
        yield "Wait for the board."


def _result(change: Change) -> Iterator[str]:
    # Nobody wins a drill, and its prompt gives the result.
    if change.state.drill or not (end := change.latest("finished") or change.latest("leg")):
        return
    options, is_over = change.state.options, change.has("finished")
    won = "match" if is_over else "set" if change.ends_a_set else "leg"
    if not (name := change.name_of(end["winner"])):
        yield "A draw." if is_over else "The leg is drawn."
    elif not change.is_thrown_for:
        yield f"The {won} goes to {name}."
    elif is_over and options.get("legs", 1) == options.get("sets", 1) == 1:
        yield f"Game shot, {name}."
    else:
        yield f"Game shot, and the {won}, {name}."


def _medley(change: Change, said: list[str]) -> list[str]:
    """Say how a medley stands after a leg, and which game comes next."""
    medley, sides = change.state.medley, change.state.sides
    if not medley or change.has("finished") or not change.has("started", "leg"):
        return []
    leg = medley.legs[medley.played]
    title = leg.title if leg.game else "a choice"
    if change.has("started"):
        return [f"The first leg is {title}."]
    best, *others = sorted(sides, key=lambda side: -side.legs)
    score = " to ".join(str(side.legs) for side in (best, *others[:1]))
    is_level = bool(others) and others[0].legs == best.legs
    standing = f"{score} in legs." if is_level else f"{best.name} leads, {score}."
    # A recap that has been read out names the next game itself.
    is_told = any(each.endswith(" is next.") for each in said)
    return [standing] * bool(others) + [f"The next leg is {title}."] * (not is_told)
