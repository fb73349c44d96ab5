"""Every game's prompt and recap are one plain sentence, from its first dart to its result."""

import re
from random import Random

import pytest

from boardd.engine.analysis.bots import next_move
from boardd.engine.session.entries import ByBot
from boardd.plugins import GAMES
from boardd.protocol.commands import build_command
from tests.engine.test_every_game import every_game, legal_play
from tests.rigs.play import DOUBLES, Play
from tests.rigs.random_play import legal_command

LONGEST = 160
# A voice cannot say a segment's code, a key or markup.
UNSPEAKABLE = re.compile(r"\b(?:(?:S[IO]?|D|T)\d+|SB|DB|MISS|None)\b|[_`*{}\[\]<>=\n]|  | [,.]")
TWO_BOTS = [player | {"bot": 9} if player["name"] in ("Bo", "Cy") else player for player in DOUBLES]


def check(state):
    assert state["prompt"]
    for sentence in filter(None, (state["prompt"], state["recap"])):
        assert re.fullmatch(r"[A-Z\d](?:[^.!?]|\.\d)+\.", sentence), sentence
        assert not UNSPEAKABLE.search(sentence), sentence
        assert len(sentence) <= LONGEST, sentence


@every_game
def test_random_play(game, options):
    play = Play(game, **options)
    for state in legal_play(play, Random(5)):
        check(state)
    check(play.state)
    assert play.state["recap"]


@pytest.mark.parametrize("game", GAMES)
def test_teams_with_bots_over_several_legs(game):
    short = {"gg": {"wall": 60}, "x01": {"start": 101}}.get(game, {})
    play, random = Play(game, TWO_BOTS, legs=2, **short), Random(2)
    while (state := play.state)["phase"] != "finished":
        check(state)
        if state["turn"]["player"] in state["bots"]:
            play.apply(ByBot(next_move(play.session.sheet.match, 20, random)))
        else:
            play.apply(build_command(legal_command(state, random)))
        if play.phase == "throwing" and play.up in state["bots"]:
            assert play.state["prompt"] == f"Wait while {play.up} throws."
    check(state)
    assert state["recap"].endswith(f"the match goes to {play.each('name')[play.winner]}.")


def test_the_ends_of_a_leg_a_set_and_a_match():
    play = Play("x01", DOUBLES, start=20, legs=2, sets=2, round_limit=1).throw("S20")
    assert play.state["recap"] == "Ann hit single 20 and went out, so the leg goes to Red."
    assert play.state["prompt"] == "Pull the darts, then Bo, you require 20."
    assert play.throw("next").state["recap"].endswith("so the leg goes to Red.")
    drawn = "The best scores are level after the last round, so the leg is drawn."
    assert play.throw("next next").state["recap"] == drawn
    assert play.throw("D10").state["recap"].endswith("and went out, so the set goes to Red.")
    play.throw("next next S20 S20")
    assert play.state["recap"] == "Cy hit single 20 and went out, so the match goes to Red."
    assert play.state["prompt"] == "Red won, so start a rematch or a new game."
    assert play.throw("undo").state["recap"].endswith("so the leg goes to Red.")
