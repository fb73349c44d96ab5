"""Finds the repairs that would work, when the one that was asked for is refused."""

import pickle
from collections.abc import Iterator

from boardd.engine.match.move_log import Conflict
from boardd.engine.session.handlers import handle
from boardd.engine.session.scoresheet import Scoresheet
from boardd.engine.words import spoken
from boardd.protocol.commands import Command, Correct, Insert, Remove, Repair, SplitTurn, Undo
from boardd.protocol.errors import Offer, Refusal
from boardd.protocol.segments import MISS

Candidates = Iterator[tuple[str, Command]]


def offers_for(repair: Repair, refusal: Refusal, sheet: Scoresheet, seq: int) -> list[Offer]:
    """Each is tried on a copy of the match first, so none is offered that would be refused."""
    if not 1 <= repair.dart <= len(sheet.dart_indexes):
        return []
    copy = pickle.dumps(sheet)
    offers = []
    for label, command in _candidates(repair, refusal, sheet):
        try:
            handle(command, pickle.loads(copy), seq)
        except Refusal:
            continue
        fields = command.model_dump(mode="json", exclude={"id"}, exclude_defaults=True)
        offers.append(Offer(label, {"type": command.type, **fields}))
    return offers


def _candidates(repair: Repair, refusal: Refusal, sheet: Scoresheet) -> Candidates:
    hand = _hand_of(repair.dart, sheet)
    if isinstance(repair, Remove | SplitTurn) and sheet.dart(repair.dart).assumed:
        if sheet.undo_takes_back(repair.dart):
            yield "Undo the Next that entered this miss", Undo()
        return
    last = refusal.last_sound_dart if isinstance(refusal, Conflict) else 0
    if isinstance(repair, Insert):
        yield from _correction_instead(repair, hand, sheet)
        if last < hand[-1]:
            label = f"Add the {spoken(repair.segment)}, and pass later darts on to whoever was up"
            yield label, repair.model_copy(update={"reassign": True})
            return
    if isinstance(refusal, Conflict):
        last = max(last, repair.dart)
        later = len(sheet.dart_indexes) - last
        lost = {0: "what came", 1: "the dart"}.get(later, f"the {later} darts")
        label = f"Do it, and take back {lost} after dart {last}"
        yield label, repair.model_copy(update={"drop_after": last})


def _correction_instead(insert: Insert, hand: range, sheet: Scoresheet) -> Candidates:
    """The dart may be in the hand already, most likely as a miss."""
    number = next((n for n in hand if sheet.dart(n).segment is MISS), insert.dart)
    if (was := sheet.dart(number).segment) != insert.segment:
        correction = Correct(dart=number, segment=insert.segment, x=insert.x, y=insert.y)
        yield f"Change dart {number} from {spoken(was)} to {spoken(insert.segment)}", correction


def _hand_of(number: int, sheet: Scoresheet) -> range:
    first, end = number, number + 1
    while not sheet.opens_hand(first):
        first -= 1
    while end <= len(sheet.dart_indexes) and not sheet.opens_hand(end):
        end += 1
    return range(first, end)
