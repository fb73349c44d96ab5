"""Makes a new journal's games agree with the entries that survived.

A game is kept up to its first lost entry. If its record goes further than that, only the record
is kept: it still counts and has its replay, but the game cannot be undone or resumed.
"""

import json

from boardd.engine.session.state import state_of
from boardd.engine.session.storage import UnreadableEntry, restore_sheet
from boardd.journal.numbers import Position
from boardd.journal.store import Draft, Store
from boardd.plugins import GAMES, PLUGIN_FAULTS
from boardd.records.archive import decompress, named
from boardd.records.seats import people_of
from boardd.storage.losses import Losses


def rebuild_games(store: Store, board: str, noted: Position, losses: Losses) -> None:
    run = store.database.execute
    spans = {
        game: (first, last)
        for game, first, last in run(
            "SELECT game, min(first_seq), max(last_seq) FROM entries"
            " WHERE board = ? AND game NOT NULL GROUP BY game",
            (board,),
        )
    }
    listed = run(
        "SELECT id FROM games WHERE board = ?1 UNION SELECT game_id FROM records WHERE board = ?1",
        (board,),
    )
    games = {*spans, *(game for (game,) in listed), *filter(None, [noted.game])}
    for game_id in sorted(games):
        is_on_the_board = game_id == noted.game
        was_finished = noted.is_finished if is_on_the_board else bool(store.result(board, game_id))
        first, last = spans.get(game_id, (0, 0))
        cuts = [lost[0] for lost in losses.events[board] if game_id < lost[0] <= last + 1]
        if first == game_id and cuts:
            _disown_entries(store, board, game_id, cuts[0], last)
        is_kept = first == game_id and _keep(store, board, game_id, last, is_cut=bool(cuts))
        if not is_kept:
            _disown_entries(store, board, game_id, first, last)
            run("DELETE FROM games WHERE (board, id) = (?, ?)", (board, game_id))
            run("DELETE FROM drafts WHERE (board, game_id) = (?, ?)", (board, game_id))

        record_is_finished = _filed(store, board, game_id)[1]
        if store.result(board, game_id) or (record_is_finished and not is_kept):
            continue
        if was_finished and (is_on_the_board or record_is_finished is None):
            losses.finished.append((board, game_id))
        elif not is_kept and (first or is_on_the_board or _touches(losses, board, game_id)):
            losses.unfinished.append((board, game_id))
        elif is_kept and cuts:
            losses.shortened.append((board, game_id))


def _touches(losses: Losses, board: str, game_id: int) -> bool:
    """A game whose start was lost in an earlier repair has been reported already."""
    return any(game_id in lost for lost in losses.events[board])


def _disown_entries(store: Store, board: str, game_id: int, first: int, last: int) -> None:
    """Their events can still be fetched."""
    store.database.execute(
        "UPDATE entries SET game = NULL WHERE (board, game) = (?, ?) AND last_seq BETWEEN ? AND ?",
        (board, game_id, first, last),
    )


def _filed(store: Store, board: str, game_id: int) -> tuple[int, bool | None]:
    """Return the record's revision, and whether it is finished."""
    query = "SELECT revision, finished FROM records WHERE (board, game_id) = (?, ?)"
    revision, finished = store.database.execute(query, (board, game_id)).fetchone() or (0, None)
    return revision, finished


def _keep(store: Store, board: str, game_id: int, last: int, is_cut: bool) -> bool:
    """Write the game's row, and its draft if it needs one. Return false if it cannot be kept."""
    run, game = store.database.execute, (board, game_id)
    # The old row may come from an older source, so it is only a last resort.
    old_result, (revision, is_finished) = store.result(*game), _filed(store, *game)
    end, seq = run(
        "SELECT last_seq, state_seq FROM entries WHERE (board, game) = (?, ?) AND last_seq <= ?"
        " ORDER BY last_seq DESC LIMIT 1",
        (*game, last),
    ).fetchone()
    if revision > end:
        return False
    run("REPLACE INTO games VALUES (?, ?, NULL, ?, 0)", (*game, end))
    rows, draft = store.entries(*game), store.draft(*game)
    is_filed = revision and not any(at > revision and '"scores"' in row for at, row in rows)
    is_on_the_board = store.head(board).game == game_id
    result = None if is_cut else old_result
    if is_filed:
        result = _filed_result(store, board, game_id, old_result) if is_finished else None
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
    if draft and (is_filed or draft.seq > end or 0 < draft.seq <= revision):
        store.remove_draft(board, draft)
    if not is_filed and not (result and store.draft(*game)):
        store.save_draft(board, Draft(game_id, seq, None))
    return True


def _filed_result(store: Store, board: str, game_id: int, old_result: str | None) -> str | None:
    """Return the last state of a finished record."""
    query = "SELECT revision, record FROM records WHERE (board, game_id) = (?, ?)"
    revision, filed = store.database.execute(query, (board, game_id)).fetchone()
    if old_result and json.loads(old_result)["seq"] == revision:
        return old_result
    record = named(decompress(filed), people_of(store, board, game_id))
    return record.last_state() or old_result
