"""Builds a match's record by playing its moves through the rules, a few moves at a time."""

import pickle
from collections import deque
from typing import NamedTuple

from boardd.engine.analysis.review import PlayedMove, Reviewer, report
from boardd.engine.match.moves import ConcedeMove, DartMove, GoOn, JoinMove, Move, SubstituteMove
from boardd.engine.match.sides import absent_sides
from boardd.engine.medley import MEDLEY
from boardd.engine.session.drills import recorded_drill
from boardd.engine.session.roster import Roster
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
from boardd.records.formulas import career_figures, formulas_of
from boardd.records.medley_legs import MedleyLegs
from boardd.records.outline import add_legs, outline, with_result
from boardd.records.placeholders import Placeholders

# A repair that reaches further back than these starts the record again.
CHECKPOINTS_KEPT = 3


class Checkpoint(NamedTuple):
    """Where the builder stood when it had filled a block of the replay."""

    moves: int
    blocks: int
    copies: bytes  # of the match, the reviewer and the legs


class RecordBuilder:
    """Follows a scoresheet on a copy of its match, so that little is left to do when it ends."""

    def __init__(self, sheet: Scoresheet) -> None:
        self.sheet = sheet
        self._is_medley = sheet.start.game == MEDLEY
        self._formulas = {} if self._is_medley else formulas_of(sheet.rules)
        self._moves: list[Move] = []
        self._darts: list[RecordedDart] = []
        self._blocks: list[str] = []
        self._states: list[bytes] = []  # those that are in no block yet
        self._begin()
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
        is_cork = move.leg < 0
        place = match.set, match.leg, 0 if is_cork else match.game.round
        played = PlayedMove.play(match, move)
        self._moves.append(move)
        self._reviewer.see(played)
        if self._is_medley:
            self._legs.see(self.sheet, played, self._reviewer)
        if isinstance(move, JoinMove | SubstituteMove):
            self._number_players()
        if isinstance(move, DartMove):
            dart = next((each for each in played.events if isinstance(each, DartThrown)), None)
            scored = (dart.points, dart.marks) if dart else (0, 0)
            player, counted = self._numbers[move.seat.player], played.counted and not is_cork
            self._darts.append(
                RecordedDart(player, *place, move.segment, *scored, counted, move.x, move.y)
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
        record = outline(self._roster(), sheet.game_id, state)
        if self._is_medley:
            add_legs(record, self._legs.so_far(sheet, self._reviewer))
        else:
            self._add_figures(record)
            record.drill = recorded_drill(sheet)
        record.formulas, record.darts = self._formulas, list(self._darts)
        record.replay = [*self._blocks, pack([*self._states, self._names.in_state(state)])]
        return record

    def _add_figures(self, record: MatchRecord) -> None:
        for player, name in zip(record.players, self._numbers, strict=True):
            if not player.waiting:
                figures = self._reviewer.figures[name]
                player.stats = report(self.sheet.rules, figures)
                own = career_figures(self._formulas, figures, player.stats)
                player.figures = with_result(record, player.side, own)
                player.best_turn = self._reviewer.best_turns[name]

    def _roster(self) -> Roster:
        """To the match, a side that concedes while two others play on has only left."""
        match, roster = self.sheet.match, self.sheet.roster()
        if not (gone := absent_sides(match.sides, match.absent)):
            return roster
        concessions = (move for move in self._moves if isinstance(move, ConcedeMove))
        earlier = (each.side for each in concessions if each.what == "match" and each.side in gone)
        attendance = roster.attendance._replace(conceded=(*earlier, *match.conceded))
        return roster._replace(attendance=attendance)

    def _begin(self) -> None:
        self._match, self._reviewer = self.sheet.at_the_start(), Reviewer(self.sheet)
        self._legs = MedleyLegs()

    def _number_players(self) -> None:
        players = list(self.sheet.roster(self._match).players.values())
        self._names = Placeholders(players)
        self._numbers = {player.name: number for number, player in enumerate(players)}

    def _close_block(self) -> None:
        self._blocks.append(pack(self._states))
        self._states = []
        if not self._match.ranks:
            copies = pickle.dumps((self._match, self._reviewer, self._legs))
            self._checkpoints.append(Checkpoint(len(self._moves), len(self._blocks), copies))

    def _go_back(self, moves_kept: int) -> None:
        while self._checkpoints and self._checkpoints[-1].moves > moves_kept:
            self._checkpoints.pop()
        if self._checkpoints:
            moves, blocks, copies = self._checkpoints[-1]
            self._match, self._reviewer, self._legs = pickle.loads(copies)
        else:
            moves = blocks = 0
            self._begin()
        del self._moves[moves:], self._blocks[blocks:], self._darts[self._match.darts :]
        self._states = []
        self._number_players()
