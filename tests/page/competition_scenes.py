"""Competitions of every format and size, from the real engine, as the page is sent them."""

from random import Random

from boardd.engine.competition.calling import calls_due, open_calls
from boardd.engine.competition.competition import Competition
from boardd.engine.competition.draw import draw
from boardd.engine.competition.state import state_of
from boardd.protocol.competition import Began, Reported, Result, Setup
from tests.page.scenes import SHORT_NAMES

CUP = "cup"
SURNAMES = ["", " Okafor", " Lindqvist-Brown", " Wu"]
NAMES = [first + last for last in SURNAMES for first in SHORT_NAMES]
# How many enter, on how many boards, and the share of the matches that have been played.
SIZES = [(2, 1, 0), (6, 2, 1), (13, 4, 0.5), (64, 12, 0.6)]


def view_of(kind, entrants, boards, share):
    game = "gg" if kind == "heats" else "x01"
    setup = Setup(name="Friday Cup", format=kind, players=NAMES[:entrants], game=game)
    cup, random = Competition(draw(setup, id=CUP, organizer="bar", ratings={}, seed=1)), Random(1)
    to_play = share * state_of(cup).match_count if share < 1 else float("inf")
    while not cup.is_finished:
        for called in calls_due(cup, [f"oche-{n + 1}" for n in range(boards)]):
            cup.apply(called)
        call = open_calls(cup)[0]
        cup.apply(Began(call=call.number))
        if (to_play := to_play - 1) < 0:
            break
        ranks = random.sample(range(1, len(call.start.players) + 1), len(call.start.players))
        result = Result(
            ranks=ranks, legs=[2 if rank == 1 else random.randrange(2) for rank in ranks]
        )
        cup.apply(Reported(call=call.number, revision=1, result=result))
    state = state_of(cup).model_dump(mode="json")
    return {"id": CUP, "state": state, "is_own": False, "is_online": True, "problems": {}}


def views_of(kind):
    sizes = [size for size in SIZES if size[0] > 2 or kind not in ("groups", "heats")]
    return {f"{size[0]} entrants": view_of(kind, *size) for size in sizes}


def tv_pages(stage, view):
    """Show each of the TV's pages in turn, and yield its number."""
    stage.show(competitions={CUP: view})
    place, seen = stage.page.locator(".competition .place"), set()
    while (number := int(place.inner_text().split()[1]) if place.count() else 1) not in seen:
        seen.add(number)
        yield number
        if place.count():
            stage.button("Next page").dispatch_event("click")
            stage.show()
