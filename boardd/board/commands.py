"""The handlers of the commands that need more than the game: the journal, or the hardware.

Any other command goes to the referee, and on to its handler in `engine/session/handlers.py`.
"""

import json
from functools import partial, singledispatch
from typing import NamedTuple

from boardd.board.duplicates import RecentRelays, refuse_a_duplicate
from boardd.board.hardware import Hardware
from boardd.board.journal_writer import JournalWriter
from boardd.board.menu_runner import MenuRunner
from boardd.board.peers import Peers
from boardd.board.seating import refuse_an_unknown_board
from boardd.engine.referee.judge import TakeoutSettings
from boardd.engine.referee.referee import Referee
from boardd.engine.session.session import Session, Step
from boardd.journal.journal import Journal
from boardd.journal.recovery import restore_game
from boardd.journal.store import Store
from boardd.protocol.commands import (
    GAMES_A_PAGE,
    PAGE_SIZE,
    Command,
    Concede,
    Discard,
    FetchDarts,
    FetchEvents,
    FetchUnfinished,
    Join,
    Leave,
    Next,
    Player,
    Reclaim,
    Relay,
    Release,
    Rematch,
    Resume,
    Start,
    Substitute,
    Undo,
    already_applied,
)
from boardd.protocol.direction import refuse_overrides
from boardd.protocol.errors import Refusal
from boardd.protocol.replies import Reply
from boardd.records.line_up import apply_ratings, match_bot, needs_ratings
from boardd.records.present_names import name_in_game, rename_in_game, start_for_rematch
from boardd.records.unfinished import game_to_resume, list_unfinished

# A step is saved and announced before the reply goes out. None stands for a plain `ok`.
Outcome = Step | Reply | None


class BoardParts(NamedTuple):
    """What a handler may use."""

    name: str
    session: Session
    referee: Referee
    menus: MenuRunner
    hardware: Hardware
    journal: Journal
    writer: JournalWriter
    peers: Peers
    recent_relays: RecentRelays


@singledispatch
async def obey(command: Command, board: BoardParts, now: float) -> Outcome:
    await _refuse_a_duplicate(command, board)
    return board.referee.take_command(command, now)


@obey.register
async def _fetch_darts(command: FetchDarts, board: BoardParts, now: float) -> Outcome:
    return board.session.in_hand().list_darts(command)


@obey.register
async def _fetch_events(command: FetchEvents, board: BoardParts, now: float) -> Outcome:
    page = await board.journal.call(Store.events, board.name, command.since, PAGE_SIZE)
    events = [json.loads(event.json) for event in page]
    # A repair leaves gaps in the numbers.
    more = bool(page) and page[-1].seq < board.writer.saved_seq
    return Reply(id=command.id, ok=True, events=events, more=more)


@obey.register
async def _fetch_unfinished(command: FetchUnfinished, board: BoardParts, now: float) -> Outcome:
    in_play = board.session.game_id
    games = await board.journal.call(list_unfinished, board.name, command.before, in_play)
    return Reply(id=command.id, ok=True, games=games, more=len(games) == GAMES_A_PAGE)


@obey.register
async def _release(_: Release, board: BoardParts, now: float) -> Outcome:
    await board.hardware.release()
    return None


@obey.register
async def _reclaim(_: Reclaim, board: BoardParts, now: float) -> Outcome:
    board.hardware.reclaim()
    return None


@obey.register
async def _relay(relay: Relay, board: BoardParts, now: float) -> Outcome:
    await _refuse_a_duplicate(relay, board)
    if relay.id is not None and relay.id in board.recent_relays:
        raise already_applied(relay.id)
    sheet = board.session.in_hand()
    boards = map(str.casefold, sheet.boards.values())
    if sheet.game_id != relay.game_id or relay.board.casefold() not in boards:
        raise Refusal(f"{relay.board} does not play in the game that is on this board")
    guest = relay.board, TakeoutSettings(relay.takeout_seconds, relay.waits_for_button)
    signal = relay.signal, now - relay.age, relay.ignored
    play = partial(board.referee.take_signal, *signal, guest, relay.gap)
    # The hits of a board without a referee may be a program's, so they never work the menu.
    if relay.takeout_seconds:
        step = await board.menus.take_signal(*signal, play, room=relay.board.casefold())
    else:
        step = play()
    if relay.id is not None:
        board.recent_relays.append(relay.id)
    return step


