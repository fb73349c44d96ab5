"""Games and drivers, found by entry point. The built-in ones come in by the same door."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from importlib.metadata import EntryPoint, entry_points
from typing import Any, TypeVar

from boardd.drivers.driver import Driver
from boardd.engine.game import Game
from boardd.protocol.errors import Refusal

T = TypeVar("T")


class Plugins(Mapping[str, T]):
    """Each is imported when first asked for: a serial board does not pay for Bluetooth."""

    def __init__(self, group: str) -> None:
        self._group = group

    @cached_property
    def _points(self) -> dict[str, EntryPoint]:
        return {point.name: point for point in entry_points(group=self._group)}

    def __getitem__(self, name: str) -> T:
        point = self._points[name]
        try:
            plugin: T = point.load()
        except Exception as error:
            raise Refusal(f"the plugin {name} cannot be loaded: {error!r}", "internal") from error
        return plugin

    def __contains__(self, name: object) -> bool:
        return name in self._points

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._points))

    def __len__(self) -> int:
        return len(self._points)


GAMES: Plugins[type[Game[Any]]] = Plugins("boardd.games")
DRIVERS: Plugins[type[Driver[Any]]] = Plugins("boardd.drivers")


def summary_of(plugin: type) -> str:
    return (plugin.__doc__ or "").strip().partition("\n")[0]
