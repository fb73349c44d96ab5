"""Says what this daemon has. It only reads, and leaves nearly all the work to SQLite."""

import hashlib
import json
from base64 import b64encode

from boardd.journal.store import Store
from boardd.records.archive import compress, decompress, without_darts
from boardd.records.seats import players_mark, seated_ids
from boardd.sharing.messages import SPAN_BITS, Digests, Matches, PlayerRow, Question, SentMatch

# An answer takes no further match once it has this much.
BATCH_BYTES = 256 * 1024
# This is a match of some 3,000 darts. A longer one is sent without its darts and replay.
LARGEST_RECORD_BYTES = 256 * 1024
COLUMNS = ", ".join(PlayerRow._fields)
# Places are summed modulo this prime, so that no sum overflows.
MODULUS = 2**31 - 1


def answer(store: Store, question: Question) -> bytes:
    if question.about == "matches":
        return _matches(store, question).model_dump_json().encode()
    return players(store) if question.about == "players" else _spans(store)


def digests(store: Store) -> Digests:
    return Digests(*(hashlib.sha256(part(store)).hexdigest()[:24] for part in (players, _spans)))


def change_mark(store: Store) -> object:
    """Return something that is quick to read, and changes with each new match or player."""
    query = "SELECT max(place) FROM records WHERE place NOT NULL"
    return store.database.execute(query).fetchone(), players_mark(store)


def players(store: Store) -> bytes:
    query = (
        f"SELECT json_group_array(json_array({COLUMNS})) FROM (SELECT * FROM players ORDER BY id)"
    )
    return _text(store, query)


def spans(store: Store) -> dict[int, int]:
    return {int(span): checksum for span, checksum in json.loads(_spans(store)).items()}


def places_in(store: Store, span: int) -> list[int]:
    query = "SELECT place FROM records WHERE place >= ?1 << ?2 AND place < (?1 + 1) << ?2"
    return sorted(place for (place,) in store.database.execute(query, (span, SPAN_BITS)))


def _spans(store: Store) -> bytes:
    return _text(
        store,
        "SELECT json_group_object(CAST(span AS TEXT), checksum) FROM"
        f" (SELECT place >> {SPAN_BITS} AS span, sum(place % {MODULUS}) AS checksum"
        " FROM records WHERE place NOT NULL GROUP BY span ORDER BY span)",
    )


def _text(store: Store, query: str) -> bytes:
    return str(store.database.execute(query).fetchone()[0]).encode()


def _matches(store: Store, question: Question) -> Matches:
    wanted = sorted({*places_in(store, question.span)} - {*question.without})
    matches: list[SentMatch] = []
    size = 0
    for place in wanted:
        if size >= BATCH_BYTES:
            break
        query = "SELECT board, game_id, record FROM records WHERE place = ?"
        board, game_id, stored = store.database.execute(query, (place,)).fetchone()
        if len(stored) > LARGEST_RECORD_BYTES:
            stored = compress(without_darts(decompress(stored)))
        record, seats = b64encode(stored).decode(), seated_ids(store, board, game_id)
        matches.append(SentMatch.model_construct(place=place, seats=seats, record=record))
        size += len(record)
    return Matches(matches=matches, more=len(matches) < len(wanted))
