"""Personal bests. None is stored: each is read from the history, and so follows every change."""

import json
from collections import defaultdict
from functools import cache
from typing import NamedTuple, Self

from boardd.engine.game import Drill
from boardd.journal.store import Store
from boardd.protocol.models import Json, name_key
from boardd.protocol.record import MatchRecord
from boardd.records.seats import Person, people_of

TREND_ATTEMPTS = 50

# This is a board and a game's id on it.
BoardGame = tuple[str, int]


class SetUp(NamedTuple):
    """Results can be compared only if all of this is the same."""

    game: str
    options: str  # as JSON, with its keys in order
    drill: Drill

    @classmethod
    def of(cls, game: str, options: Json, drill: Drill) -> Self:
        return cls(game, json.dumps(options, sort_keys=True), drill)

    @classmethod
    def played(cls, game: str, attempt: Json) -> Self:
        return cls.of(
            game, attempt["options"], Drill(attempt["figure"], attempt["lower_is_better"])
        )


class Attempt(NamedTuple):
    set_up: SetUp
    described: Json  # the record's `drill`, without its result
    result: float


def drills_of(store: Store, key: str) -> list[Json]:
    """Return the player's best and trend at each set-up, the latest played first."""
    results: dict[SetUp, list[float]] = defaultdict(list)
    latest: dict[SetUp, Json] = {}
    for attempt in _filed_attempts(store, key).values():
        results[attempt.set_up].append(attempt.result)
        latest.setdefault(attempt.set_up, attempt.described)
    return [
        {
            "game": set_up.game,
            **latest[set_up],
            "attempts": len(played),
            "best": set_up.drill.best_of(played),
            "trend": played[:TREND_ATTEMPTS][::-1],
        }
        for set_up, played in results.items()
    ]


def best_to_beat(store: Store, this: BoardGame, name: str, set_up: SetUp) -> float | None:
    """Return the best of the player's other results at the drill that is on a board."""
    # A player may have been renamed since a game that is already in the journal began.
    key = _key_of_lone_player(store, this) if store.has_game(*this) else name_key(name)
    if not key:
        return None
    game = set_up.game
    attempts = _filed_attempts(store, key, game)
    # The last attempt may have ended, or been undone, too lately to be filed.
    for board, draft in store.drafts(-1, with_version_4=False):
        attempts.pop(at := (board, draft.game_id), None)
        if not draft.record or _key_of_lone_player(store, at) != key:
            continue
        record = MatchRecord.model_validate_json(draft.record)
        if record.drill and record.recorded and record.game == game:
            described = record.drill.model_dump(exclude={"result"})
            attempts[at] = Attempt(SetUp.played(game, described), described, record.drill.result)
    attempts.pop(this, None)
    alike = (each.result for each in attempts.values() if each.set_up == set_up)
    return set_up.drill.best_of(alike)


def _key_of_lone_player(store: Store, game: BoardGame) -> str | None:
    match people_of(store, *game):
        case [Person(name=name, is_deleted=False), *_]:
            return name_key(name)
    return None


def _filed_attempts(store: Store, key: str, game: str | None = None) -> dict[BoardGame, Attempt]:
    """The latest comes first, in the history's order, which daemons that share records agree on."""
    rows = store.database.execute(
        "SELECT board, game_id, matches.game, json_extract(summary, '$.drill.result') AS result,"
        " json_remove(json_extract(summary, '$.drill'), '$.result')"
        " FROM plays JOIN matches ON id = match WHERE player = :key AND rank IS NULL"
        f" {'AND plays.game = :game' if game else ''} AND result NOT NULL ORDER BY match DESC",
        {"key": key, "game": game},
    )

    # Thousands of attempts have only a few set-ups between them.
    @cache
    def read(its_game: str, drill: str) -> tuple[SetUp, Json]:
        described = json.loads(drill)
        return SetUp.played(its_game, described), described

    return {
        (board, game_id): Attempt(*read(its_game, drill), result)
        for board, game_id, its_game, result, drill in rows
    }
