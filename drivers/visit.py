"""Follows a board that reports the whole visit each time, and whose darts have no ids."""

from collections.abc import Sequence
from dataclasses import dataclass

from boardd.protocol.signals import Amendment, Hit, Signal, UnknownCode

Dart = Hit | UnknownCode


@dataclass(eq=False, slots=True)
class Slot:
    """One place in the board's list. Two slots stay distinct even if their darts are equal."""

    dart: Dart


class Visit:
    def __init__(self, already_in_the_board: Sequence[Dart] = ()) -> None:
        """Darts that are already in the board are never reported, and so never amended."""
        self._baseline = list(already_in_the_board)
        self._slots = [Slot(dart) for dart in already_in_the_board]
        self._reported: list[Slot] = []  # in the order of their hits, without the withdrawn ones

    @property
    def darts(self) -> list[Dart]:
        return [slot.dart for slot in self._slots]

    def update(self, darts: list[Dart]) -> list[Signal]:
        """Return the withdrawals, changes and new hits that lead to this list of darts."""
        signals: list[Signal] = []
        while len(self._slots) > len(darts):
            signals += self._withdraw(self._slots.pop(self._first_difference(darts)))
        for slot, dart in zip(self._slots, darts, strict=False):
            if dart != slot.dart:
                signals += self._change(slot, dart)
        for place, dart in enumerate(darts[len(self._slots) :], len(self._slots)):
            self._slots.append(slot := Slot(dart))
            if self._baseline[place : place + 1] != [dart]:
                signals += self._report(slot)
        return signals

    def _first_difference(self, darts: list[Dart]) -> int:
        pairs = enumerate(zip(self.darts, darts, strict=False))
        return next((place for place, (old, new) in pairs if old != new), len(darts))

    def _report(self, slot: Slot) -> list[Signal]:
        if isinstance(slot.dart, Hit):
            self._reported.append(slot)
        return [slot.dart]

    def _change(self, slot: Slot, dart: Dart) -> list[Signal]:
        if isinstance(dart, UnknownCode):
            # The last reading that made sense stands.
            return [dart]
        if isinstance(slot.dart, UnknownCode):
            slot.dart = dart
            return self._report(slot)
        signals = self._amend(slot, dart)
        slot.dart = dart
        return signals

    def _withdraw(self, slot: Slot) -> list[Signal]:
        if signals := self._amend(slot, None):
            self._reported.remove(slot)
        return signals

    def _amend(self, slot: Slot, hit: Hit | None) -> list[Signal]:
        if slot not in self._reported or not isinstance(slot.dart, Hit):
            return []
        back = len(self._reported) - self._reported.index(slot)
        return [Amendment(back, slot.dart.segment, hit)]
