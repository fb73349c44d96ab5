"""Each partner is recorded singly."""

from random import Random

import pytest

from boardd.engine.analysis.bots import next_move
from boardd.engine.analysis.review import COUNTED_BY_DART
from boardd.plugins import GAMES
from boardd.records.builder import RecordBuilder
from tests.rigs.play import DOUBLES, Play

SHARED = {"damage_taken", "interception", "safety", "turnover_on_downs", "rounds_won"}
SHARED |= {"toss", "recovery"}


def record_of(play):
    return RecordBuilder(play.session.sheet).record()


@pytest.mark.parametrize("game", GAMES)
def test_partners_figures_add_up_to_their_sides(game):
    play, random = Play(game, DOUBLES), Random(1)
    match = play.session.sheet.match
    while not match.ranks and match.darts < 60:
        play.apply(next_move(match, 25, random))
    record = record_of(play)
    for side, tally in enumerate(match.game.tallies):
        first, second = (each.figures for each in record.players if each.side == side)
        assert min(first["darts"], second["darts"]) > 0
        for figure in tally.keys() - SHARED - set(COUNTED_BY_DART[1:]):
            assert first.get(figure, 0) + second.get(figure, 0) == tally[figure], figure


def test_in_fight_damage_is_dealt_by_the_thrower_and_taken_by_the_team():
    play = Play("fight", DOUBLES, numbers=[20, 19]).throw("T19 MISS MISS S20 MISS MISS S19")
    stats = [each.stats for each in record_of(play).players]
    assert [each["damage_dealt"] for each in stats] == [3, 1, 1, 0]
    assert [each["damage_taken"] for each in stats] == [1, 4, 1, 4]


def test_a_turn_that_a_partner_finishes_gives_each_their_points_and_no_award():
    play = Play("x01", DOUBLES).throw("T20 T20").do("leave", player="Ann").throw("T20")
    ann, _, cy, _ = record_of(play).players
    assert (ann.best_turn, cy.best_turn) == (120, 60)
    assert not [figure for figure in ann.figures | cy.figures if figure.startswith("award:")]
