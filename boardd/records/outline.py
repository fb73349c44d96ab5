"""The part of a record that a game's roster and its last state give."""

from collections.abc import Iterable, Mapping
from itertools import chain, repeat

from boardd.engine.analysis.rated_games import why_unrated
from boardd.engine.medley import MEDLEY
from boardd.engine.session.roster import Roster
from boardd.protocol.models import Json
from boardd.protocol.record import MatchRecord, RecordedLeg, RecordedPlayer, RecordedSide
from boardd.records.placeholders import Placeholders


def outline(roster: Roster, game_id: int, state: Json | None) -> MatchRecord:
    """Return a record without darts or figures. Filing gives it its id, board and time."""
    start, players, sides = roster.start, roster.players, roster.sides
    names, side_of = Placeholders(list(players.values())), roster.side_of
    joined = [number for number in players if number >= len(start.players)]
    attendance, numbers = roster.attendance, list(players)
    replaced = {attendance.joined[at]: numbers.index(old) for at, old in attendance.replaced}
    is_finished = bool(state and state["phase"] == "finished")
    # A side that waits for the next leg is not in the state.
    standings: Iterable[Json] = chain(state["sides"] if state else (), repeat({}))
    record = MatchRecord(
        id="",
        revision=0,
        board="",
        started=0,
        game_id=game_id,
        game=start.game,
        options=start.options,
        recorded=start.recorded,
        finished=is_finished,
        winner=state.get("winner") if state else None,
        sides=[
            RecordedSide(
                name=names.in_text(side.name),
                score=standing.get("score"),
                handicap=side.handicap,
                rank=standing.get("rank") if is_finished else None,
                legs=standing.get("legs", 0),
                sets=standing.get("sets", 0),
                conceded=index in attendance.conceded,
            )
            for index, (side, standing) in enumerate(zip(sides, standings, strict=False))
        ],
        players=[
            RecordedPlayer(
                name=names.in_text(each.name),
                side=side_of[each.name],
                bot=each.bot,
                guest=each.guest,
                joined=number in joined,
                left=number in attendance.left,
                waiting=number in attendance.waiting,
                replaced=replaced.get(number),
                seat=number if number in joined else None,
            )
            for number, each in players.items()
        ],
        formulas={},
        darts=[],
        replay=[],
    )
    for index, recorded in enumerate(record.sides):
        recorded.rated = start.recorded and not why_side_unrated(record, index)
    return record


def add_legs(record: MatchRecord, legs: list[RecordedLeg]) -> None:
    """A medley's figures are its legs'. The match itself counts only for its result."""
    record.legs = legs
    for index, side in enumerate(record.sides):
        side.rated = any(leg.sides[index].rated for leg in legs if index < len(leg.sides))
    for player in record.players:
        if not player.waiting:
            player.figures = with_result(record, player.side, {})


def why_side_unrated(record: MatchRecord, side: int) -> str | None:
    """A rating takes only whole matches, in which at least one opponent stayed to the end."""
    if record.game == MEDLEY:
        return None if record.sides[side].rated else "no leg is rated"
    # A side that ends the match by conceding has not left it.
    if any(record.sides[player.side].conceded and not player.left for player in record.players):
        return "conceded"
    from_the_start = {player.side for player in record.players if not player.joined}
    stayed = {player.side for player in record.players if not (player.left or player.waiting)}
    is_cut_short = len(stayed) == 1 < len(from_the_start)
    if is_cut_short or any(p.joined or p.left for p in record.players if p.side == side):
        return "part of a match"
    handicap = record.sides[side].handicap
    return why_unrated(record.game, record.options, len(from_the_start), handicap)


def is_contest(record: MatchRecord) -> bool:
    """Return whether a win counts, which it does not when playing alone or with a bot."""
    players = [player for player in record.players if not player.waiting]
    return len({player.side for player in players}) > 1 and not any(each.bot for each in players)


def with_result(record: MatchRecord, side: int, figures: Mapping[str, float]) -> dict[str, float]:
    """Add the counts of games and wins to a player's figures, and drop the zeros."""
    contest = is_contest(record)
    counts = {"games": 1, "contests": int(contest), "wins": int(contest and record.winner == side)}
    return {figure: total for figure, total in {**figures, **counts}.items() if total}
