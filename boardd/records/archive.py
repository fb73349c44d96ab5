"""Reads whole records, with their players' ids and present names."""

import zlib
from collections.abc import Iterable
from uuid import NAMESPACE_URL, uuid5

from pydantic import ValidationError

from boardd.journal.recovery import read_start
from boardd.journal.store import Draft, Store
from boardd.protocol.errors import Refusal
from boardd.protocol.record import MatchRecord, with_names
from boardd.records import version4
from boardd.records.from_journal import record_from_journal
from boardd.records.seats import People, are_all_deleted, names_of, people_in, people_of


def compress(record: MatchRecord) -> bytes:
    return zlib.compress(record.model_dump_json().encode())


def decompress(stored: bytes) -> MatchRecord:
    return MatchRecord.model_validate_json(zlib.decompress(stored))


def without_darts(record: MatchRecord) -> MatchRecord:
    """Return what is sent of a record that is too long for a message."""
    return record.model_copy(update={"darts": [], "replay": [], "partial": True})


def record_from_draft(store: Store, board: str, draft: Draft) -> MatchRecord:
    """Add what the board left out. People's names are still placeholders."""
    try:
        record = MatchRecord.model_validate_json(draft.record or "")
    except ValidationError:
        record = record_from_journal(store, board, draft.game_id)
    record.board, record.started = board, store.event(board, draft.game_id)["time"]
    record.revision = draft.seq or store.last_state_seq(board, draft.game_id)
    # A card that is cloned, or put back from a backup, goes on to games with other times.
    # The seed stays out of a record, even out of its id, as it would give hidden numbers away.
    origin = store.daemon_id(), board, record.game_id, record.started
    record.id = uuid5(NAMESPACE_URL, "/".join(map(str, origin))).hex
    if draft.is_from_version_4 and not any(player.joined for player in record.players):
        version4.keep_figures(store, record, read_start(store, board, draft.game_id).players)
    return record


def named(record: MatchRecord, people: People) -> MatchRecord:
    people = people_in(record, people)
    names = names_of(people)
    for player, person in zip(record.players, people, strict=True):
        player.name, player.seat = with_names(player.name, names), None
        if person:
            player.id, player.deleted = person.id, person.is_deleted
    for side in record.sides:
        side.name = with_names(side.name, names)
    return record


def find_record(store: Store, board: str, game_id: int) -> MatchRecord:
    """Return a game as it stands, even if that is not filed yet. This only reads."""
    if are_all_deleted(people := people_of(store, board, game_id)):
        raise Refusal(f"the players of game {game_id} on {board} have been deleted", "invalid")
    if store.is_discarded(board, game_id):
        raise Refusal(f"game {game_id} on {board} has been deleted", "invalid")
    draft = store.draft(board, game_id)
    query = "SELECT revision, record FROM records WHERE (board, game_id) = (?, ?)"
    revision, filed = store.database.execute(query, (board, game_id)).fetchone() or (0, b"")
    if store.has_game(board, game_id) and not store.result(board, game_id):
        seq = store.last_state_seq(board, game_id)
        if seq > max(revision, draft.seq if draft else 0):
            draft = Draft(game_id, seq, None)
    if not (draft or filed):
        raise Refusal(f"game {game_id} on {board} has changed; open it from the history", "stale")
    return named(record_from_draft(store, board, draft) if draft else decompress(filed), people)


def filed_games(store: Store, player: str | None) -> list[tuple[str, int]]:
    """Return each filed game's board and id, or only those of the player with this id."""
    games = "seats WHERE player = :player" if player else "records"
    query = f"SELECT DISTINCT board, game_id FROM {games} ORDER BY board, abs(game_id)"
    return store.database.execute(query, {"player": player}).fetchall()


def filed_record(store: Store, board: str, game_id: int) -> MatchRecord | None:
    """Return None if the game is not filed, or it or all of its people have been deleted.

    An unfinished game belongs only to its own daemon.
    """
    if store.is_discarded(board, game_id):
        return None
    query = (
        "SELECT record FROM records WHERE (board, game_id) = (?, ?) AND (finished OR game_id > 0)"
    )
    filed = store.database.execute(query, (board, game_id)).fetchone()
    if not filed:
        return None
    record, people = decompress(filed[0]), people_of(store, board, game_id)
    return None if are_all_deleted(people_in(record, people)) else named(record, people)


def unpublished_records(store: Store, boards: Iterable[str], limit: int) -> list[MatchRecord]:
    """Return each board's in the order of their revisions."""
    query = "SELECT game_id, record FROM records WHERE unpublished AND board = ? ORDER BY revision"
    return [
        named(decompress(filed), people_of(store, board, game_id))
        for board in boards
        for game_id, filed in store.database.execute(f"{query} LIMIT ?", (board, limit))
    ]


def mark_published(store: Store, records: Iterable[MatchRecord]) -> None:
    with store.transaction():
        store.database.executemany(
            "UPDATE records SET unpublished = 0 WHERE (board, game_id, revision) = (?, ?, ?)",
            [(record.board, record.game_id, record.revision) for record in records],
        )
