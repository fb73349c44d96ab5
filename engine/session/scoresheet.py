"""One match: who plays it, its moves, and the signals that did not become moves."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from pydantic import ValidationError

from boardd.engine.game import Game
from boardd.engine.match.edits import HitIgnored, Newcomer, SignalJudged
from boardd.engine.match.judgements import IgnoredHit, Judgement, Reading
from boardd.engine.match.match import Match
from boardd.engine.match.move_log import MoveLog
from boardd.engine.match.sides import Side, form_sides, seat_of
from boardd.engine.options import Options
from boardd.engine.session.roster import Attendance, Roster
from boardd.engine.session.starter import with_first_leading, with_first_numbered
from boardd.protocol.commands import (
    MAX_SIDES,
    PAGE_SIZE,
    FetchDarts,
    ListedDart,
    Player,
    Reply,
    Start,
)
from boardd.protocol.errors import Refusal, unknown
from boardd.protocol.events import Event, Started
from boardd.protocol.invalid import refusal_for

Games = Mapping[str, type[Game[Any]]]

# The referee may revise this many of a board's latest signals, which is about three turns.
REVISABLE_SIGNALS = 14


def rules_for(games: Games, start: Start) -> tuple[type[Game[Any]], tuple[Side, ...], Options]:
    if start.game not in games:
        raise Refusal(unknown("game", start.game, games), "invalid", field="game")
    rules, sides = games[start.game], form_sides(start.players)
    most = min(rules.max_sides, MAX_SIDES)
    if not rules.min_sides <= len(sides) <= most:
        allowed = " to ".join(map(str, sorted({rules.min_sides, most})))
        message = f"{rules.title or start.game} is for {allowed} sides, not {len(sides)}"
        raise Refusal(message, "invalid", field="players")
    try:
        options = rules.options_model.model_validate(with_first_numbered(start, sides))
    except ValidationError as error:
        raise refusal_for(error, "options", model=rules.options_model) from None
    if (options.first or 0) >= len(sides):
        message = f"the side that throws first must be from 0 to {len(sides) - 1}"
        raise Refusal(message, "invalid", field="options.first")
    for index, player in enumerate(start.players):
        check_player(rules, start.game, options, player, f"players.{index}")
    return rules, sides, options


def check_player(
    rules: type[Game[Any]], game: str, options: Options, player: Player, field: str
) -> None:
    if player.handicap and not rules.handicap:
        message = f"{rules.title or game} has no handicaps"
        raise Refusal(message, "invalid", field=f"{field}.handicap")
    if player.bot and getattr(options, "input", None) == "entered":
        message = "a bot needs a board; it cannot play an entered game"
        raise Refusal(message, "invalid", field=f"{field}.bot")


class Scoresheet(MoveLog):
    def __init__(self, games: Games, start: Start, game_id: int) -> None:
        start = start.model_copy(update={"players": with_first_leading(start)})
        rules, sides, options = rules_for(games, start)
        self.game_id = game_id
        # Every default is written out, so that a later change of default leaves this game alone.
        self.start = start.model_copy(update={"options": options.model_dump(mode="json")})
        match = Match(rules, options, sides, start.seed or 0)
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
                    leg=dart.leg + 1,
                    opens_hand=self.opens_hand(number),
                    **dart.seat._asdict(),
                )
            )
        return Reply(id=command.id, ok=True, darts=darts, more=since + PAGE_SIZE < total)
