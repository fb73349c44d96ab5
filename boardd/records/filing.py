"""Files the records that boards have drafted, and adds them to their players' careers."""

import json
import logging
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from boardd.engine.medley import MEDLEY
from boardd.journal.store import Draft, Store
from boardd.protocol.models import Json, name_key
from boardd.protocol.record import MatchRecord, placeholder, with_names
from boardd.records import version4
from boardd.records.archive import compress, decompress, record_from_draft
from boardd.records.leg_summaries import leg_summaries
from boardd.records.outline import is_contest, why_side_unrated
from boardd.records.places import FIRST_PLACE, latest_count, place_of
from boardd.records.seats import people_in, people_of, seat, seated_ids, seats_in

log = logging.getLogger(__name__)

# Darts wait behind each batch's write, so a batch is small.
BATCH = 5
# A command never checkpoints, and larger batches keep the write-ahead log shorter.
BATCH_OF_A_COMMAND = 50

# The board and id of each game that this process has failed to make a record of.
Failed = set[tuple[str, int]]


class Prepared(NamedTuple):
    draft: Draft
    record: MatchRecord
    compressed: bytes


def prepare_batch(
    store: Store, failed: Failed, with_version_4: bool = True, size: int = BATCH
) -> list[Prepared]:
    """Do the slow half of filing, which only reads. An empty batch means that all is filed."""
    batch: list[Prepared] = []
    while not batch:
        waiting = store.drafts(len(failed) + size, with_version_4)
        if not (due := [(b, draft) for b, draft in waiting if (b, draft.game_id) not in failed]):
            break
        for board, draft in due[:size]:
            try:
                record = record_from_draft(store, board, draft)
                batch.append(Prepared(draft, record, compress(record)))
            except sqlite3.Error:
                raise
            except Exception as error:
                log.warning("%s: game %d has no record: %s", board, draft.game_id, error)
                failed.add((board, draft.game_id))
    return batch


def file_batch(store: Store, batch: list[Prepared]) -> None:
    with store.transaction():
        for draft, record, compressed in batch:
            seat(store, record.board, record.game_id)
            # Another process may have filed it meanwhile, or the game may have changed.
            if not store.remove_draft(record.board, draft):
                continue
            if _gives_way(store, record):
                _take_from_careers(store, record.board, record.game_id)
                continue
            is_news = not draft.is_from_version_4
            place = _new_place(store, record, compressed, is_news)
            _save(store, record, compressed, is_news, place)
            if is_news:
                count_in_careers(store, record, place)
            else:
                _recount_plays_of_version_4(store, record)
                _update_history_of_version_4(store, record, place)


def file_all(store: Store, failed: Failed, with_version_4: bool) -> Iterator[int]:
    """Do the daemon's filing for a command, and yield the size of each batch."""
    while batch := prepare_batch(store, failed, with_version_4, BATCH_OF_A_COMMAND):
        file_batch(store, batch)
        yield len(batch)


def queue_games_in_play(store: Store) -> None:
    """Ask for a record of each game that is on its board, and has gone on since its last one."""
    with store.transaction():
        for board, game_id in store.games_in_play():
            query = "SELECT 1 FROM records WHERE (board, game_id) = (?, ?) AND revision >= ?"
            seq = store.last_state_seq(board, game_id)
            if not store.database.execute(query, (board, game_id, seq)).fetchone():
                store.save_draft(board, Draft(game_id, seq, None))


def _gives_way(store: Store, record: MatchRecord) -> bool:
    """Decide between a board's record and one of the same match that another daemon has sent.

    There is one after a restore, or on a cloned card. A game that is merely put aside here must
    not take back a result that it has had elsewhere.
    """
    query = "SELECT revision FROM records WHERE id = ? AND game_id < 0"
    for (revision,) in store.database.execute(query, (record.id,)).fetchall():
        if not record.finished or record.revision < revision:
            return True
        remove_record(store, record.id)
    return False


def _new_place(store: Store, record: MatchRecord, compressed: bytes, is_news: bool) -> int | None:
    """A record that has had a place keeps one, so that other daemons hear of an undone win."""
    run, game = store.database.execute, (record.board, record.game_id)
    query = "SELECT 1 FROM records WHERE (board, game_id) = (?, ?) AND place NOT NULL"
    if not (record.recorded and (record.finished or run(query, game).fetchone())):
        return None
    query = "SELECT id FROM matches WHERE (board, game_id) = (?, ?) AND id < ?"
    (old_count,) = run(query, (*game, FIRST_PLACE)).fetchone() or (1,)
    count = latest_count(store) + 1 if is_news else old_count
    return place_of(count, seated_ids(store, *game), compressed)


def _save(
    store: Store, record: MatchRecord, compressed: bytes, is_news: bool, place: int | None
) -> None:
    """An unfinished record is published only to withdraw a finished one."""
    store.database.execute(
        "INSERT INTO records VALUES (?1, ?2, ?3, ?4, ?5, ?5 AND ?6, ?7, 1, ?8)"
        " ON CONFLICT (board, game_id) DO UPDATE SET revision = ?4, finished = ?5, record = ?7,"
        " uncopied = 1, unpublished = unpublished OR finished OR ?5, place = ?8",
        (
            record.id,
            record.board,
            record.game_id,
            record.revision,
            record.finished,
            is_news,
            compressed,
            place,
        ),
    )


def remove_record(store: Store, record_id: str) -> None:
    """Make way for a later record of the match. A game of this daemon's keeps its seats."""
    run = store.database.execute
    for game in run("SELECT board, game_id FROM records WHERE id = ?", (record_id,)).fetchall():
        _take_from_careers(store, *game)
        run("DELETE FROM records WHERE id = ?", (record_id,))
        run("DELETE FROM seats WHERE (board, game_id) = (?, ?) AND game_id < 0", game)


