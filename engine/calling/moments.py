"""The effects and the headline of one change to a game."""

from collections.abc import Mapping, Sequence
from typing import Any

from boardd.protocol.calls import Effect, Headline
from boardd.protocol.segments import BULL, Segment
from boardd.protocol.state import State

RING_EFFECTS: tuple[Effect, ...] = ("miss", "single", "double", "treble")
# These come too often to be shown large.
QUIET_CALLS = ("first_down", "heal", "round", "toss", "recovery")
CALL_TITLES = {"cork": "Nearest", "pat": "Extra point", "two_point": "Two points"}

LINE_UP_CHANGES = ("left", "substituted", "conceded")

# An event is taken as its fields, which is how a guest gets those of its host.
EventFields = Mapping[str, Any]


class Change:
    """The events of one step, and the state after them."""

    def __init__(self, events: Sequence[EventFields], state: State) -> None:
        self.events = events
        self.state = state
        self._latest = {event["type"]: event for event in events}

    def has(self, *types: str) -> bool:
        return any(kind in self._latest for kind in types)

    def latest(self, kind: str) -> EventFields:
        """Return the last event of this type, which is empty if there is none."""
        return self._latest.get(kind, {})

    def name_of(self, side: int | None) -> str | None:
        return None if side is None else self.state.sides[side].name

    @property
    def hit(self) -> Segment | None:
        """The bed of the dart that was thrown, whether in a game or between games."""
        beds = self.latest("free_throw").get("darts") or [self.latest("dart").get("segment")]
        return Segment(beds[-1]) if beds[-1] else None

    @property
    def awards(self) -> list[str]:
        return [event["title"] for event in self.events if event["type"] == "award"]

    @property
    def is_thrown_for(self) -> bool:
        """A leg that ends now was won at the board, and not because an opponent gave it up."""
        return not self.has("left", "conceded")

    @property
    def ends_a_set(self) -> bool:
        """A match of one set has no sets to speak of."""
        return bool(self.latest("leg").get("won_set")) and self.state.options.get("sets", 1) > 1


def effect_of_hit(bed: Segment) -> Effect:
    return "bull" if bed.number == BULL else RING_EFFECTS[bed.multiplier]


def effects_of(change: Change, headline: Headline | None) -> list[Effect]:
    effects = [effect_of_hit(change.hit)] if change.hit else []
    if headline and headline.kind == "win":
        return [*effects, "win" if change.has("finished", "personal_best") else "leg"]
    if headline:
        return [*effects, "bust" if headline.kind == "bust" else "award"]
    return effects


def headline_of(change: Change) -> Headline | None:
    if best := change.latest("personal_best"):
        return Headline(kind="win", text="Personal best", name=best["player"])
    if change.state.drill and change.has("finished"):
        return Headline(kind="feat", text="Finished", name=change.name_of(0))
    if end := change.latest("finished") or change.latest("leg"):
        name = change.name_of(end["winner"])
        if change.has("finished"):
            text = ("Game shot" if change.is_thrown_for else "Match") if name else "A draw"
        else:
            text = "Set" if change.ends_a_set else "Leg" if name else "Leg drawn"
        return Headline(kind="win", text=text, name=name)
    if bust := change.latest("bust"):
        return Headline(kind="bust", text="Bust", name=bust["player"])
    if award := change.latest("award"):
        return Headline(kind="feat", text=", ".join(change.awards), name=award["player"])
    medley, action = change.state.medley, change.latest("action")
    if medley and action.get("name") == "choose_game":
        return Headline(kind="feat", text=medley.legs[medley.played].title, name=None)
    for event in reversed(change.events):
        if event["type"] == "call" and (call := event["call"]) not in QUIET_CALLS:
            text = CALL_TITLES.get(call) or call.replace("_", " ").capitalize()
            return Headline(kind="feat", text=text, name=change.name_of(event["side"]))
    return None
