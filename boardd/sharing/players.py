"""Takes another daemon's players: first a plan, which only reads, and then one write."""

import json
from functools import partial
from typing import NamedTuple

from boardd.journal.store import Store
from boardd.protocol.models import name_key
from boardd.records.filing import count_again
from boardd.records.people import drop_career, move_sums
from boardd.records.seats import have_met, players_mark, seat_all_games
from boardd.sharing.answers import COLUMNS, players
from boardd.sharing.joining import join
from boardd.sharing.messages import BadMessage, PlayerRow, Players, parse


class Plan(NamedTuple):
    mark: object  # of the players that it was made for
    rows: list[PlayerRow]  # those that are new or changed
    # For each id here whose career moves: its key, and that of the person whom it now is.
    moves: dict[str, tuple[str | None, str | None]]


def plan_players(store: Store, payload: bytes) -> Plan:
    theirs = parse(Players, payload).root
    ids = {row.id for row in theirs if not row.merged_into}
    if any(row.merged_into not in ids for row in theirs if row.merged_into):
        raise BadMessage("a player is merged into nobody")
    own = {row[0]: PlayerRow(*row) for row in json.loads(players(store))}
    joined = {row.id: row for row in join([*own.values(), *theirs], partial(have_met, store))}
    moves = {}
    for old in own.values():
        keys = _key_of(old), _key_of(joined[joined[old.id].merged_into or old.id])
        if not old.merged_into and keys[0] != keys[1]:
            moves[old.id] = keys
    changed = [row for row in joined.values() if row != own.get(row.id)]
    return Plan(players_mark(store), changed, moves)


def take_players(store: Store, plan: Plan) -> bool:
    """Return false, having taken nothing, if the players here have changed since the plan."""
    run = store.database.executemany
    with store.transaction():
        if plan.moves:
            seat_all_games(store)
        if players_mark(store) != plan.mark:
            return False
        query = "SELECT board, game_id FROM seats WHERE player = ?"
        # These had been deleted here, but were merged into somebody else on another daemon.
        revived = {
            game
            for player, (old_key, _) in plan.moves.items()
            if not old_key
            for game in store.database.execute(query, (player,))
        }
        run("UPDATE players SET key = NULL WHERE id = ?", [(row.id,) for row in plan.rows])
        _move_careers(store, [(old, new) for old, new in plan.moves.values() if old])
        values = ", ".join("?" * len(PlayerRow._fields))
        run(
            f"INSERT INTO players (key, {COLUMNS}) VALUES (?, {values}) ON CONFLICT (id)"
            f" DO UPDATE SET revision = revision + 1, (key, {COLUMNS}) = (?, {values})",
            [(_key_of(row), *row) * 2 for row in plan.rows],
        )
        merged = [(row.merged_into, row.id) for row in plan.rows if row.merged_into]
        run("UPDATE seats SET player = ? WHERE player = ?", merged)
        for game in revived:
            count_again(store, *game)
    return True


def _move_careers(store: Store, moves: list[tuple[str, str | None]]) -> None:
    """Two players may have swapped names, so a career waits aside until its new key is free."""
    leaving, waiting = {old for old, _ in moves}, []
    for old, new in moves:
        if not new:
            drop_career(store, old)
        elif new in leaving:
            # No name can hold a control character.
            move_sums(store, old, aside := f"\x1f{old}")
            waiting.append((aside, new))
        else:
            move_sums(store, old, new)
    for aside, key in waiting:
        move_sums(store, aside, key)


def _key_of(row: PlayerRow) -> str | None:
    return row.name and name_key(row.name)
