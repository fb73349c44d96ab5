import pytest

from boardd.engine.analysis.review import report
from boardd.plugins import GAMES
from tests.rigs.bot_games import figures_of
from tests.rigs.oracles import oracle
from tests.rigs.play import DOUBLES, Play


def reports(play):
    rules = GAMES[play.state["game"]]
    return {
        name: report(rules, figures) for name, figures in figures_of(play.session.sheet).items()
    }


def test_x01_by_80_percent_first_nine_and_checkouts():
    play = Play("x01", start=301, out="double", bull="split")
    play.throw("T20 T20 T20 S1 S1 S1 T20 S20 S1 S5 S5 S5 T20 S1 S1 S1 MISS S20 D10")
    assert reports(play)["Ann"] == {
        "ppd": 30.1,
        "ppr": 90.3,
        "ppr_80": 130.5,
        "ppr_first_nine": 93.67,
        "checkout_percent": 25.0,
    }
    assert reports(play)["Bo"]["ppr_80"] == 3


def test_crickets_80_percent_ends_with_the_sixth_number():
    play = Play("cricket").throw("T20 T19 T18 next next T17 T16 T15 next next SB next next DB")
    assert (reports(play)["Ann"]["mpr_80"], reports(play)["Ann"]["mpr"]) == (9, 6.3)


def test_partners_have_their_own_averages():
    play = Play("x01", DOUBLES, start=100).throw("S1 S1 S1 S2 S2 S2 T20 S20 S17")
    assert [reports(play)[name]["ppr"] for name in ("Ann", "Bo", "Cy")] == [3, 6, 97]


def test_figures_follow_undo_and_correction():
    play = Play("x01").throw("T20 T20 T20 S1 undo").do("correct", dart=2, segment="S5")
    assert figures_of(play.session.sheet) == figures_of(
        Play("x01").throw("T20 S5 T20").session.sheet
    )


def test_mpr_agrees_with_the_recorded_league_games():
    cases = [
        case for case in oracle("cricket-recorded.jsonl") if "caution" not in case | case["expect"]
    ]
    for case in cases:
        play = Play("cricket", case["players"], **case["options"]).throw(" ".join(case["darts"]))
        averages = [each["mpr"] for each in reports(play).values()]
        assert averages == pytest.approx(case["expect"]["mpr_1dp"], abs=0.0501), case["source"]
    assert len(cases) > 50
