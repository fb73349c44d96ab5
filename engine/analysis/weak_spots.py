"""Names a player's weakest double and number, and says how far that can be trusted."""

from collections.abc import Mapping
from math import sqrt
from typing import NamedTuple

from boardd.engine.words import counted
from boardd.protocol.models import Json
from boardd.protocol.segments import NUMBERS

# A bed is judged only after this many darts, which is three games of Bob's 27.
FEWEST_TRIES = 9
# Each rate is drawn towards the player's usual one as if by this many darts, so that 0 of 9 does
# not look worse than 1 of 90.
USUAL_TRIES = 20
# Of twenty equal beds, one falls this many standard errors short about one time in twenty.
CLEAR_GAP = 2.8


class Kind(NamedTuple):
    noun: str
    prefix: str  # of its aims
    spoken: str  # before its number
    ring: str
    # This game throws at every one of the kind.
    survey: Json
    survey_title: str


KINDS = (
    Kind(
        "double",
        "D",
        "double",
        "double",
        {"game": "bobs-27", "options": {"knockout": False}},
        "Bob's 27",
    ),
    Kind(
        "number", "", "the", "any", {"game": "around-the-clock", "options": {}}, "Around the Clock"
    ),
)


def weak_spots(figures: Mapping[str, float]) -> dict[str, Json]:
    """Return each kind's weakest, if any, with a sentence on it and the drill to play."""
    return {kind.noun: _weakest(kind, figures) for kind in KINDS}


def _weakest(kind: Kind, figures: Mapping[str, float]) -> Json:
    hits, tries = (
        {number: int(figures.get(f"{count}:{kind.prefix}{number}", 0)) for number in NUMBERS}
        for count in ("hits", "tries")
    )
    judged = [number for number in NUMBERS if tries[number] >= FEWEST_TRIES]
    all_hits, all_tries = (sum(count[number] for number in judged) for count in (hits, tries))
    if len(judged) < 2:
        needed = f"it takes {FEWEST_TRIES} at each of two {kind.noun}s"
        return _unknown(kind, f"Too few darts to name a weakest {kind.noun}: {needed}.")
    if len({hits[number] / tries[number] for number in judged}) == 1:
        so_far = f"{all_hits} of {all_tries} in all"
        return _unknown(kind, f"No {kind.noun} is weaker than the others yet, with {so_far}.")
    usual = all_hits / all_tries
    number = min(judged, key=lambda n: (hits[n] + USUAL_TRIES * usual) / (tries[n] + USUAL_TRIES))
    own, other_tries = hits[number] / tries[number], all_tries - tries[number]
    others = (all_hits - hits[number]) / other_tries
    error = sqrt(usual * (1 - usual) * (1 / tries[number] + 1 / other_tries))
    is_clear, name = others - own > CLEAR_GAP * error, f"{kind.spoken} {number}"
    rest = counted(len(judged) - 1, f"other {kind.noun}")
    text = (
        f"The weakest {kind.noun} is {name}: {counted(hits[number], 'hit')} in {tries[number]} "
        f"darts ({own:.0%}), against {others:.0%} at {rest}."
    )
    return {
        "number": number,
        "hits": hits[number],
        "tries": tries[number],
        "is_clear": is_clear,
        "text": text if is_clear else f"{text} With so few darts, that may be luck.",
        "offer": f"Practise {name}",
        "start": {"game": "around-the-clock", "options": {"only": number, "ring": kind.ring}},
    }


def _unknown(kind: Kind, text: str) -> Json:
    offer = f"Find out with {kind.survey_title}"
    return {"number": None, "text": text, "offer": offer, "start": kind.survey}
