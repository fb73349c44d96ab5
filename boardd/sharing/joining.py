"""Joins two daemons' lists of players into the one that both will end with. This is pure.

Ids that either list has merged are one person, for good. Each person then takes the best of their
ids' rows: the one that most merges led into, a deleted one, and the one most often renamed. So a
deletion beats a rename, but deleting a duplicate spares the player whom it was merged into.
"""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from itertools import count

from boardd.protocol.models import LONGEST_NAME, name_key
from boardd.sharing.messages import PlayerRow

# Says whether one of the first ids has been in a game with one of the second.
HaveMet = Callable[[set[str], set[str]], bool]


@dataclass(eq=False)
class _Person:
    ids: set[str]
    rows: list[PlayerRow] = field(default_factory=list)  # those that are not merged


def join(rows: Iterable[PlayerRow], have_met: HaveMet) -> list[PlayerRow]:
    """Return a row for each id. People with one name become one, unless they have met."""
    rows = list(rows)
    deleted = {row.id for row in rows if row.deleted or not (row.name or row.merged_into)}
    named: dict[str, _Person] = {}
    people = _people(rows)
    for person in people:
        person.rows = [_best(person, deleted)]
    people.sort(key=lambda person: _rank(person.rows[0]), reverse=True)
    taken = {name_key(row.name) for row in rows if row.name}
    for person in people:
        while name := (row := person.rows[0]).name:
            if (namesake := named.setdefault(name_key(name), person)) is person:
                break
            if not have_met(person.ids, namesake.ids):
                namesake.ids |= person.ids
                namesake.rows.append(row)
                namesake.rows, person.ids = [_best(namesake, deleted)], set()
                break
            person.rows = [_told_apart(row, name, taken | named.keys())]
    return sorted(
        best if each == best.id else PlayerRow(each, best.id, each in deleted)
        for person in people
        for best in person.rows
        for each in person.ids
    )


def _people(rows: list[PlayerRow]) -> list[_Person]:
    of: dict[str, _Person] = {}
    for row in rows:
        one, other = (
            of.setdefault(each, _Person({each})) for each in (row.id, row.merged_into or row.id)
        )
        if not row.merged_into:
            one.rows.append(row)
        elif one is not other:
            small, large = sorted((one, other), key=lambda person: len(person.ids))
            large.ids |= small.ids
            large.rows += small.rows
            of |= dict.fromkeys(small.ids, large)
    return list(dict.fromkeys(of.values()))


def _best(person: _Person, deleted: set[str]) -> PlayerRow:
    # A repair of the journal can leave two ids that are each merged into the other.
    rows = person.rows or [PlayerRow(min(person.ids), deleted=True)]
    erased = [
        PlayerRow(row.id, deleted=True, merges=row.merges) if row.id in deleted else row
        for row in rows
    ]
    if (best := max(erased, key=_rank)).deleted:
        return best
    rated = max(erased, key=lambda row: (row.ratings, row.given_rating or 0))
    return best._replace(given_rating=rated.given_rating, ratings=rated.ratings)


def _rank(row: PlayerRow) -> tuple[int, bool, int, str, str]:
    return row.merges, row.deleted, row.renames, row.id, row.name or ""


def _told_apart(row: PlayerRow, name: str, taken: Container[str]) -> PlayerRow:
    suffixes = (f" ({number})" for number in count(2))
    names = (name[: LONGEST_NAME - len(suffix)].rstrip() + suffix for suffix in suffixes)
    free = next(each for each in names if name_key(each) not in taken)
    return row._replace(name=free, renames=row.renames + 1)
