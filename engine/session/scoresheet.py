"""One match: who plays it, its moves, and the signals that did not become moves."""

from functools import partial
from typing import Any

from boardd.engine.game import Game
from boardd.engine.match.cork import leg_of
from boardd.engine.match.edits import HitIgnored, Newcomer, SignalJudged
from boardd.engine.match.judgements import IgnoredHit, Judgement, Reading
from boardd.engine.match.match import Match
from boardd.engine.match.medley_match import MedleyMatch
from boardd.engine.match.move_log import MoveLog
from boardd.engine.match.sides import seat_of
from boardd.engine.session.roster import Attendance, Roster
from boardd.engine.session.set_up import Games, new_match, rules_for
from boardd.engine.session.starter import with_first_leading
from boardd.protocol.commands import PAGE_SIZE, FetchDarts, Player, Start
from boardd.protocol.events import Event, Started
from boardd.protocol.models import Json
from boardd.protocol.replies import ListedDart, Reply

# The referee may revise this many of a board's latest signals, which is about three turns.
REVISABLE_SIGNALS = 14


class Scoresheet(MoveLog):
    def __init__(self, games: Games, start: Start, game_id: int) -> None:
        start = start.model_copy(update={"players": with_first_leading(start)})
        rules, sides, options = rules_for(games, start)
        self.game_id, self.rules, self.options = game_id, rules, options
        # Every default is written out, so that a later change of default leaves this game alone.
        self.start = start.model_copy(update={"options": options.model_dump(mode="json")})
        match = new_match(games, rules, sides, options, start.seed or 0)
        self.opening: list[Event] = [
            Started(
                game=start.game,
                sides=[list(side.players) for side in sides],
                options=self.start.options,
            ),
            *match.take_events(),
        ]
        self.newcomers: tuple[Player, ...] = ()
        self._bots_and_boards: dict[tuple[int, ...], tuple[dict[str, float], dict[str, str]]] = {}
        self.ignored: dict[int, IgnoredHit] = {}  # by the `seq` of the event
        self.revisable: dict[str, list[Judgement]] = {}  # by board
        super().__init__(match)

    @property
    def bots(self) -> dict[str, float]:
        return self.bots_and_boards(self.match)[0]

    @property
    def boards(self) -> dict[str, str]:
        return self.bots_and_boards(self.match)[1]

    def bots_and_boards(self, match: Match) -> tuple[dict[str, float], dict[str, str]]:
        """Return each bot's rating, and the board of each player who was given one."""
        if not (found := self._bots_and_boards.get(match.joined)):
            players = self.roster(match).players.values()
            found = self._bots_and_boards[match.joined] = (
                {player.name: float(player.bot) for player in players if player.bot},
                {player.name: player.board for player in players if player.board},
            )
        return found

    def game_and_options(self, match: Match, game: Game[Any] | None = None) -> tuple[str, Json]:
        """Return the name and the options of one of a match's games, by default the leg's."""
        if isinstance(match, MedleyMatch):
            return match.game_and_options(game or match.game)
        return self.start.game, self.start.options

    def roster(self, match: Match | None = None) -> Roster:
        """Return who plays now, or who played at an earlier moment if `match` is one."""
        match = match or self.match
        number_of = partial(self.number_of, match=match)
        gone = [name for _, name in match.replaced if not seat_of(match.game.sides, name)]
        attendance = Attendance(
            match.joined,
            tuple(map(number_of, dict.fromkeys((*match.absent, *gone)))),
            tuple(map(number_of, match.waiting)),
            tuple((index, number_of(name)) for index, name in match.replaced),
            match.conceded,
        )
        return Roster(self.start, self.newcomers, attendance)

    def number_of(self, name: str, match: Match | None = None) -> int:
        """Return the index in the roster's `everybody` of a player in the match."""
        numbers = *range(len(self.start.players)), *(match or self.match).joined
        return next(number for number in numbers if self.player(number).name == name)

    def player(self, number: int) -> Player:
        return (*self.start.players, *self.newcomers)[number]

    def note_newcomer(self, player: Player) -> None:
        self.newcomers += (player,)
        self.edits.append(Newcomer(player))

    def note_ignored(self, edit: HitIgnored) -> None:
        self.ignored[edit.seq] = edit.hit
        self.edits.append(edit)

    def note_judged(self, edit: SignalJudged) -> None:
        judgements = self.revisable.setdefault(edit.board, [])
        for index, reading in enumerate(edit.revised, -len(edit.revised)):
            judgements[index] = judgements[index]._replace(reading=reading)
        judgements.append(edit.judgement)
        del judgements[:-REVISABLE_SIGNALS]
        if edit.revised or edit.judgement.reading is not Reading.IGNORED:
            # Other boards' signals now come before these moves, so they can no longer be revised.
            self.revisable = {edit.board: judgements}
        self.edits.append(edit)

    def confirm_judgements(self) -> None:
        """Make the referee's judgements so far final, so that none can be revised."""
        if self.revisable:
            self.revisable = {}
            self.edits.append("confirm")

    def last_thrown_before(self, origin: int) -> int | None:
        """Return the number of the last dart that a person was seen to throw before an event."""
        for number in range(self.match.darts, 0, -1):
            dart = self.dart(number)
            if dart.origin < origin and not dart.assumed and dart.seat.player not in self.bots:
                return number
        return None

    def list_darts(self, command: FetchDarts) -> Reply:
        total = len(self.dart_indexes)
        since = max(0, total - PAGE_SIZE) if command.since is None else command.since
        darts = []
        for number in range(since + 1, min(since + PAGE_SIZE, total) + 1):
            dart = self.dart(number)
            counted = self.counted[self.index_of_dart(number)]
            darts.append(
                ListedDart(
                    n=number,
                    segment=dart.segment,
                    counted=counted,
                    leg=leg_of(dart.leg) + 1,
                    cork=dart.leg < 0,
                    opens_hand=self.opens_hand(number),
                    **dart.seat._asdict(),
                )
            )
        return Reply(id=command.id, ok=True, darts=darts, more=since + PAGE_SIZE < total)
