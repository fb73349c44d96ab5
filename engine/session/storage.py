"""Converts a match's edits to the text that the journal stores, and restores a match from it.

Every key is spelt out here, so renaming a field of a command or a move changes nothing on disk. A
move gives its players by index, so names stand only in a game's first row and under `newcomer`.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from pydantic_core import from_json, to_json

from boardd.engine.actions import read_action
from boardd.engine.match.choice import ChoiceCork
from boardd.engine.match.edits import Edit, HitIgnored, Newcomer, SignalJudged, Tail
from boardd.engine.match.judgements import IgnoredHit, Judgement, Reading
from boardd.engine.match.match import Match
from boardd.engine.match.moves import (
    ActionMove,
    ConcedeMove,
    DartMove,
    GoOn,
    JoinMove,
    LeaveMove,
    Move,
    SubstituteMove,
)
from boardd.engine.match.sides import Seat
from boardd.engine.session import version4
from boardd.engine.session.handlers import handle
from boardd.engine.session.roster import Attendance
from boardd.engine.session.scoresheet import Scoresheet
from boardd.engine.session.set_up import Games
from boardd.protocol.commands import Player, Resume, Start
from boardd.protocol.errors import BoarddError
from boardd.protocol.events import Event
from boardd.protocol.models import Json
from boardd.protocol.segments import Segment
from boardd.protocol.signals import Cue, Hit

NOTHING = "{}"
# The entry that deletes a game has this key, with the game's id.
DISCARD = "discard"
# The entry in which somebody first joins a game has this key, with the player.
NEWCOMER = "newcomer"
ATTENDANCE_KEYS = "joined", "left", "waiting", "replaced", "conceded"
READINGS = {reading.word: reading for reading in Reading}

# Each side has a list of its score, legs and sets.
Scores = list[list[float]]


class UnreadableEntry(BoarddError):
    """The journal holds something that boardd never wrote."""


class ScoresDiffer(BoarddError):
    """Today's rules give a game other scores than it had."""

    def __init__(self, stored: Scores, now: Scores | None) -> None:
        super().__init__("its rules have changed, and would give it other scores than it had")
        self.stored, self.now = stored, now


def dump_player(each: Player) -> Json:
    return _without_blanks(
        name=each.name,
        team=each.team,
        board=each.board,
        bot=each.bot,
        handicap=each.handicap,
        guest=each.guest or None,
    )


def load_player(stored: Json) -> Player:
    return Player(
        name=stored["name"],
        team=stored.get("team"),
        board=stored.get("board"),
        bot=stored.get("bot"),
        handicap=stored.get("handicap"),
        guest=stored.get("guest", False),
    )


def load_attendance(row: Json) -> Attendance:
    """Return who had come and gone after an entry that has scores."""
    attendance = Attendance(*(tuple(row.get(key, ())) for key in ATTENDANCE_KEYS))
    return attendance._replace(replaced=tuple((new, old) for new, old in attendance.replaced))


def dump_start(start: Start) -> str:
    players = [dump_player(each) for each in start.players]
    fields = {"game": start.game, "players": players, "options": start.options}
    return to_json({"start": fields | {"seed": start.seed, "recorded": start.recorded}}).decode()


def dump_discard(game_id: int) -> str:
    return to_json({DISCARD: game_id}).decode()


def load_start(text: str) -> Start:
    try:
        row = from_json(text)
        # Version 4 has the same keys, at the top.
        is_version_4 = row.get("type") == "start"
        fields = row if is_version_4 else row["start"]
        players = [load_player(each) for each in fields["players"]]
        start = Start(
            game=fields["game"],
            players=players,
            options=fields["options"],
            seed=fields["seed"],
            recorded=fields["recorded"],
        )
        return version4.with_shared_handicaps(start) if is_version_4 else start
    except (ValueError, LookupError, TypeError, AttributeError):
        raise UnreadableEntry("the start of a game cannot be read") from None


