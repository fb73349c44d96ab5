"""What each command asks of a board."""

import json
import logging
from typing import TYPE_CHECKING

from boardd.engine.referee.referee import TakeoutSettings
from boardd.journal.recovery import restore_game
from boardd.journal.store import Store
from boardd.protocol.commands import (
    PAGE_SIZE,
    AnyCommand,
    FetchDarts,
    FetchEvents,
    Reclaim,
    Relay,
    Release,
    Reply,
    Resume,
    Start,
    already_applied,
)
from boardd.protocol.errors import Refusal
from boardd.records.line_up import apply_ratings, needs_ratings

if TYPE_CHECKING:
    from boardd.board.board import Board

log = logging.getLogger(__name__)


async def reply_to(board: "Board", command: AnyCommand, now: float) -> Reply:
    try:
        return await _obey(board, command, now) or Reply(id=command.id, ok=True)
    except Refusal as refusal:
        return Reply.refusing(command.id, refusal)
    except Exception as error:
        log.error("%s: the journal failed: %r", board.name, error)
        return Reply.refusing(command.id, Refusal(f"the journal failed: {error}", "internal"))


async def _obey(board: "Board", command: AnyCommand, now: float) -> Reply | None:
    match command:
        case FetchDarts():
            return board.session.in_hand().list_darts(command)
        case FetchEvents():
            page = await board.journal.call(Store.events, board.name, command.since, PAGE_SIZE)
            events = [json.loads(event.json) for event in page]
            more = command.since + len(page) < board.writer.saved_seq
            return Reply(id=command.id, ok=True, events=events, more=more)
        case Release():
            await board.hardware.release()
        case Reclaim():
            board.hardware.reclaim()
        case _ if command.id is not None and await board.journal.call(
            Store.has_command, board.name, command.id
        ):
            raise already_applied(command.id)
        case Relay():
            await _take_relay(board, command, now - command.age)
        case Start():
            if needs_ratings(command):
                command = await board.journal.call(apply_ratings, board.session.games, command)
            if board.hardware.setup.driver.is_simulated:
                command = command.model_copy(update={"recorded": False})
            await board.enter(command, now)
        case Resume():
            await board.enter(await _fetch_for(board, command), now)
        case _:
            await board.enter(command, now, by_command=True)
    return None


async def _take_relay(board: "Board", relay: Relay, then: float) -> None:
    sheet = board.session.in_hand()
    if sheet.game_id != relay.game_id or relay.board.casefold() not in sheet.rooms.values():
        raise Refusal(f"{relay.board} does not play in the game that is on this board")
    habits = TakeoutSettings(relay.takeout_seconds, relay.waits_for_button)
    if entry := board.rooms.rule(relay.signal, then, (relay.board, habits)):
        await board.enter(entry, then, command_id=relay.id)


async def _fetch_for(board: "Board", resume: Resume) -> Resume:
    """Put the game on the table's shelf, if the journal has it."""
    session, journal = board.session, board.journal
    game_id = await journal.call(Store.unfinished_game, board.name, resume.game_id, session.game_id)
    if game_id is None:
        return resume
    if game_id not in session.shelf:
        session.shelf[game_id] = await journal.call(
            restore_game, session.games, board.name, game_id
        )
    return resume.model_copy(update={"game_id": game_id})