@obey.register
async def _start(start: Start, board: BoardParts, now: float) -> Outcome:
    await _refuse_a_duplicate(start, board)
    for index, player in enumerate(start.players):
        refuse_overrides(player.name, player.team)
        await refuse_an_unknown_board(player, f"players.{index}", board.peers)
    if needs_ratings(start):
        start = await board.journal.call(apply_ratings, board.session.games, start)
    if board.hardware.setup.driver.is_simulated:
        start = start.model_copy(update={"recorded": False})
    return board.referee.take_command(start, now)


@obey.register
async def _next(command: Next, board: BoardParts, now: float) -> Outcome:
    await _refuse_a_duplicate(command, board)
    if not (called := board.menus.called):
        return board.referee.take_command(command, now)
    board.session.check_is_current(command.if_seq)
    await called.start(command.id)
    return None


@obey.register
async def _join(join: Join, board: BoardParts, now: float) -> Outcome:
    await _refuse_a_duplicate(join, board)
    player = await _newcomer(join.player, "player", board)
    return board.referee.take_command(join.model_copy(update={"player": player}), now)


@obey.register
async def _give_up_a_place(
    command: Leave | Concede | Substitute, board: BoardParts, now: float
) -> Outcome:
    await _refuse_a_duplicate(command, board)
    command = command.model_copy(update={"player": await _name_in_game(command.player, board)})
    if isinstance(command, Substitute):
        command = command.model_copy(update={"by": await _newcomer(command.by, "by", board)})
    return board.referee.take_command(command, now)


@obey.register
async def _rematch(rematch: Rematch, board: BoardParts, now: float) -> Outcome:
    await _refuse_a_duplicate(rematch, board)
    board.session.last_start = await board.journal.call(start_for_rematch, board.name)
    return board.referee.take_command(rematch, now)


@obey.register
async def _resume(resume: Resume, board: BoardParts, now: float) -> Outcome:
    await _refuse_a_duplicate(resume, board)
    name, session, journal = board.name, board.session, board.journal
    game_id = resume.game_id
    if game_id is None:
        game_id = await journal.call(game_to_resume, name, session.game_id)
    if game_id is None or not await _is_put_aside(game_id, board):
        raise session.refusal_to_find(game_id)
    if await journal.call(rename_in_game, name, game_id) or game_id not in session.put_aside:
        session.put_aside[game_id] = await journal.call(restore_game, session.games, name, game_id)
    return board.referee.take_command(resume.model_copy(update={"game_id": game_id}), now)


@obey.register
async def _undo(undo: Undo, board: BoardParts, now: float) -> Outcome:
    """The journal knows which game was replaced, even after a restart."""
    if board.session.is_untouched:
        game_id = await board.journal.call(Store.game_replaced, board.name, board.session.game_id)
        if game_id and await _is_put_aside(game_id, board):
            return await _resume(
                Resume(id=undo.id, if_seq=undo.if_seq, game_id=game_id), board, now
            )
    await _refuse_a_duplicate(undo, board)
    return board.referee.take_command(undo, now)


@obey.register
async def _discard(discard: Discard, board: BoardParts, now: float) -> Outcome:
    await _refuse_a_duplicate(discard, board)
    board.session.check_is_current(discard.if_seq)
    if not await _is_put_aside(discard.game_id, board):
        raise board.session.refusal_to_find(discard.game_id)
    await board.journal.call(Store.discard, board.name, discard.game_id)
    return board.session.discard(discard.game_id)


async def _newcomer(player: Player, field: str, board: BoardParts) -> Player:
    """Return somebody who comes into the game, with their name there and any bot's rating."""
    game = board.session.in_hand().match.leg_game
    refuse_overrides(player.name, player.team)
    await refuse_an_unknown_board(player, field, board.peers)
    player = await board.journal.call(match_bot, game.discipline() == "treble", player)
    return player.model_copy(update={"name": await _name_in_game(player.name, board)})


async def _name_in_game(name: str, board: BoardParts) -> str:
    return await board.journal.call(name_in_game, board.name, board.session.in_hand().game_id, name)


async def _is_put_aside(game_id: int, board: BoardParts) -> bool:
    is_unfinished = await board.journal.call(Store.is_unfinished, board.name, game_id)
    return is_unfinished and game_id != board.session.game_id


async def _refuse_a_duplicate(command: Command, board: BoardParts) -> None:
    await refuse_a_duplicate(command, board.name, board.journal)
