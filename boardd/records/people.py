"""Renaming, merging and deleting players, and giving them ratings."""

from typing import Literal, Self

from pydantic import ValidationError, model_validator

from boardd.journal.store import Store
from boardd.protocol.commands import GivenRating
from boardd.protocol.direction import refuse_overrides
from boardd.protocol.errors import BoarddError, Refusal
from boardd.protocol.invalid import refusal_for
from boardd.protocol.models import Input, Name, name_key
from boardd.records.copies import copy_players
from boardd.records.reading import Records
from boardd.records.seats import have_met, seat_all_games
from boardd.system.files import why_not

ERASED = (
    "key = NULL, name = NULL, renames = 0, given_rating = NULL, ratings = 0,"
    " revision = revision + 1"
)


class PlayerChange(Input):
    type: Literal["rename", "merge", "delete", "rate"]
    name: Name
    to: Name | None = None
    # With `rate`, None takes the given rating away.
    rating: GivenRating | None = None

    @model_validator(mode="after")
    def _has_its_names(self) -> Self:
        if (self.to is None) != (self.type in ("delete", "rate")):
            raise ValueError("rename and merge take two names, and delete and rate one")
        if self.rating and self.type != "rate":
            raise ValueError("only rate takes a rating")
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
            raise refusal_for(error) from None


def change_player(store: Store, change: PlayerChange) -> None:
    with store.transaction():
        seat_all_games(store)
        if change.type == "rate":
            _rate(store, change.name, change.rating)
        elif not change.to:
            _delete(store, change.name)
        elif change.type == "merge":
            _merge(store, change.name, change.to)
        else:
            _rename(store, Records(store).key_of(change.name), change.to)
    try:
        copy_players(store, store.folder())
    except OSError as error:
        raise BoarddError(
            f"the change is made, but not yet in the second copy: {why_not(error)}"
        ) from None


def add_player(store: Store, name: str) -> str:
    """Return the id of the player with this name, who is made if there is none."""
    run, key = store.database.execute, name_key(name)
    run("INSERT OR IGNORE INTO players (key, name) VALUES (?, ?)", (key, name))
    return str(run("SELECT id FROM players WHERE key = ?", (key,)).fetchone()[0])


def _rate(store: Store, name: str, rating: float | None) -> None:
    """Somebody who has never played becomes a player, as a rating is most needed for them."""
    if rating:
        refuse_overrides(name)
        add_player(store, name)
    store.database.execute(
        "UPDATE players SET given_rating = ?, ratings = ratings + 1, revision = revision + 1"
        " WHERE key = ?",
        (rating, Records(store).key_of(name)),
    )


def _rename(store: Store, key: str, name: str) -> None:
    refuse_overrides(name)
    if name_key(name) != key:
        if Records(store).id_of(name):
            raise Refusal(f"there is a player called {name!r} already; merge makes the two one")
        move_sums(store, key, name_key(name))
    store.database.execute(
        "UPDATE players SET key = ?, name = ?, renames = renames + 1, revision = revision + 1"
        " WHERE key = ?",
        (name_key(name), name, key),
    )


def _merge(store: Store, name: str, into: str) -> None:
    run, records = store.database.execute, Records(store)
    old_key, new_key = records.key_of(name), records.key_of(into)
    ids = {"old": records.id_of(name), "new": records.id_of(into)}
    if old_key == new_key:
        raise Refusal("a player cannot be merged with themselves", "invalid")
    if have_met(store, [ids["old"]], [ids["new"]]):
        raise Refusal(f"{name} and {into} were in one game, so they are two people")
    move_sums(store, old_key, new_key)
    run("UPDATE seats SET player = :new WHERE player = :old", ids)
    run(
        "UPDATE players SET given_rating = coalesce(players.given_rating, old.given_rating),"
        " ratings = max(players.ratings, old.ratings) + (old.given_rating NOT NULL),"
        " merges = max(players.merges, old.merges) + 1, revision = players.revision + 1"
        " FROM players AS old WHERE (old.id, players.id) = (:old, :new)",
        ids,
    )
    run(
        f"UPDATE players SET merged_into = :new, merges = 0, {ERASED}"
        " WHERE :old IN (id, merged_into)",
        ids,
    )


def _delete(store: Store, name: str) -> None:
    key = Records(store).key_of(name)
    store.database.execute(
        f"UPDATE players SET deleted = 1, {ERASED} WHERE ? IN (id, merged_into)",
        (Records(store).id_of(name),),
    )
    drop_career(store, key)


def drop_career(store: Store, key: str) -> None:
    """Take the key from its player first, or a trigger takes each match off the career."""
    run = store.database.execute
    run("DELETE FROM plays WHERE player = ?", (key,))
    run("DELETE FROM careers WHERE player = ?", (key,))
    run("DELETE FROM matches WHERE id NOT IN (SELECT match FROM plays)")


def move_sums(store: Store, old_key: str, new_key: str) -> None:
    run = store.database.execute
    run("UPDATE plays SET player = ? WHERE player = ?", (new_key, old_key))
    run(
        "INSERT INTO careers SELECT ?, game, figure, total FROM careers WHERE player = ?"
        " ON CONFLICT DO UPDATE SET total = total + excluded.total",
        (new_key, old_key),
    )
    run("DELETE FROM careers WHERE player = ?", (old_key,))
