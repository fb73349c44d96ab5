"""Makes a new journal's games agree with the entries that survived.

A game is kept up to its first lost entry. If it was finished after that, only its record is kept:
it still counts and has its replay, but the game can no longer be undone.
"""

import json
from contextlib import suppress

from boardd.engine.session.state import state_of
from boardd.engine.session.storage import UnreadableEntry, restore_sheet
from boardd.journal.numbers import Position
from boardd.journal.recovery import read_roster
from boardd.journal.store import Draft, Store
from boardd.plugins import GAMES, PLUGIN_FAULTS
from boardd.protocol.record import MatchRecord
from boardd.records.archive import decompress, named
from boardd.records.from_journal import record_from_journal
from boardd.records.seats import people_of, seats_in
from boardd.storage.losses import Game, Losses


def rebuild_games(store: Store, board: str, noted: Position, losses: Losses) -> None:
    run, lost = store.database.execute, losses.events[board]
    spans = {
        game_id: (first, last)
        for game_id, first, last in run(
            "SELECT game, min(first_seq), max(last_seq) FROM entries"
            " WHERE board = ? AND game NOT NULL GROUP BY game",
            (board,),
        )
    }
    listed = run(
        "SELECT id FROM games WHERE board = ?1"
        " UNION SELECT game_id FROM records WHERE board = ?1 AND game_id > 0",
        (board,),
    )
    for game_id in sorted({*spans, *(each for (each,) in listed), *filter(None, [noted.game])}):
        game, (first, last) = (board, game_id), spans.get(game_id, (0, 0))
        record, was_on_the_board = _record_of(store, game), game_id == noted.game
        was_finished = noted.is_finished if was_on_the_board else bool(store.result(*game))
        reached = max(last + 1, noted.seq * was_on_the_board, record.revision if record else 0)
        cut = next((events[0] for events in lost if game_id < events[0] <= reached), None)
        if cut:
            _disown_entries(store, game, cut, last)
        if not (first == game_id and _keep(store, game, last, record, is_cut=bool(cut))):
            _disown_entries(store, game, first, last)
            run("DELETE FROM games WHERE (board, id) = (?, ?)", game)
            run("DELETE FROM drafts WHERE (board, game_id) = (?, ?)", game)

        if store.is_discarded(*game):
            continue
        is_kept = store.has_game(*game)
        if store.result(*game) or (record and record.finished and not is_kept):
            continue
        if was_finished and (was_on_the_board or not record):
            losses.finished.append(game)
        elif is_kept:
            if cut and (was_on_the_board or not _has_every_dart(store, game, record)):
                losses.shortened.append(game)
        # A game that an earlier repair lost has been reported already.
        elif first or was_on_the_board or any(game_id in events for events in lost):
            losses.unfinished.append(game)


def _record_of(store: Store, game: Game) -> MatchRecord | None:
    query = "SELECT record FROM records WHERE (board, game_id) = (?, ?)"
    return next((decompress(filed) for (filed,) in store.database.execute(query, game)), None)


def _disown_entries(store: Store, game: Game, first: int, last: int) -> None:
    """Their events can still be fetched."""
    store.database.execute(
        "UPDATE entries SET game = NULL WHERE (board, game) = (?, ?) AND last_seq BETWEEN ? AND ?",
        (*game, first, last),
    )


def _has_every_dart(store: Store, game: Game, record: MatchRecord | None) -> bool:
    """The lost events may only be those of the game for which this one was put aside."""
    with suppress(UnreadableEntry):
        return record is not None and record_from_journal(store, *game).darts == record.darts
    return False


def _keep(store: Store, game: Game, last: int, record: MatchRecord | None, is_cut: bool) -> bool:
    """Write the game's row, and its draft if it needs one. Return false if it cannot be kept."""
    run, (board, game_id) = store.database.execute, game
    end, seq = run(
        "SELECT last_seq, state_seq FROM entries WHERE (board, game) = (?, ?) AND last_seq <= ?"
        " ORDER BY last_seq DESC LIMIT 1",
        (*game, last),
    ).fetchone()
    if record and record.finished and record.revision > end:
        return False
    # The old row may come from an older source, so its result is only a last resort.
    old_result = store.result(*game)
    run("REPLACE INTO games VALUES (?, ?, NULL, ?, 0)", (*game, end))
    if is_cut and _unseat_lost_joiners(store, game):
        record = None
    revision = record.revision if record else 0
    rows, draft = store.entries(*game), store.draft(*game)
    # Only an entry that changed the game's moves has scores.
    is_filed = record and not any(at > revision and '"scores"' in row for at, row in rows)
    is_on_the_board = store.head(board).game == game_id
    result = None if is_cut else old_result
    if record and is_filed:
        result = _last_state(store, record, old_result) if record.finished else None
    if not is_filed or is_on_the_board:
        try:
            sheet = restore_sheet(GAMES, game_id, rows)
            # A result that was stored stands, whatever today's rules make of the game.
            if not (is_filed or (draft and draft.is_from_version_4 and result)):
                result = state_of(sheet, seq).model_dump_json() if sheet.match.ranks else None
        except UnreadableEntry:
            return False
        except PLUGIN_FAULTS:
            pass
    last_seq = None if is_on_the_board and not result else end
    run("REPLACE INTO games VALUES (?, ?, ?, ?, 0)", (*game, result, last_seq))
    if draft and (is_filed or (is_cut and not result) or 0 < draft.seq <= revision):
        store.remove_draft(board, draft)
    if not is_filed and not ((draft := store.draft(*game)) and draft.is_from_version_4):
        store.save_draft(board, Draft(game_id, seq, None))
    return True


def _unseat_lost_joiners(store: Store, game: Game) -> bool:
    """Free the seats of joins that were lost, which the next joiner would otherwise inherit.

    Return whether there were any. The game's record is then made again, as it may have them in it.
    """
    run = store.database.execute
    with suppress(UnreadableEntry):
        count = len(read_roster(store, *game).everybody)
        query = "DELETE FROM seats WHERE (board, game_id) = (?, ?) AND number >= ?"
        if run(query, (*game, count)).rowcount:
            run("DELETE FROM records WHERE (board, game_id) = (?, ?)", game)
            run("DELETE FROM drafts WHERE (board, game_id) = (?, ?)", game)
            return True
    return False


def _last_state(store: Store, record: MatchRecord, old_result: str | None) -> str | None:
    if old_result and json.loads(old_result)["seq"] == record.revision:
        return old_result
    people = people_of(store, record.board, record.game_id)
    has_its_seats = len(people) > max(seats_in(record))
    return (has_its_seats and named(record, people).last_state()) or old_result
