"""What the organizer makes of the boards' reports, in whatever order they come."""

import pytest

from boardd.competition.kept import KeptCompetition
from boardd.competition.progress import unpack
from boardd.engine.competition.draw import draw
from boardd.engine.competition.parsing import parse_setup
from boardd.protocol.competition import Called, MoveMatch, Result, Walkover
from boardd.protocol.competition_calls import CallReport
from boardd.protocol.errors import Refusal

WIN, LOSS = Result(legs=[1, 0]), Result(legs=[0, 1])


@pytest.fixture
def kept():
    players = ["Ann", "Bo", "Cy", "Di"]
    setup = {"name": "Cup", "format": "single-elimination", "players": players, "game": "x01"}
    created = draw(parse_setup(setup), id="cup", organizer="bar", ratings={}, seed=1)
    return KeptCompetition([created.model_dump_json()], {})


def call(kept, match, board="den"):
    kept.apply(Called(match=match, board=board))
    return next(each.token for each in kept.calls() if each.match == match)


def report(kept, token, revision, board="den", **more):
    kept.take_reports(board, [CallReport(token=token, revision=revision, **more)])


def void(kept):
    return {each.token: each.keeps_result for each in kept.void_calls()}


def test_a_result_counts_once_and_only_from_its_board(kept):
    token = call(kept, 1)
    report(kept, token, 9, board="shed", result=LOSS)
    report(kept, token.partition("-")[0] + "-00000000", 9, result=LOSS)
    report(kept, token, 9, result=Result(legs=[0, 1, 0]))
    for revision, result in ((5, WIN), (5, WIN), (3, None), (7, WIN)):
        report(kept, token, revision, result=result)
    assert (kept.state.matches[0].winner, len(kept.entries), void(kept)) == (0, 3, {})


def test_a_game_that_is_reopened_after_later_play_stays_on_its_board(kept):
    first = call(kept, 1)
    report(kept, first, 5, result=WIN)
    report(kept, call(kept, 2, "shed"), 5, "shed", result=WIN)
    report(kept, call(kept, 3, "shed"), 6, "shed", progress="final")
    report(kept, first, 6, progress="reopened")
    assert kept.state.matches[0].dispute
    assert not void(kept)


def test_only_a_match_that_is_played_elsewhere_loses_its_finished_copy(kept):
    moved, awarded = call(kept, 1), call(kept, 2, "shed")
    kept.apply(MoveMatch(match=1, board="bar"))
    kept.apply(Walkover(match=2, winner=1))
    report(kept, moved, 5, result=WIN)
    assert void(kept) == {moved: False, awarded: True}
    assert void(KeptCompetition(kept.entries, {})) == void(kept)


def test_a_score_outlasts_a_board_that_gives_the_moved_match_back(kept):
    first = call(kept, 1)
    report(kept, first, 8, progress="latest")
    report(kept, first, 7, progress="stale")
    kept.apply(MoveMatch(match=1, board="shed"))
    report(kept, kept.calls()[0].token, 0, "shed", is_given_back=True)
    call(kept, 1, "bar")
    assert [(each.board, each.progress) for each in kept.calls()] == [("bar", "latest")]


@pytest.mark.parametrize("progress", ["", "not base64!", "eJyLjgUAARUAuQ=="])
def test_a_score_that_cannot_be_read_is_refused(progress):
    with pytest.raises(Refusal, match="cannot be played here"):
        unpack(progress, [])
