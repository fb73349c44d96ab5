"""The games that `resume` can bring back."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from boardd.journal.recovery import stored_scores
from boardd.journal.store import Store
from boardd.protocol.commands import GAMES_A_PAGE
from boardd.protocol.replies import Standing, UnfinishedGame
from boardd.records.archive import find_record
from boardd.records.present_names import present_roster
from boardd.records.seats import are_all_deleted, people_of


def game_to_resume(store: Store, board: str, in_play: int | None) -> int | None:
    """Return the game that was left last. An empty one is taken only if there is no other."""
    empty = None
    for game_id, _ in _resumable(store, board, in_play):
        if _was_played(store, board, game_id):
            return game_id
        empty = empty or game_id
    return empty


def list_unfinished(
    store: Store, board: str, before: int | None, in_play: int | None = None
) -> list[UnfinishedGame]:
    """Return a page of the games in which something was played, the last to be left first."""
    games = (
        _describe(store, board, game_id, left)
        for game_id, left in _resumable(store, board, in_play)
        if (not before or left < before) and _was_played(store, board, game_id)
    )
    return list(islice(games, GAMES_A_PAGE))


def _resumable(store: Store, board: str, in_play: int | None) -> Iterator[tuple[int, int]]:
    for game_id, left in store.unfinished_games(board).items():
        if game_id != in_play and not are_all_deleted(people_of(store, board, game_id)):
            yield game_id, left


def _was_played(store: Store, board: str, game_id: int) -> bool:
    rows = store.game_events(board, game_id)
    return any(event["type"] in ("dart", "action") for _, events in rows for event in events)


def _describe(store: Store, board: str, game_id: int, left: int) -> UnfinishedGame:
    sides = present_roster(store, board, game_id).sides
    # Version 4 stored no scores with a game's moves.
    scores: Sequence[Sequence[Any]] = stored_scores(store, board, game_id) or [
        (side.score, side.legs, side.sets) for side in find_record(store, board, game_id).sides
    ]
    sides = sides[: len(scores)]  # the others wait for the next leg
    standings = [
        Standing(name=side.name, score=score, legs=legs, sets=sets)
        for side, (score, legs, sets) in zip(sides, scores, strict=True)
    ]
    started = store.event(board, game_id) | {"sides": [side.players for side in sides]}
    return UnfinishedGame(**started, standings=standings, left=left)
