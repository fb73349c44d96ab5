"""Builds a match's record by playing its moves through the rules, a few moves at a time."""

import pickle
from collections import deque
from copy import deepcopy
from typing import NamedTuple

from boardd.engine.analysis.review import PlayedMove, Reviewer, report
from boardd.engine.match.moves import DartMove, GoOn, JoinMove, Move, SubstituteMove
from boardd.engine.session.scoresheet import Scoresheet
from boardd.engine.session.state import state_of
from boardd.protocol.events import DartThrown
from boardd.protocol.record import (
    STATES_A_BLOCK,
    MatchRecord,
    RecordedDart,
    RecordedPlayer,
    RecordedSide,
    pack,
)
from boardd.records.formulas import formulas_of, own_figures
from boardd.records.outline import outline, with_result
from boardd.records.placeholders import Placeholders

# A repair that reaches further back than these starts the record again.
CHECKPOINTS_KEPT = 3


class Checkpoint(NamedTuple):
    """Where the builder stood when it had filled a block of the replay."""

    moves: int
    blocks: int
    match: bytes
    reviewer: Reviewer


class RecordBuilder:
    """Follows a scoresheet on a copy of its match, so that little is left to do when it ends."""

    def __init__(self, sheet: Scoresheet) -> None:
        self.sheet = sheet
        self._formulas = formulas_of(type(sheet.match.leg_game))
        self._moves: list[Move] = []
        self._darts: list[RecordedDart] = []
        self._blocks: list[str] = []
        self._states: list[bytes] = []  # those that are in no block yet
        self._match, self._reviewer = sheet.at_the_start(), Reviewer(sheet)
        self._checkpoints: deque[Checkpoint] = deque(maxlen=CHECKPOINTS_KEPT)
        self._number_players()
        # Otherwise pydantic would build these at their first use, which is a winning dart.
        for model in (MatchRecord, RecordedPlayer, RecordedSide):
            model.model_rebuild()

    def moves_behind(self) -> int:
        """Forget whatever an undo or a repair has changed, and count the moves left to play."""
        moves = self.sheet.moves
        if moves[: len(self._moves)] != self._moves:
            pairs = enumerate(zip(moves, self._moves, strict=False))
            self._go_back(next((n for n, (new, old) in pairs if new is not old), len(moves)))
        return len(moves) - len(self._moves)

    def play_next(self) -> None:
        """Play one of the moves that `moves_behind` has just counted."""
        match, move = self._match, self.sheet.moves[len(self._moves)]
        place = match.set, match.leg, match.game.round
        played = PlayedMove.play(match, move)
        self._moves.append(move)
        self._reviewer.see(played)
        if isinstance(move, JoinMove | SubstituteMove):
            self._number_players()
        if isinstance(move, DartMove):
            dart = next((each for each in played.events if isinstance(each, DartThrown)), None)
            scored = (dart.points, dart.marks) if dart else (0, 0)
            player = self._numbers[move.seat.player]
            self._darts.append(
                RecordedDart(player, *place, move.segment, *scored, played.counted, move.x, move.y)
            )
        if played.counted and not isinstance(move, GoOn):
            step = STATES_A_BLOCK * len(self._blocks) + len(self._states)
            state = state_of(self.sheet, step, match).model_dump(mode="json")
            self._states.append(self._names.in_state(state))
            if len(self._states) == STATES_A_BLOCK:
                self._close_block()

    def record(self) -> MatchRecord:
        for _ in range(self.moves_behind()):
            self.play_next()
        sheet = self.sheet
        steps = STATES_A_BLOCK * len(self._blocks) + len(self._states)
        state = state_of(sheet, steps).model_dump(mode="json")
        record, figures = outline(sheet.roster(), sheet.game_id, state), self._reviewer.figures
        for player, name in zip(record.players, self._numbers, strict=True):
            if not player.waiting:
                player.stats = report(type(sheet.match.leg_game), figures[name])
                own = {**figures[name], **own_figures(self._formulas, player.stats)}
                player.figures = with_result(record, player.side, own)
                player.best_turn = self._reviewer.best_turns[name]
        record.formulas, record.darts = self._formulas, list(self._darts)
        record.replay = [*self._blocks, pack([*self._states, self._names.in_state(state)])]
        return record

    def _number_players(self) -> None:
        players = list(self.sheet.roster(self._match).players.values())
        self._names = Placeholders(players)
        self._numbers = {player.name: number for number, player in enumerate(players)}

    def _close_block(self) -> None:
        self._blocks.append(pack(self._states))
        self._states = []
        if not self._match.ranks:
            match, reviewer = pickle.dumps(self._match), deepcopy(self._reviewer)
            self._checkpoints.append(
                Checkpoint(len(self._moves), len(self._blocks), match, reviewer)
            )

    def _go_back(self, moves_kept: int) -> None:
        while self._checkpoints and self._checkpoints[-1].moves > moves_kept:
            self._checkpoints.pop()
        if self._checkpoints:
            moves, blocks, match, reviewer = self._checkpoints[-1]
            self._match, self._reviewer = pickle.loads(match), deepcopy(reviewer)
        else:
            moves = blocks = 0
            self._match, self._reviewer = self.sheet.at_the_start(), Reviewer(self.sheet)
        del self._moves[moves:], self._blocks[blocks:], self._darts[self._match.darts :]
        self._states = []
        self._number_players()
