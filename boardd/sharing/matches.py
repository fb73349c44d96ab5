"""Takes another daemon's matches: first the slow checks, which only read, and then short writes."""

import sqlite3
from base64 import b64decode
from collections.abc import Callable
from typing import NamedTuple, Self

from boardd.journal.store import Store
from boardd.protocol.record import MatchRecord
from boardd.records.filing import count_in_careers, remove_record
from boardd.records.places import FIRST_PLACE, latest_count, received_game_id
from boardd.sharing.answers import spans
from boardd.sharing.checking import checked_record
from boardd.sharing.messages import Matches, Spans, cause_of, parse

MATCHES_A_WRITE = 16
# A match that is further ahead than this would use up the places of those that follow it.
FURTHEST_AHEAD = 1_000_000


class Checked(NamedTuple):
    place: int
    seats: list[str | None]
    stored: bytes
    outline: str  # the record without its darts and replay, which is quick to read

    @classmethod
    def of(cls, place: int, seats: list[str | None], stored: bytes, record: MatchRecord) -> Self:
        return cls(
            place,
            seats,
            stored,
            record.model_copy(update={"darts": [], "replay": []}).model_dump_json(),
        )


class Batch(NamedTuple):
    matches: list[Checked]
    refused: dict[int, str]  # the cause, by the match's place
    more: bool


def differing_spans(store: Store, payload: bytes) -> list[int]:
    """The latest come first, as ratings go by the latest matches."""
    theirs = parse(Spans, payload).root
    return sorted((span for span, _ in theirs.items() - spans(store).items()), reverse=True)


def check_matches(store: Store, payload: bytes) -> Batch:
    message = parse(Matches, payload)
    batch, furthest = Batch([], {}, message.more), latest_count(store) + FURTHEST_AHEAD
    for sent in message.matches:
        try:
            if sent.place // FIRST_PLACE > furthest:
                raise ValueError("it is too far ahead in the history")
            stored = b64decode(sent.record, validate=True)
            record = checked_record(stored, sent.seats)
            batch.matches.append(Checked.of(sent.place, sent.seats, stored, record))
        except Exception as error:
            # The record comes from outside, so any error in reading it is the record's fault.
            batch.refused[sent.place] = cause_of(error)
    return batch


def take_matches(store: Store, matches: list[Checked], is_dart_waiting: Callable[[], bool]) -> int:
    """Take the first few, and return how many. It stops early for a dart."""
    taken = 0
    with store.transaction():
        for match in matches[:MATCHES_A_WRITE]:
            _take(store, match)
            taken += 1
            if is_dart_waiting():
                break
    return taken


def _take(store: Store, match: Checked) -> None:
    run, record = store.database.execute, MatchRecord.model_validate_json(match.outline)
    query = "SELECT 1 FROM records WHERE place = ?3 OR (id = ?1 AND (revision, place) > (?2, ?3)"
    if run(f"{query} AND place NOT NULL)", (record.id, record.revision, match.place)).fetchone():
        return
    seats = [player and _present_id(store.database, player) for player in match.seats]
    if seats.count(None) != match.seats.count(None):
        # The sender has had a new player since. Its next summary brings both.
        return
    remove_record(store, record.id)
    record.game_id = received_game_id(match.place)
    game = record.board, record.game_id
    run(
        "INSERT INTO records VALUES (?, ?, ?, ?, ?, 0, ?, 0, ?)",
        (record.id, *game, record.revision, record.finished, match.stored, match.place),
    )
    rows = [(*game, number, player) for number, player in enumerate(seats)]
    store.database.executemany("REPLACE INTO seats VALUES (?, ?, ?, ?)", rows)
    count_in_careers(store, record, match.place)


def _present_id(database: sqlite3.Connection, player: str) -> str | None:
    rows = database.execute("SELECT coalesce(merged_into, id) FROM players WHERE id = ?", (player,))
    return next((present for (present,) in rows), None)
