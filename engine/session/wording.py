"""The sentences that tell players of a change which nobody asked for by a command."""

from boardd.engine.match.judgements import Judgement
from boardd.engine.match.moves import DartMove
from boardd.engine.session.entries import Revision
from boardd.engine.words import spoken
from boardd.protocol.segments import Segment
from boardd.protocol.signals import Hit

# This maps a signal's origin to the number and the move of the dart that it made.
Darts = dict[int, tuple[int, DartMove]]


def of_revision(before: list[Judgement], revision: Revision, was: Darts, now: Darts) -> str:
    """Describe the first thing that changed, since the rest follows from it."""
    for old, new in zip(before, revision.earlier, strict=True):
        if not isinstance(new.signal, Hit):
            if old.reading.counts != new.reading.counts:
                meaning = "stood for missed darts" if new.reading.counts else "skipped nobody"
                return f"That press of the button {meaning}."
            continue
        that = f"That {spoken(new.signal.segment)}"
        old_thrower, thrower = (
            darts[new.origin][1].seat.player if new.origin in darts else None
            for darts in (was, now)
        )
        if old_thrower and not thrower:
            if revision.unrevised.reason == "stuck":
                return f"{that} is a stuck dart, so it scores once."
            return f"{that} came out of turn." if revision.is_out_of_turn else f"{that} was a pull."
        if thrower != old_thrower:
            return f"{that} was {thrower}'s dart" + (
                f", not {old_thrower}'s." if old_thrower else "."
            )
        if thrower and old.reading != new.reading:
            when = "after" if new.reading.ends_hand else "before"
            return f"{that} came {when} the darts were pulled."
    return "The darts were pulled at another moment than it seemed."


def of_take_back(dart: DartMove) -> str:
    return f"{dart.seat.player}'s {spoken(dart.segment)} is taken back."


def of_amendment(was: Segment, now: Segment | None) -> str:
    if not now:
        return f"The board has withdrawn that {spoken(was)}."
    if now == was:
        return f"The board has moved that {spoken(was)} within its bed."
    return f"The board now reads that {spoken(was)} as {spoken(now)}."
