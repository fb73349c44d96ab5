"""The part of a record that a game's start and its last state give."""

from collections.abc import Mapping

from boardd.engine.analysis.rated_games import why_unrated
from boardd.engine.match.sides import form_sides
from boardd.protocol.commands import Start
from boardd.protocol.models import Json
from boardd.protocol.record import MatchRecord, RecordedPlayer, RecordedSide
from boardd.records.placeholders import Placeholders


def outline(start: Start, game_id: int, state: Json | None) -> MatchRecord:
    """Return a record without darts or figures. Filing gives it its id, board and time."""
    names, sides = Placeholders(start.players), form_sides(start.players)
    side_of = {player: index for index, side in enumerate(sides) for player in side.players}
    is_finished = bool(state and state["phase"] == "finished")
    standings = state["sides"] if state else [{}] * len(sides)
    return MatchRecord(
        id="",
        revision=0,
        board="",
        started=0,
        game_id=game_id,
        game=start.game,
        options=start.options,
        seed=start.seed,
        recorded=start.recorded,
        finished=is_finished,
        winner=state.get("winner") if state else None,
        sides=[
            RecordedSide(
                name=names.in_text(side.name),
                score=standing.get("score"),
                handicap=side.handicap,
                rated=start.recorded
                and not why_unrated(start.game, start.options, len(sides), side.handicap),
                rank=standing["rank"] if is_finished else None,
                legs=standing.get("legs", 0),
                sets=standing.get("sets", 0),
            )
            for side, standing in zip(sides, standings, strict=True)
        ],
        players=[
            RecordedPlayer(
                name=names.in_text(each.name),
                side=side_of[each.name],
                bot=each.bot,
                guest=each.guest,
            )
            for each in start.players
        ],
        formulas={},
        darts=[],
        replay=[],
    )


def is_contest(record: MatchRecord) -> bool:
    """Return whether a win counts, which it does not when playing alone or with a bot."""
    return len(record.sides) > 1 and not any(player.bot for player in record.players)


def with_result(record: MatchRecord, side: int, figures: Mapping[str, float]) -> dict[str, float]:
    """Add the counts of games and wins to a player's figures, and drop the zeros."""
    contest = is_contest(record)
    counts = {"games": 1, "contests": int(contest), "wins": int(contest and record.winner == side)}
    return {figure: total for figure, total in {**figures, **counts}.items() if total}
