"""One page of the menu, and how it is shown and spoken."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from boardd.engine.words import listed, spoken_number
from boardd.protocol.commands import Command
from boardd.protocol.segments import BULL, DB, DOUBLE, SB, SINGLE, TRIPLE
from boardd.protocol.state import Menu, MenuChoice, Zone

# No two of the numbers from 1 to 9 are neighbours on a board. So a hand that pulls a dart from one
# of them, and leans beside it, presses no other choice.
LAST_NUMBER = 8
BACK_NUMBER = 9


class Choice(NamedTuple):
    number: int  # where it usually is; the bull stands for the button
    label: str
    # It leads to another page or to a command. None goes back a page.
    then: "Callable[[], Page] | Command | None"
    help: str = ""
    # This follows its number in the prompt. By default it is "for" and the label.
    phrase: str = ""

    @property
    def spoken(self) -> str:
        return self.phrase or f"for {self.label}"


class Page(NamedTuple):
    name: str
    title: str
    choices: Sequence[Choice] = ()
    usual: Choice | None = None  # what the button does
    # A page with nothing to choose has this as its prompt.
    notice: str = ""


def in_pages(page: Page, first: int = 1, room: int = LAST_NUMBER) -> Page:
    """Number the choices from `first` on, and move those that do not fit to a further page."""
    choices = page.choices
    if len(choices) > room:
        further = partial(in_pages, page._replace(choices=choices[room - 1 :]), first, room)
        choices = [*choices[: room - 1], Choice(0, "More", further, phrase="for more")]
    return page._replace(choices=[each._replace(number=n) for n, each in enumerate(choices, first)])


def shown(page: Page, places: Mapping[int, Choice], has_button: bool) -> Menu:
    """`places` has each choice under the number that it now has."""
    return Menu(
        page=page.name,
        title=page.title,
        choices=[
            MenuChoice(number=number, label=each.label, help=each.help)
            for number, each in places.items()
        ],
        button=page.usual.label if page.usual and has_button else None,
    )


def zones_of(places: Mapping[int, Choice]) -> list[Zone]:
    return [
        Zone(
            effect="gain",
            label=each.label,
            segments=[SB, DB] if n == BULL else [SINGLE[n], DOUBLE[n], TRIPLE[n]],
        )
        for n, each in places.items()
    ]


def prompt_of(page: Page, places: Mapping[int, Choice], has_button: bool) -> str:
    if page.notice:
        return page.notice
    ways = [f"press the button {page.usual.spoken}"] if page.usual and has_button else []
    hits = [f"{spoken_number(number)} {each.spoken}" for number, each in places.items()]
    ways.append(f"hit {listed(hits, 'or')}")
    return f"{page.title.rstrip('?')}: {', or '.join(ways)}."
