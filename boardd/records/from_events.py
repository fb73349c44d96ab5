"""A game's darts, read from the events that were published, for when its rules have changed.

An event says what a dart scored when it was thrown. A repair's event says which dart it changed,
but not what that dart then scored, so those points are left unknown.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from boardd.protocol.models import Json
from boardd.protocol.record import RecordedDart
from boardd.protocol.segments import MISS, Segment


class Dart(NamedTuple):
    recorded: RecordedDart
    is_bust: bool = False


# What a change replaced: the index of its first dart, and the darts from there on.
Tail = tuple[int, list[Dart]]


class DartsFromEvents:
    def __init__(self, players: Sequence[tuple[int, set[str]]], events: Iterable[Json]) -> None:
        """`players` has each player's side, and the names that they have had in this game."""
        self._players = players
        self._darts: list[Dart] = []
        self._undo: list[Tail] = []
        self._redo: list[Tail] = []
        self._rounds = {0: (1, 1, 1)}  # the set, leg and round that began after so many darts
        self._longest_turn = 0
        for event in events:
            self._read(event)

    @property
    def darts(self) -> list[RecordedDart]:
        return [dart.recorded for dart in self._darts]

    def figures_of(self, player: int, leg: int | None = None) -> Counter[str]:
        """Sum up the player's darts of the whole match, or of one leg of a medley."""
        figures: Counter[str] = Counter()
        for dart, is_bust in self._darts:
            is_wanted = dart.player == player and dart.counted and leg in (None, dart.leg)
            if is_wanted and dart.points is not None:
                figures.update(darts=1, points=0 if is_bust else dart.points, marks=dart.marks or 0)
                figures[f"bed:{dart.segment}"] += 1
        return figures

    def _read(self, event: Json) -> None:
        darts, (in_set, leg, in_round) = self._darts, self._place
        match event["type"]:
            case "dart":
                del darts[event["n"] - 1 :]
                if is_cork := event.get("cork", False):
                    in_round = 0
                bed = Segment(event["segment"])
                scored = event["points"], event["marks"], not is_cork
                who, x, y = self._who(event), event.get("x"), event.get("y")
                darts.append(Dart(RecordedDart(who, in_set, leg, in_round, bed, *scored, x, y)))
            case "turn":
                self._longest_turn = max(self._longest_turn, len(event["darts"]))
            case "bust":
                first = max(0, len(darts) - len(event["darts"]))
                darts[first:] = [dart._replace(is_bust=True) for dart in darts[first:]]
            case "next":
                self._rounds[len(darts)] = in_set, leg, event["round"]
            case "leg":
                in_set, leg = event["set"], event["leg"]
                following = (in_set + 1, 1, 1) if event["won_set"] else (in_set, leg + 1, 1)
                self._rounds[len(darts)] = following
            case "ignored" if "dart" in event:
                self._cut(event["dart"] - 1)
            case _ if "dart" in event and "darts" in event:
                self._revise(event, event["dart"] - 1, event["darts"] - event["dart"] + 1)

    @property
    def _place(self) -> tuple[int, int, int]:
        return next(reversed(self._rounds.values()))

    def _who(self, event: Json) -> int | None:
        team = [n for n, (side, _) in enumerate(self._players) if side == event["side"]]
        named = (n for n in team if len(team) == 1 or event["player"] in self._players[n][1])
        return next(named, None)

    def _cut(self, start: int) -> list[Dart]:
        """Take off the darts from `start`. Play goes back to the round of the first of them."""
        tail = self._darts[start:]
        del self._darts[start:]
        while next(reversed(self._rounds)) > start:
            self._rounds.popitem()
        return tail

    def _revise(self, event: Json, start: int, length: int) -> None:
        kind, place = event["type"], self._place
        old = self._cut(start)
        if kind in ("undo", "redo"):
            source, store = (self._undo, self._redo) if kind == "undo" else (self._redo, self._undo)
            fitting = [
                n for n, (at, tail) in enumerate(source) if (at, len(tail)) == (start, length)
            ]
            new = source.pop(fitting[-1])[1] if fitting else []
        else:
            store, new = self._undo, self._repaired(kind, event.get("segment"), old, length)
        if old:
            store.append((start, old))
        self._darts += new
        if old and new:
            self._rounds[len(self._darts)] = place

    def _repaired(self, kind: str, bed: str | None, old: list[Dart], length: int) -> list[Dart]:
        beside = old[0].recorded if old else None
        player, place = (beside.player, beside[1:4]) if beside else (None, self._place)

        def unknown(segment: Segment) -> Dart:
            in_set, leg, in_round = place
            return Dart(RecordedDart(player, in_set, leg, in_round, segment, *_UNKNOWN))

        new = old[1:] if kind in ("correct", "remove") else old
        new = [unknown(Segment(bed)), *new] if bed else list(new)
        is_within_a_turn = kind in ("insert", "remove", "count") and self._longest_turn != 1
        if kind != "correct" and not is_within_a_turn:
            # The darts were dealt again, to whoever was up.
            new = [Dart(dart._replace(player=None, points=None, marks=None)) for dart, _ in new]
        # A repair adds or drops misses that the board never saw, to keep each turn's length.
        while len(new) > length:
            misses = (n for n, (dart, _) in enumerate(new) if n and dart.segment == MISS)
            del new[next(misses, -1)]
        hand = next((n for n, (dart, _) in enumerate(new) if dart.player != player), len(new))
        new[hand:hand] = [unknown(MISS)] * (length - len(new))
        return new


# The points, marks, `counted`, x and y of a dart that a repair gave.
_UNKNOWN = None, None, True, None, None
