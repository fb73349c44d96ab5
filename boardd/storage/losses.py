"""What a repair could not bring back, in words."""

from collections.abc import Sequence
from dataclasses import dataclass, field

MOST_LISTED = 8

Game = tuple[str, int]


@dataclass
class Losses:
    kept: int = 0  # finished matches
    finished: list[Game] = field(default_factory=list)
    unfinished: list[Game] = field(default_factory=list)
    shortened: list[Game] = field(default_factory=list)
    unreadable: int = 0  # matches of which only a damaged copy was found
    nameless: list[str] = field(default_factory=list)
    events: dict[str, list[range]] = field(default_factory=dict)
    had_second_copy: bool = True
    knows_the_last_event: bool = True

    def describe(self) -> str:
        spans = [
            (board, f"{each[0]} to {each[-1]}" if len(each) > 1 else each[0])
            for board, lost in self.events.items()
            for each in lost
        ]
        parts = [
            self.finished and f"finished game {_on_boards(self.finished)}",
            self.unreadable and f"{self.unreadable} matches whose second copy is damaged too",
            self.unfinished and f"unfinished game {_on_boards(self.unfinished)}",
            self.shortened and f"the last darts of game {_on_boards(self.shortened)}",
            self.nameless and f"the names of those now called {_listed(self.nameless)}",
            spans and f"events {_on_boards(spans)}",
            not self.had_second_copy and "any other matches, as there was no second copy",
            not self.knows_the_last_event and "whatever was played last, if anything",
        ]
        is_every_match = self.had_second_copy and not (self.finished or self.unreadable)
        kept = f"Finished matches kept: {'all ' * is_every_match}{self.kept}."
        return f"{kept} Lost: {'; '.join(str(part) for part in parts if part) or 'nothing'}."


def _on_boards(items: Sequence[tuple[str, object]]) -> str:
    return _listed([f"{what} on {board}" for board, what in items])


def _listed(items: list[str]) -> str:
    more = f" and {len(items) - MOST_LISTED} more" if len(items) > MOST_LISTED else ""
    return ", ".join(items[:MOST_LISTED]) + more
