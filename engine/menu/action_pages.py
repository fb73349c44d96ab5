"""The pages on which a game's actions are declared. They are built from the state alone."""

from collections.abc import Callable, Iterator
from functools import partial

from boardd.engine.menu.page import Choice, Page, in_pages
from boardd.engine.words import spoken
from boardd.protocol.commands import Act
from boardd.protocol.models import Json
from boardd.protocol.segments import BULL
from boardd.protocol.state import LegalAction, State


def first_page(state: State, new_game: Callable[[], Page] | None) -> Page:
    assert state.turn
    choices = [
        Choice(0, _label(each.name), partial(_page_of, state, each, {}), each.help)
        for each in state.actions
        if _can_be_chosen(each)
    ]
    if new_game:
        kept = "This one is kept, and can be resumed."
        choices.append(Choice(0, "A new game", new_game, kept, "for a new game"))
    return in_pages(Page("actions", f"{(state.turn.next or state.turn).player}, choose", choices))


def _can_be_chosen(action: LegalAction) -> bool:
    """A number or a text that must be typed needs a phone."""
    properties = action.parameters.get("properties", {})
    return all("enum" in properties[key] for key in action.parameters.get("required", ()))


def _page_of(state: State, action: LegalAction, given: Json) -> Page:
    """Ask for each parameter that is required. Then offer the others, and ask to confirm."""
    schema = action.parameters
    if key := next((key for key in schema.get("required", ()) if key not in given), None):
        if len(values := schema["properties"][key]["enum"]) == 1:
            return _page_of(state, action, given | {key: values[0]})
        choices = [*_values(state, action, given, key)]
        return in_pages(Page("parameter", _title(state, action, given), choices))
    left = [key for key in schema.get("properties", {}) if key not in given]
    choices = [each for key in left[:1] for each in _values(state, action, given, key)]
    act = Act(name=action.name, **given)
    usual = Choice(BULL, "Confirm", act, action.help, "to confirm")
    others = choices if len(choices) > 1 else []
    return in_pages(Page("confirm", _title(state, action, given), others, usual))


def _values(state: State, action: LegalAction, given: Json, key: str) -> Iterator[Choice]:
    schema = action.parameters["properties"][key]
    for value in schema.get("enum", ()):
        then = partial(_page_of, state, action, given | {key: value})
        yield Choice(0, _word(state, key, value), then, schema.get("help", {}).get(value, ""))


def _title(state: State, action: LegalAction, given: Json) -> str:
    words = ", ".join(_word(state, key, value) for key, value in given.items())
    return f"{_label(action.name)} {words}".strip()


def _word(state: State, key: str, value: object) -> str:
    """Every game calls a side's index `side`, and a dart's number `dart`."""
    if key == "side" and isinstance(value, int):
        return state.sides[value].name
    if key == "dart" and state.turn:
        for place, dart in enumerate(state.turn.darts, 1):
            if dart.n == value:
                return f"Dart {place} ({spoken(dart.segment)})"
    return _label(str(value))


def _label(name: str) -> str:
    return name.replace("_", " ").capitalize()
