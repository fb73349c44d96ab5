"""One match, as a fold over its entries."""

from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any, Literal

from pydantic import ValidationError

from boardd.engine.actions import read_action
from boardd.engine.game import Game
from boardd.engine.match import play, repairs
from boardd.engine.match.match import Match
from boardd.engine.match.move_log import MoveLog
from boardd.engine.match.moves import Move
from boardd.engine.match.sides import Side, form_sides
from boardd.engine.options import Options
from boardd.engine.session.entries import Button, ByBot, Entry, Ignore, TakeBack
from boardd.protocol import commands
from boardd.protocol.commands import PAGE_SIZE, ListedDart, Reply, Start
from boardd.protocol.errors import Refusal, unknown
from boardd.protocol.events import Event, Ignored, Revised, Started
from boardd.protocol.models import explain
from boardd.protocol.segments import Segment

Games = Mapping[str, type[Game[Any]]]
Revision = Literal["undo", "redo", "correct", "insert", "remove", "count", "split_turn"]


def rules_for(games: Games, start: Start) -> tuple[type[Game[Any]], tuple[Side, ...], Options]:
    if start.game not in games:
        raise Refusal(unknown("game", start.game, games), "invalid")
    rules, sides = games[start.game], form_sides(start.players)
    if not rules.min_sides <= len(sides) <= rules.max_sides:
        allowed = " to ".join(map(str, sorted({rules.min_sides, rules.max_sides})))
        raise Refusal(f"players: {start.game} is for {allowed} sides, not {len(sides)}", "invalid")
    try:
        options = rules.options_model.model_validate(start.options)
    except ValidationError as error:
        raise Refusal(explain(error, "options"), "invalid") from None
    if any(side.handicap for side in sides) and not rules.handicap:
        raise Refusal(f"players: {start.game} has no handicaps", "invalid")
    if any(player.bot for player in start.players) and getattr(options, "input", None) == "entered":
        raise Refusal("players: a bot needs a board; it cannot play an entered game", "invalid")
    return rules, sides, options


class Scoresheet:
    def __init__(self, games: Games, start: Start, game_id: int) -> None:
        rules, sides, options = rules_for(games, start)
        self.game_id = game_id
        # With every default spelt out, so that a later change of default leaves this game alone.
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
        self.boards = {player.name: player.board for player in start.players if player.board}
        self.bots = {player.name: float(player.bot) for player in start.players if player.bot}
        # A bot throws in a room of its own, which no board's name can match.
        self.rooms = {name: board.casefold() for name, board in self.boards.items()}
        self.rooms |= dict.fromkeys(self.bots, "#bots")
        self._log = MoveLog(match)
        self._ignored: dict[int, Ignore] = {}
        self._taken_back: set[int] = set()

    @property
    def match(self) -> Match:
        return self._log.match

    @property
    def moves(self) -> list[Move]:
        return self._log.moves

    def at_the_start(self) -> Match:
        return self._log.at_the_start()

    def apply(self, entry: Entry, seq: int) -> list[Event]:
        """Return what happened, which the caller numbers from `seq`. A refusal changes nothing."""
        log = self._log
        match entry:
            case commands.Dart():
                with log.change():
                    play.throw(log, seq, entry.segment, entry.x, entry.y)
            case commands.Next() | Button():
                with log.change():
                    play.press_button(log, seq, entry.type)
            case commands.Act():
                action = read_action(self.match.game.actions, entry.name, entry.model_extra or {})
                with log.change():
                    play.act(log, seq, action)
            case ByBot():
                self.apply(entry.move, seq)
                log.join_to_the_last()
            case Ignore():
                self._ignored[seq] = entry
                return [Ignored(segment=entry.segment, reason=entry.reason)]
            case TakeBack():
                return self._take_back(entry.hits, seq)
            case _:
                return self._revise(entry, seq)
        return log.events

    def list_darts(self, command: commands.FetchDarts) -> Reply:
        log = self._log
        total = len(log.dart_indexes)
        since = max(0, total - PAGE_SIZE) if command.since is None else command.since
        darts = []
        for number in range(since + 1, min(since + PAGE_SIZE, total) + 1):
            dart = log.dart(number)
            counted = log.counted[log.index_of_dart(number)]
            darts.append(
                ListedDart(n=number, segment=dart.segment, counted=counted, **dart.seat._asdict())
            )
        return Reply(id=command.id, ok=True, darts=darts, more=since + PAGE_SIZE < total)

    def _take_back(self, hits: int, seq: int) -> list[Event]:
        log = self._log
        numbers = range(self.match.darts - hits + 1, self.match.darts + 1)
        darts = {number: log.dart(number) for number in numbers}
        with ExitStack() as on_refusal:
            for _ in range(hits):
                log.undo()
                on_refusal.callback(log.redo)
            pressed = self.apply(Button(), seq + hits)
            on_refusal.pop_all()
        events: list[Event] = []
        for number, dart in darts.items():
            hit = Ignore.of(dart, "takeout")
            self._ignored[seq + len(events)] = hit
            self._taken_back.add(seq + len(events))
            events.append(Ignored(segment=hit.segment, reason=hit.reason, dart=number))
        return events + pressed

    def _revise(self, entry: Entry, seq: int) -> list[Event]:
        log, result = self._log, self.match.result()
        segment: Segment | None = None
        match entry:
            case commands.Undo():
                log.undo()
            case commands.Redo():
                if log.redo():
                    return [self._revised(entry.type), *log.events]
            case commands.Correct():
                repairs.correct(log, entry)
                segment = entry.segment
            case commands.Insert():
                repairs.insert(log, entry, seq)
                segment = entry.segment
            case commands.Remove():
                repairs.remove(log, entry.dart)
            case commands.Count():
                ignored_seq = self._ignored_seq(entry.seq)
                hit = self._ignored[ignored_seq]
                repairs.count(log, ignored_seq, hit, ignored_seq in self._taken_back)
                segment = hit.segment
            case commands.SplitTurn():
                repairs.split_turn(log, entry.dart, self._ignored)
            case _:
                raise TypeError(f"{entry.type} is no entry of a match")
        events: list[Event] = [self._revised(entry.type, segment)]
        if (new_result := self.match.result()) and new_result != result:
            events.append(new_result)
        return events

    def _revised(self, kind: Revision, segment: Segment | None = None) -> Revised:
        first = self._log.darts_kept + 1
        return Revised(type=kind, dart=first, darts=self.match.darts, segment=segment)

    def _ignored_seq(self, seq: int | None) -> int:
        if seq is None:
            if not self._ignored:
                raise Refusal("no hit has been ignored in this game")
            return next(reversed(self._ignored))
        if seq not in self._ignored:
            raise Refusal(f"event {seq} is not a hit that was ignored in this game")
        return seq
