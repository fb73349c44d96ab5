"""Builds what displays show of a competition."""

from dataclasses import asdict
from heapq import nlargest

from boardd.engine.competition.calling import queue
from boardd.engine.competition.competition import Competition
from boardd.engine.competition.fixture import Fixture
from boardd.engine.competition.plan import Source
from boardd.engine.competition.prompt import prompt_for
from boardd.protocol.competition import (
    CompetitionState,
    Phase,
    ShownEntrant,
    ShownMatch,
    ShownRound,
    ShownSide,
    Table,
    TableRow,
)
from boardd.protocol.invalid import ordinal

MOST_GROUP_MATCHES = 128
MOST_NEXT = 8
MOST_RECENT = 16
MOST_HELD = 32


def state_of(competition: Competition) -> CompetitionState:
    created, bracket, plan = competition.created, competition.bracket, competition.plan
    fixtures = [each for each in bracket.fixtures.values() if each.status != "unneeded"]
    on_now = sorted(bracket.on_boards.values(), key=lambda fixture: fixture.call or 0)
    coming = _coming(competition)
    recent = nlargest(MOST_RECENT, (f for f in fixtures if f.decided_at), lambda f: f.decided_at)
    disputed = [each for each in fixtures if each.dispute]
    postponed = [each for each in fixtures if each.status == "postponed"]
    shown = list(bracket.fixtures.values())
    groups = [index for index, each in enumerate(plan.contests) if each.kind == "group"]
    if sum(len(plan.contests[index].matches) for index in groups) > MOST_GROUP_MATCHES:
        kept = {f.number for f in (*on_now, *coming, *recent, *(disputed + postponed)[:MOST_HELD])}
        shown = [f for f in shown if f.contest >= len(groups) or f.tie_break or f.number in kept]
    phase, places = _phase(competition, bool(on_now or coming)), _places(competition)
    tables = [_table(competition, index) for index in groups]
    if competition.is_ended and created.setup.format == "round-robin":
        places = {row.entrant: row.place for row in tables[0].rows}
    winner = _winner(competition, places)
    return CompetitionState(
        id=created.id,
        organizer=created.organizer,
        seq=competition.seq,
        name=created.setup.name,
        format=created.setup.format,
        game=created.setup.game,
        options=created.setup.options,
        boards=competition.boards,
        phase=phase,
        ended_early=competition.is_ended,
        prompt=prompt_for(competition, phase, winner, coming),
        week=competition.week,
        weeks=competition.weeks,
        entrants=[
            ShownEntrant(
                name=entrant.name,
                players=[player.name for player in entrant.players],
                rating=entrant.rating,
                withdrawn=index in bracket.withdrawn,
                place=places.get(index),
            )
            for index, entrant in enumerate(created.entrants)
        ],
        winner=winner,
        rounds=[ShownRound(**each._asdict()) for each in plan.rounds],
        tables=tables,
        matches=[_shown(competition, fixture) for fixture in shown],
        match_count=len(fixtures),
        finished_count=sum(fixture.status == "finished" for fixture in fixtures),
        on_now=[fixture.number for fixture in on_now],
        next=[fixture.number for fixture in coming],
        recent=[fixture.number for fixture in recent],
    )


def all_matches(competition: Competition) -> list[ShownMatch]:
    return [_shown(competition, fixture) for fixture in competition.bracket.fixtures.values()]


def _coming(competition: Competition) -> list[Fixture]:
    """Return first the matches that free boards would get now, and then those next in the queue."""
    busy = {entrant for each in competition.bracket.on_boards.values() for entrant in each.entrants}
    first: list[Fixture] = []
    later: list[Fixture] = []
    for fixture in queue(competition):
        if busy.isdisjoint(fixture.entrants):
            first.append(fixture)
            busy.update(fixture.entrants)
        else:
            later.append(fixture)
        if len(first) == MOST_NEXT:
            break
    return (first + later)[:MOST_NEXT]


def _phase(competition: Competition, has_play: bool) -> Phase:
    if competition.is_finished:
        return "finished"
    if not has_play and competition.week != competition.weeks:
        return "between_weeks"
    return "paused" if competition.is_paused else "playing"


def _winner(competition: Competition, places: dict[int, int]) -> int | None:
    """Nobody has won if first place is shared, or went to somebody who had already withdrawn."""
    firsts = [entrant for entrant, place in places.items() if place == 1]
    has_won = len(firsts) == 1 and firsts[0] not in competition.bracket.standings[-1].absent
    return firsts[0] if has_won else None


def _places(competition: Competition) -> dict[int, int]:
    final_places, places = competition.plan.final_places(), {}
    for index, standing in enumerate(competition.bracket.standings):
        position = 0
        for level in standing.order if standing.is_decided else ():
            if place := final_places.get(Source(index, position)):
                places.update(dict.fromkeys(level, place))
            position += len(level)
    return places


def _table(competition: Competition, index: int) -> Table:
    bracket, contest = competition.bracket, competition.plan.contests[index]
    standing, tallies = bracket.standings[index], bracket.group_results(index).tallies
    rows: list[TableRow] = []
    for level in standing.order or bracket.order_so_far(index, bracket.withdrawn):
        place = len(rows) + 1
        for entrant in level:
            tally = tallies[entrant]
            played = tally.won + tally.drawn + tally.lost
            rows.append(TableRow(entrant=entrant, place=place, played=played, **asdict(tally)))
    advance = contest.advance if competition.plan.followers[index] else 0
    return Table(label=contest.label, advance=advance, final=standing.is_decided, rows=rows)


def _shown(competition: Competition, fixture: Fixture) -> ShownMatch:
    contest = competition.plan.contests[fixture.contest]
    seated = competition.bracket.standings[fixture.contest].entrants
    if contest.kind == "group" or fixture.tie_break:
        sides = [ShownSide(entrant=entrant) for entrant in fixture.entrants]
    else:
        seats = map(seated.index, fixture.entrants) if fixture.entrants else range(len(seated))
        sides = [_side(competition, seated[seat], contest.sources[seat]) for seat in seats]
    winner = None
    if score := fixture.score:
        for index, side in enumerate(sides):
            side.rank, side.legs = score.ranks[index], score.legs[index] if score.legs else None
        winner = None if score.winning_side is None else fixture.entrants[score.winning_side]
    is_early = fixture.status == "ready" and not competition.is_in_open_week(fixture)
    return ShownMatch(
        number=fixture.number,
        round=fixture.round,
        label=fixture.label,
        status="waiting" if is_early else fixture.status,
        sides=sides,
        group=fixture.contest if contest.kind == "group" else None,
        tie_break=bool(fixture.tie_break),
        board=fixture.board,
        call=fixture.call,
        winner=winner,
        decided_by=fixture.decided_by,
        dispute=fixture.dispute,
    )


def _side(competition: Competition, entrant: int | None, source: Source) -> ShownSide:
    if source.contest is None:
        return ShownSide(entrant=entrant)
    contest, place = competition.plan.contests[source.contest], ordinal(source.position + 1)
    if contest.kind == "group":
        name = contest.label if contest.label.startswith("Group") else "the table"
        return ShownSide(entrant=entrant, source=f"{place} in {name}")
    number = contest.matches[0].number
    who = f"{place} in" if contest.kind == "heat" else ("Winner of", "Loser of")[source.position]
    return ShownSide(entrant=entrant, source=f"{who} match {number}", from_match=number)