def count_in_careers(store: Store, record: MatchRecord, place: int | None) -> None:
    """Replace what the match counted for. The record has the `game_id` that it is filed under."""
    _take_from_careers(store, record.board, record.game_id)
    _add_to_careers(store, record, place)


def count_again(store: Store, board: str, game_id: int) -> None:
    """Do nothing if the game is not filed."""
    query = "SELECT record, place FROM records WHERE (board, game_id) = (?, ?)"
    for stored, place in store.database.execute(query, (board, game_id)).fetchall():
        count_in_careers(store, decompress(stored).model_copy(update={"game_id": game_id}), place)


def _take_from_careers(store: Store, board: str, game_id: int) -> None:
    run, game = store.database.execute, (board, game_id)
    run(
        "DELETE FROM plays WHERE match = (SELECT id FROM matches WHERE (board, game_id) = (?, ?))",
        game,
    )
    run("DELETE FROM matches WHERE (board, game_id) = (?, ?)", game)


def _with_careers(store: Store, record: MatchRecord) -> dict[int, str]:
    """Return the key of each of the match's players who has a career, by their index."""
    people = people_in(record, people_of(store, record.board, record.game_id))
    return {
        number: name_key(person.name)
        for number, (person, player) in enumerate(zip(people, record.players, strict=True))
        if person and not person.is_deleted and not player.waiting
    }


def _add_to_careers(store: Store, record: MatchRecord, place: int | None) -> None:
    run, keys = store.database.execute, _with_careers(store, record)
    if not (record.finished and record.recorded and keys):
        return
    summary = json.dumps(summary_of(record))
    match = run(
        "INSERT INTO matches VALUES"
        " ((SELECT ?1 WHERE ?1 NOT IN (SELECT id FROM matches)), ?2, ?3, ?4, ?5, ?6)",
        (place, record.board, record.game_id, record.game, record.started, summary),
    ).lastrowid
    for number, key in keys.items():
        player = record.players[number]
        rank = record.sides[player.side].rank if is_contest(record) else None
        play = match, key, record.game, player.side, rank, player.best_turn
        _add_play(store, play, player.figures, record.sides[player.side].rated)
    for leg in record.legs:
        for own in leg.players:
            if own.player in keys:
                side = record.players[own.player].side
                play = match, keys[own.player], leg.game, side, None, own.best_turn
                _add_play(store, play, own.figures, leg.sides[side].rated)
    formulas = {record.game: record.formulas} | {leg.game: leg.formulas for leg in record.legs}
    for game, of_game in formulas.items():
        run(
            "INSERT INTO formulas VALUES (?1, ?2, ?3)"
            " ON CONFLICT DO UPDATE SET formulas = ?2, place = ?3 WHERE ?3 > place",
            (game, json.dumps(of_game), 0 if record.partial else match),
        )


def _add_play(
    store: Store, play: Sequence[object], figures: Mapping[str, float], is_rated: bool
) -> None:
    """A game in which the player threw no dart that counts takes no place among the rated ones."""
    store.database.execute(
        "INSERT INTO plays VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (*play, json.dumps(figures), is_rated and bool(figures.get("darts_80"))),
    )


def _recount_plays_of_version_4(store: Store, record: MatchRecord) -> None:
    """Bring what the match counts for into line with its record, and keep its other figures."""
    run = store.database.execute
    for number, key in _with_careers(store, record).items():
        player = record.players[number]
        is_rated, is_recounted = record.sides[player.side].rated, version4.is_recounted(record)
        if not (is_rated or is_recounted):
            continue
        for row, *play, stored in run(
            "SELECT rowid, match, player, game, side, rank, best_turn, figures FROM plays WHERE"
            " match = (SELECT id FROM matches WHERE (board, game_id) = (?, ?)) AND player = ?",
            (record.board, record.game_id, key),
        ).fetchall():
            figures = json.loads(stored)
            if is_recounted:
                figures = version4.with_new_checkouts(figures, player.figures)
            # The triggers carry this into the career.
            run("DELETE FROM plays WHERE rowid = ?", (row,))
            _add_play(store, play, figures, is_rated)


def _update_history_of_version_4(store: Store, record: MatchRecord, place: int | None) -> None:
    """Take the names out of the match's summary, and move it to its place."""
    run, query = store.database.execute, "SELECT id FROM matches WHERE (board, game_id) = (?, ?)"
    for (number,) in run(query, (record.board, record.game_id)).fetchall():
        run("UPDATE matches SET summary = ? WHERE id = ?", (json.dumps(summary_of(record)), number))
        if (
            place
            and run("UPDATE OR IGNORE matches SET id = ? WHERE id = ?", (place, number)).rowcount
        ):
            run("UPDATE plays SET match = ? WHERE match = ?", (place, number))


def summary_of(record: MatchRecord) -> Json:
    """Return what the history lists, so that listing it unpacks no record."""
    # The history knows a game's people by their seats.
    by_seat = [placeholder(number) for number in seats_in(record)]
    players = [each for each in record.players if not each.waiting]
    legs = leg_summaries(record, by_seat)
    return {
        "winner": record.winner,
        **({"legs": legs} if legs else {}),
        **({"drill": record.drill.model_dump()} if record.drill else {}),
        "sides": [
            {
                "name": with_names(side.name, by_seat),
                "score": side.legs if record.game == MEDLEY else side.score,
                **({"conceded": True} if side.conceded else {}),
                "unrated": why_side_unrated(record, index),
                "stats": {
                    with_names(each.name, by_seat): each.stats
                    for each in players
                    if each.side == index
                },
            }
            for index, side in enumerate(record.sides)
            if side.rank or any(each.side == index for each in players)
        ],
    }
