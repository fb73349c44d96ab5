"""What `Game` promises to plugins."""

from typing import ClassVar

import pytest

from boardd.engine.actions import Action
from boardd.engine.game import Game
from boardd.engine.options import RoundOptions
from tests.rigs.play import Play

HOOKS = (
    *("set_up", "follow", "round_order", "turn_begins", "takes_dart", "throw", "turn_thrown"),
    *("usual_choice", "round_thrown", "score", "standing", "awards"),
    *("detail", "side_detail", "targets", "hint", "stats"),
)


class Stand(Action):
    name = "stand"

    def apply(self, game):
        game.end_turn()


class Pontoon(Game[RoundOptions]):
    options_model = RoundOptions
    actions = (Stand,)

    def set_up(self):
        self.points = [0] * len(self.sides)

    def throw(self, segment):
        self.points[self.turn.side] += segment.points

    def turn_thrown(self):
        self.decide()

    def usual_choice(self):
        return Stand()

    def score(self, side):
        return self.points[side]


# Games are pickled, so these are found by name and note their calls outside themselves.
called = set()


class Watched(Pontoon):
    pass


def watched(hook):
    def override(self, *arguments):
        called.add(hook)
        return getattr(super(Watched, self), hook)(*arguments)

    return override


for each in HOOKS:
    setattr(Watched, each, watched(each))


def test_every_hook_that_a_game_overrides_is_called_in_a_match(monkeypatch):
    monkeypatch.setattr("tests.rigs.play.GAMES", {"watched": Watched})
    play = Play("watched", legs=2, round_limit=1).throw("T20 S1 S1 next S1 S1 S1 next")
    assert play.throw("S5").each("legs") == [1, 0]
    assert play.scores == [0, 5]
    assert called == set(HOOKS)


class Generous(Pontoon):
    award_titles: ClassVar = {"own": "Its own"}

    def awards(self):
        return {20: ["hat_trick", "own"], 1: ["undeclared"]}[self.turn.segments[0].number]


def test_a_game_gives_standard_awards_and_those_that_it_declares(monkeypatch):
    monkeypatch.setattr("tests.rigs.play.GAMES", {"generous": Generous})
    play = Play("generous").throw("S20 S1 S1 next")
    assert [event["title"] for event in play.of_type("award")] == ["Hat trick", "Its own"]
    play.throw("S1 S1 S1")
    with pytest.raises(ValueError, match="'undeclared' is not in the game's `award_titles`"):
        play.do("next")


@pytest.mark.parametrize("titles", [{"own"}, {"own": None}, {7: "Seven"}, {"": "Nameless"}])
def test_awards_that_are_declared_wrongly_are_named_as_the_fault(titles):
    with pytest.raises(TypeError, match=r"Wrong\.award_titles must give each name a title"):
        type("Wrong", (Pontoon,), {"award_titles": titles}).known_awards()
