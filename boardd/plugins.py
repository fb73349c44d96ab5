"""Games and drivers, found by entry point. The built-in ones are found the same way."""

import logging
import sys
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import redirect_stdout
from functools import cached_property
from importlib.metadata import EntryPoint, entry_points
from typing import Any, TypeVar

from boardd.drivers.driver import Driver
from boardd.engine.game import Game
from boardd.protocol.errors import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")
R = TypeVar("R")

# A plugin may call `sys.exit` when it misses something that it needs.
PLUGIN_FAULTS = (Exception, SystemExit)


class Plugins(Mapping[str, T]):
    """A plugin is imported when it is first asked for, so a serial board never loads Bluetooth."""

    def __init__(self, group: str, **built_in: str) -> None:
        """`built_in` adds names that are not entry points, each with its `module:object`."""
        self._group, self._built_in = group, built_in
        self._loaded: dict[str, T] = {}

    @cached_property
    def _points(self) -> dict[str, EntryPoint]:
        own = (EntryPoint(name, value, self._group) for name, value in self._built_in.items())
        return {point.name: point for point in (*entry_points(group=self._group), *own)}

    def __getitem__(self, name: str) -> T:
        if name in self._loaded:
            return self._loaded[name]
        point = self._points[name]
        try:
            # What a plugin prints as it loads belongs in the log, not in a command's output.
            with redirect_stdout(sys.stderr):
                self._loaded[name] = point.load()
        except PLUGIN_FAULTS as error:
            raise Refusal(f"the plugin {name} cannot be loaded: {error!r}", "internal") from error
        return self._loaded[name]

    def __contains__(self, name: object) -> bool:
        return name in self._points

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._points))

    def __len__(self) -> int:
        return len(self._points)

    def map_working(
        self, function: Callable[[str, T], R], among: Container[str] | None = None
    ) -> dict[str, R]:
        """Call a function with each plugin, or those named. Log and leave out any that fails."""
        results = {}
        for name in self:
            if among is not None and name not in among:
                continue
            try:
                results[name] = function(name, self[name])
            except PLUGIN_FAULTS as error:
                log.error("the plugin %s is left out: %r", name, error.__cause__ or error)
        return results


GAMES: Plugins[type[Game[Any]]] = Plugins("boardd.games")
# People choose from these. A medley is offered as a game is, but it can be no leg of a match.
STARTABLE: Plugins[type[Game[Any]]] = Plugins("boardd.games", medley="boardd.engine.medley:Medley")
DRIVERS: Plugins[type[Driver[Any]]] = Plugins("boardd.drivers")


def summary_of(plugin: type) -> str:
    return (plugin.__doc__ or "").strip().partition("\n")[0]
