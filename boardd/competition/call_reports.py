"""Reads from a board's journal how its called matches stand, for their organizer."""

from collections.abc import Mapping
from contextlib import suppress

from boardd.board.board import Board
from boardd.competition import progress
from boardd.competition.called_games import CalledGame, result_of
from boardd.journal.recovery import RulesChanged
from boardd.journal.store import Store
from boardd.protocol.competition import Result
from boardd.protocol.competition_calls import CallReport, Calls

# A board is called again only once its last report has come through, so older ones are known.
LATEST_REPORTED = 4


class CallReporter:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._results: dict[int, tuple[int, Result]] = {}  # by game

    def forget_result(self) -> None:
        """The game on the board has changed, so its result must be read again."""
        self._results.pop(self._board.session.game_id or 0, None)

    async def reports_on(self, games: Mapping[str, CalledGame], calls: Calls) -> list[CallReport]:
        """`games` are the competition's games on this board, by the token of their call."""
        in_hand = self._board.session.game_id
        tokens = {*list(games)[-LATEST_REPORTED:], *(call.token for call in calls.calls)}
        reports = []
        for token, game in games.items():
            if token in tokens or (in_hand and game.game_id == in_hand):
                # An old game that today's rules cannot play must not hold up later ones.
                with suppress(RulesChanged):
                    reports.append(await self._report_on(token, game))
        return reports

    async def _report_on(self, token: str, game: CalledGame) -> CallReport:
        board, game_id = self._board, game.game_id
        if not game_id:
            return CallReport(token=token, is_given_back=True)
        if not game.is_finished:
            revision = await board.journal.call(Store.last_state_seq, board.name, game_id)
            so_far = await board.journal.call(progress.pack, board.name, game_id)
            return CallReport(token=token, revision=revision, progress=so_far)
        if game_id not in self._results:
            self._results[game_id] = await board.journal.call(result_of, board.name, game_id)
        revision, result = self._results[game_id]
        return CallReport(token=token, revision=revision, result=result)
