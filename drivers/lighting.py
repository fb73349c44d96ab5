"""Decides what a board's lights show. Each kind of lamp only draws it."""

from typing import Literal, NamedTuple

from boardd.protocol.segments import NUMBERS, Segment
from boardd.protocol.state import State, Zone

# A lamp waits this long after a change, so that the state and its events go out first.
YIELD_SECONDS = 0.01
FLASH_SECONDS = 0.8
LEG_SECONDS = 2
WIN_SECONDS = 8

# A colour is three bytes: red, green and blue.
Colour = bytes
RED, GREEN, BLUE, YELLOW = b"\xff\0\0", b"\0\xff\0", b"\0\0\xff", b"\xff\xe0\0"
GOLD, WHITE, BLACK = b"\xff\xb4\0", b"\xff\xff\xff", b"\0\0\0"
# These are the hues that the page gives the sides, at full strength.
SIDE_COLOURS = [
    bytes.fromhex(colour)
    for row in (
        "0000FF FF4000 00FF00 C000FF FFE000 00FFC0 FF2080 6060FF",
        "FF0000 A0FF00 0060FF FF9000 00FF70 FF00C0 FFA060 C0E0FF",
    )
    for colour in row.split()
]
TARGET_COLOURS = {
    "attack": RED,
    "close": WHITE,
    "heal": GREEN,
    "score": GREEN,
    "finish": YELLOW,
    "touchdown": YELLOW,
}
ZONE_COLOURS = {("gain",): GREEN, ("harm",): RED, ("gain", "harm"): WHITE}
# For a single, a double and a treble.
HIT_COLOURS = (WHITE, BLUE, GREEN)


class Look(NamedTuple):
    """What the lights show until something changes."""

    kind: Literal["idle", "wait", "decide", "throw"]
    side: Colour = BLACK  # of whoever is up
    numbers: tuple[tuple[int, Colour], ...] = ()  # where to aim; the bull is 25


class Effect(NamedTuple):
    """What the lights show for a moment, in place of the look."""

    kind: Literal["hit", "blink", "turn", "win"]
    colour: Colour
    seconds: float = FLASH_SECONDS
    bed: Segment | None = None  # of a hit


class Lighting:
    """Follows a game. It may be given only some of the states, so that a slow lamp never lags."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.look = look_of(state)
        self.effect: Effect | None = None
        self._effect_ends = 0.0
        self._last_dart = _last_dart(state) or 0

    def follow(self, state: State, now: float) -> None:
        if now >= self._effect_ends:
            self.effect = None
        if (before := self.state) is state:
            return
        self.state, self.look = state, look_of(state)
        if state.game_id != before.game_id:
            # A game that is resumed or joined comes with darts that are no news.
            self._last_dart = _last_dart(state) or 0
        if effect := self._effect_after(before):
            self.effect, self._effect_ends = effect, now + effect.seconds
        elif _stage_of(state) != _stage_of(before):
            self.effect = None
        self._last_dart = _last_dart(state) or self._last_dart

    def effect_seconds_left(self, now: float) -> float | None:
        return max(0.0, self._effect_ends - now) if self.effect else None

    def _effect_after(self, before: State) -> Effect | None:
        state = self.state
        if state.menu:
            return None
        is_same_game = state.game_id == before.game_id
        if is_same_game and state.phase == "finished" and before.phase != "finished":
            colour = GOLD if state.winner is None else _colour_of(state.winner)
            return Effect("win", colour, WIN_SECONDS)
        if not (turn := state.turn) or state.phase == "finished":
            hand = state.free_throw
            return _hit(hand.darts[-1]) if hand and hand != before.free_throw else None
        if is_same_game and (winner := _leg_winner(before, state)) is not None:
            return Effect("win", _colour_of(winner), LEG_SECONDS)
        is_same_turn = _turn_of(before) == _turn_of(state)
        # An undo can bring back an earlier turn, whose darts are no news.
        seen = (_last_dart(before) or 0) if is_same_turn else self._last_dart
        if turn.darts and turn.darts[-1].n > seen:
            return Effect("blink", RED) if turn.bust else _hit(turn.darts[-1].segment)
        if state.ready and not (before.ready and is_same_turn):
            return Effect("turn", self.look.side)
        return None


def look_of(state: State) -> Look:
    if state.menu:
        numbers = tuple((choice.number, GREEN) for choice in state.menu.choices)
        return Look("throw", numbers=numbers) if numbers else Look("wait")
    if not state.turn or state.phase in ("idle", "finished"):
        return Look("idle")
    side = _colour_of((state.turn.next or state.turn).side)
    if state.ready:
        return Look("throw", side, tuple(_numbers_to_light(state).items()))
    return Look("decide" if state.phase == "deciding" else "wait", side)


def _numbers_to_light(state: State) -> dict[int, Colour]:
    zones = _zone_colours(state.zones or [])
    # Zones that light every number, as in X01, would not show where to aim.
    shows_zones = 0 < len(zones.keys() & NUMBERS) < len(NUMBERS)
    return (zones if shows_zones else {}) | {
        target.segment.number: TARGET_COLOURS.get(target.purpose, WHITE)
        for target in reversed(state.targets)
        if target.purpose in TARGET_COLOURS or not shows_zones
    }


def _zone_colours(zones: list[Zone]) -> dict[int, Colour]:
    """A number has one light for all its beds, so it is white if some gain and others harm."""
    effects: dict[int, set[str]] = {}
    for zone in zones:
        for bed in zone.segments:
            effects.setdefault(bed.number, set()).add(zone.effect)
    return {number: ZONE_COLOURS[tuple(sorted(each))] for number, each in effects.items()}


def _hit(bed: Segment) -> Effect:
    if bed.number not in NUMBERS:
        return Effect("blink", GREEN if bed.points else RED)
    return Effect("hit", HIT_COLOURS[bed.multiplier - 1], bed=bed)


def _leg_winner(before: State, state: State) -> int | None:
    for index, (was, side) in enumerate(zip(before.sides, state.sides, strict=False)):
        if side.name == was.name and (side.sets, side.legs) > (was.sets, was.legs):
            return index
    return None


def _colour_of(side: int) -> Colour:
    return SIDE_COLOURS[side % len(SIDE_COLOURS)]


def _last_dart(state: State) -> int | None:
    return state.turn.darts[-1].n if state.turn and state.turn.darts else None


def _turn_of(state: State) -> tuple[object, ...]:
    return state.game_id, state.set, state.leg, state.round, state.turn and state.turn.player


def _stage_of(state: State) -> tuple[object, ...]:
    return state.game_id, state.phase, state.menu