def changes_moves(edits: list[Edit]) -> bool:
    return any(type(edit) is Tail or edit in ("undo", "redo") for edit in edits)


def dump_edits(sheet: Scoresheet, edits: list[Edit]) -> str:
    match, row = sheet.match, Json(edits=[])
    for edit in edits:
        if type(edit) is Newcomer:
            row[NEWCOMER] = dump_player(edit.player)
        else:
            row["edits"].append(_dump_edit(sheet, edit))
    if changes_moves(edits):
        row["scores"] = scores_of(match)
        if match.joined or match.absent or match.conceded:
            attendance = zip(ATTENDANCE_KEYS, sheet.roster().attendance, strict=True)
            row |= {key: numbers for key, numbers in attendance if numbers}
    return to_json(row, inf_nan_mode="strings").decode()


def scores_of(match: Match) -> Scores | None:
    """Return the scores, or None if the game raises: a plugin's fault must not stop an undo."""
    with suppress(Exception):
        return [
            [float(match.game.score(side)), legs, sets]
            for side, (legs, sets) in enumerate(zip(match.legs_won, match.sets_won, strict=True))
        ]
    return None


def restore_sheet(
    games: Games,
    game_id: int,
    rows: Iterable[tuple[int, str]],
    between: Callable[[], None] = lambda: None,
    check_version_4: Callable[[int, list[Event]], None] = lambda seq, events: None,
) -> Scoresheet:
    """Play a game's rows, each with the number of its first event, through today's rules.

    A row of version 4 has no scores, so `check_version_4` is shown the events that it gives.
    Raises `UnreadableEntry`, `ScoresDiffer`, or whatever the rules raise.
    """
    (_, first), *rest = rows
    sheet, scores = Scoresheet(games, load_start(first), game_id), None
    for seq, text in rest:
        try:
            row = from_json(text)
            old_entry = version4.read_entry(row) if "type" in row else None
            if NEWCOMER in row:
                sheet.note_newcomer(load_player(row[NEWCOMER]))
            edits = [_load_edit(sheet, each) for each in row.get("edits", ())]
        except (ValueError, LookupError, TypeError, AttributeError):
            raise UnreadableEntry(f"entry {seq} cannot be read") from None
        if old_entry is not None and not isinstance(old_entry, Resume):
            check_version_4(seq, handle(old_entry, sheet, seq))
        for edit in edits:
            _apply_edit(sheet, edit)
        scores, sheet.edits = row.get("scores", scores), []
        between()
    if scores and scores != (now := scores_of(sheet.match)):
        raise ScoresDiffer(scores, now)
    return sheet


def _apply_edit(sheet: Scoresheet, edit: Edit) -> None:
    match edit:
        case Tail():
            with sheet.change(edit.start):
                sheet.extend(edit.moves)
        case HitIgnored():
            sheet.note_ignored(edit)
        case SignalJudged():
            sheet.note_judged(edit)
        case "undo":
            sheet.undo()
        case "redo":
            sheet.redo()
        case "join":
            sheet.join_to_the_last()
        case "confirm":
            sheet.confirm_judgements()


def _dump_edit(sheet: Scoresheet, edit: Edit) -> object:
    match edit:
        case Tail():
            return {"keep": edit.start, "moves": [_dump_move(sheet, each) for each in edit.moves]}
        case SignalJudged(board, Judgement(origin, signal, gap, reading), revised):
            what = (
                _without_blanks(hit=signal.segment, x=signal.x, y=signal.y)
                if isinstance(signal, Hit)
                else {"cue": signal.value}
            )
            more = _without_blanks(board=board or None, revised=[r.word for r in revised] or None)
            return {"judged": reading.word, "at": origin, "gap": gap, **what, **more}
        case HitIgnored(seq, hit):
            more = _without_blanks(x=hit.x, y=hit.y, by_button=hit.taken_back_by_button or None)
            return {"ignored": hit.segment, "seq": seq, "at": hit.origin, "why": hit.reason, **more}
    return edit


