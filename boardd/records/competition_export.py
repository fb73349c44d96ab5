"""Writes a competition's matches, tables or places as CSV."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO

from boardd.protocol.competition import CompetitionState, ShownMatch
from boardd.records.export import as_text

MATCH_COLUMNS = "match label week status board decided_by side entrant opponents legs rank outcome"
TABLE_COLUMNS = "table place entrant played won drawn lost legs_won legs_lost withdrawn"
PLACE_COLUMNS = "place entrant seed rating player partner withdrawn"

Row = Sequence[object]


def matches_csv(state: CompetitionState, matches: Iterable[ShownMatch]) -> str:
    """Each side of a match has a row, so that heats fit the same columns."""
    return _csv(MATCH_COLUMNS, (row for match in matches for row in _sides(state, match)))


def tables_csv(state: CompetitionState) -> str:
    rows = []
    for table in state.tables:
        for row in table.rows:
            entrant = state.entrants[row.entrant]
            figures = row.played, row.won, row.drawn, row.lost, row.legs_won, row.legs_lost
            rows.append((table.label, row.place, entrant.name, *figures, entrant.withdrawn))
    return _csv(TABLE_COLUMNS, rows)


def places_csv(state: CompetitionState) -> str:
    """Those who are still in come first, with no place."""
    rows = []
    for seed, each in sorted(enumerate(state.entrants, 1), key=lambda pair: pair[1].place or 0):
        player, partner = [*each.players, None, None][:2]
        rows.append((each.place, each.name, seed, each.rating, player, partner, each.withdrawn))
    return _csv(PLACE_COLUMNS, rows)


def _sides(state: CompetitionState, match: ShownMatch) -> Iterator[Row]:
    names = [state.name_of(side) for side in match.sides]
    week = state.rounds[match.round].week
    about = match.number, match.label, week, match.status, match.board, match.decided_by
    for index, side in enumerate(match.sides):
        opponents = ", ".join(names[:index] + names[index + 1 :])
        best = "drawn" if match.winner is None else "won"
        outcome = side.rank and (best if side.rank == 1 else "lost")
        yield *about, index + 1, names[index], opponents, side.legs, side.rank, outcome


def _csv(columns: str, rows: Iterable[Row]) -> str:
    file = StringIO()
    writer = csv.writer(file)
    writer.writerow(columns.split())
    writer.writerows([as_text(c) if isinstance(c, str) else c for c in row] for row in rows)
    return file.getvalue()
