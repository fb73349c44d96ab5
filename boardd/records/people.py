"""Renaming, merging and deleting players. Past games keep the names that they were played under."""

from typing import Literal, Self

from pydantic import ValidationError, model_validator

from boardd.journal.store import Store
from boardd.protocol.errors import Refusal
from boardd.protocol.models import Input, Name, explain, name_key
from boardd.records.reading import Records


class PlayerChange(Input):
    type: Literal["rename", "merge", "delete"]
    name: Name
    to: Name | None = None

    @model_validator(mode="after")
    def _has_its_names(self) -> Self:
        if (self.to is None) != (self.type == "delete"):
            raise ValueError("rename and merge take two names, and delete one")
        return self

    @classmethod
    def read(cls, given: object) -> Self:
        try:
            return (
                cls.model_validate_json(given)
                if isinstance(given, bytes)
                else cls.model_validate(given)
            )
        except ValidationError as error:
            raise Refusal(explain(error), "invalid") from None


def present_name(store: Store, board: str, game_id: int, name: str) -> str | None:
    """Of a player in that game. None if they have been deleted."""
    query = "SELECT old_key, new_name FROM renamings WHERE board = ? AND last_game >= ? ORDER BY id"
    for old_key, new_name in store.database.execute(query, (board, game_id)).fetchall():
        if name_key(name) == old_key:
            if new_name is None:
                return None
            name = new_name
    return name


def change_player(store: Store, change: PlayerChange) -> None:
    run, records = store.database.execute, Records(store)
    with store.transaction():
        old, new = records.key_of(change.name), name_key(change.to or "")
        if change.type == "merge" and records.key_of(str(change.to)) == old:
            raise Refusal("a player cannot be merged with themselves", "invalid")
        if change.type == "rename" and new != old and records.has(new):
            raise Refusal(
                f"there is a player called {change.to!r} already; merge makes the two one"
            )
        shared = "SELECT 1 FROM plays AS a JOIN plays AS b USING (match) WHERE (a.player, b.player)"
        if change.type == "merge" and run(f"{shared} = (?, ?)", (old, new)).fetchone():
            raise Refusal(f"{change.name} and {change.to} were in one game, so they are two people")
        run(
            "INSERT INTO renamings SELECT NULL, board, max(id), ?, ? FROM games GROUP BY board",
            (old, change.to),
        )
        run("DELETE FROM players WHERE key = ?", (old,))
        if change.to:
            run("INSERT OR IGNORE INTO players VALUES (?, ?)", (new, change.to))
        if new == old:
            return
        if change.to:
            run("UPDATE plays SET player = ? WHERE player = ?", (new, old))
            run(
                "INSERT INTO careers SELECT ?, game, figure, total FROM careers WHERE player = ?"
                " ON CONFLICT DO UPDATE SET total = total + excluded.total",
                (new, old),
            )
        else:
            run("DELETE FROM plays WHERE player = ?", (old,))
            run("DELETE FROM matches WHERE id NOT IN (SELECT match FROM plays)")
        run("DELETE FROM careers WHERE player = ?", (old,))