def _load_edit(sheet: Scoresheet, stored: Any) -> Edit:
    if stored in ("undo", "redo", "join", "confirm"):
        word: Edit = stored
        return word
    if "keep" in stored:
        return Tail(stored["keep"], [_load_move(sheet, each) for each in stored["moves"]])
    x, y = stored.get("x"), stored.get("y")
    if "judged" in stored:
        signal = Hit.on(Segment(stored["hit"]), x, y) if "hit" in stored else Cue(stored["cue"])
        judgement = Judgement(stored["at"], signal, stored["gap"], READINGS[stored["judged"]])
        revised = tuple(READINGS[each] for each in stored.get("revised", ()))
        return SignalJudged(stored.get("board", ""), judgement, revised)
    bed, by_button = Segment(stored["ignored"]), "by_button" in stored
    return HitIgnored(stored["seq"], IgnoredHit(stored["at"], bed, x, y, stored["why"], by_button))


def _dump_move(sheet: Scoresheet, move: Move) -> Json:
    stored: Json = {"at": move.origin, "leg": move.leg}
    if move.cause != "play":
        stored["by"] = move.cause
    if isinstance(move, DartMove | ActionMove):
        stored["seat"] = move.seat.side, sheet.number_of(move.seat.player)
    match move:
        case DartMove():
            stored["dart"], stored["id"] = move.segment, move.id
            if move.x is not None:
                stored["x"], stored["y"] = move.x, move.y
            if move.assumed:
                stored["unseen"] = True
            if move.ignored_as:
                stored["was_ignored"] = move.ignored_as
        case ActionMove():
            stored["action"], stored["about"] = move.action.name, move.about
            stored["with"] = move.action.model_dump(mode="json")
            if game := sheet.match.game_with(move.action):
                stored["of"] = game
        case GoOn():
            stored["go_on"] = "leg" if move.opens_leg else "turn"
        case JoinMove():
            stored["joins"] = move.number
        case LeaveMove():
            stored["leave"] = [sheet.number_of(name) for name in move.players]
        case SubstituteMove():
            stored["substitute"], stored["for"] = move.number, sheet.number_of(move.replaced)
        case ConcedeMove():
            stored["concedes"], stored["side"] = move.what, move.side
    return stored


def _load_move(sheet: Scoresheet, stored: Json) -> Move:
    origin, leg, cause = stored["at"], stored["leg"], stored.get("by", "play")
    if "go_on" in stored:
        return GoOn(origin, leg, stored["go_on"] == "leg", cause=cause)
    if "joins" in stored:
        return JoinMove(origin, leg, stored["joins"], sheet.player(stored["joins"]))
    if "leave" in stored:
        return LeaveMove(origin, leg, tuple(sheet.player(each).name for each in stored["leave"]))
    if "substitute" in stored:
        new, old = (sheet.player(stored[key]).name for key in ("substitute", "for"))
        return SubstituteMove(origin, leg, stored["substitute"], new, old)
    if "concedes" in stored:
        return ConcedeMove(origin, leg, stored["side"], stored["concedes"])
    side, number = stored["seat"]
    seat = Seat(side, sheet.player(number).name)
    if "action" in stored:
        known = ChoiceCork.actions if leg < 0 else sheet.match.actions_of(stored.get("of"))
        action = read_action(known, stored["action"], stored["with"])
        return ActionMove(origin, leg, seat, action, stored["about"], cause=cause)
    sheet.last_dart_id = max(sheet.last_dart_id, stored["id"])
    landed = Segment(stored["dart"]), stored.get("x"), stored.get("y")
    was_ignored, assumed = stored.get("was_ignored"), "unseen" in stored
    return DartMove(origin, leg, stored["id"], seat, *landed, was_ignored, assumed, cause=cause)


def _without_blanks(**fields: object) -> Json:
    return {key: value for key, value in fields.items() if value is not None}
