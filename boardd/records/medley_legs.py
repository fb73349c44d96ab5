"""Follows a medley move by move, and records each of its legs under that leg's own game."""

from boardd.engine.analysis.rated_games import why_unrated
from boardd.engine.analysis.review import PlayedMove, Reviewer, report
from boardd.engine.match.match import Match
from boardd.engine.match.moves import LineUpMove
from boardd.engine.match.sides import seat_of
from boardd.engine.session.scoresheet import Scoresheet
from boardd.protocol.events import Conceded, Joined, Left, LegEnded, Substituted
from boardd.protocol.record import PlayerInLeg, RecordedLeg, SideInLeg
from boardd.records.formulas import MEDLEY_LEGS, career_figures, formulas_of

PART_OF_A_LEG = "part of a leg"


class MedleyLegs:
    def __init__(self) -> None:
        self._ended: list[RecordedLeg] = []
        # These sides have not played the whole of this leg with the players who began it.
        self._changed: set[int] = set()

    def see(self, sheet: Scoresheet, played: PlayedMove, reviewer: Reviewer) -> None:
        """Call this after the reviewer has seen the move. It is cleared as each leg ends."""
        for event in played.events:
            if isinstance(event, Joined | Left | Substituted | Conceded) and reviewer.has_figures:
                self._changed.add(event.side)
            elif isinstance(event, LegEnded):
                if isinstance(played.move, LineUpMove):
                    self._changed.update(range(len(played.match.sides)))
                self._ended.append(self._record(sheet, played.match, reviewer, event))
                self._changed.clear()
                reviewer.clear()

    def so_far(self, sheet: Scoresheet, reviewer: Reviewer) -> list[RecordedLeg]:
        in_play = [self._record(sheet, sheet.match, reviewer, None)] if reviewer.has_figures else []
        return [*self._ended, *in_play]

    def _record(
        self, sheet: Scoresheet, match: Match, reviewer: Reviewer, end: LegEnded | None
    ) -> RecordedLeg:
        game, (name, options) = match.leg_game, sheet.game_and_options(match)
        sides = []
        for index, side in enumerate(game.sides):
            why = why_unrated(name, options, len(game.sides_present), side.handicap)
            if not end or index in self._changed or index in game.absent_sides:
                why = PART_OF_A_LEG
            rated, score = sheet.start.recorded and not why, game.score(index)
            sides.append(SideInLeg(score=score, handicap=side.handicap, rated=rated, unrated=why))
        players, formulas = [], formulas_of(type(game))
        for number, player in enumerate(sheet.roster(match).players.values()):
            figures, best_turn = reviewer.figures[player.name], reviewer.best_turns[player.name]
            if figures or (seat_of(game.sides, player.name) and player.name not in match.absent):
                stats = report(type(game), figures)
                kept = career_figures(formulas, figures, stats) | {MEDLEY_LEGS: 1}
                players.append(
                    PlayerInLeg(player=number, stats=stats, figures=kept, best_turn=best_turn)
                )
        return RecordedLeg(
            leg=match.leg,
            game=name,
            options=options,
            winner=end.winner if end else None,
            sides=sides,
            players=players,
            formulas=formulas,
        )
