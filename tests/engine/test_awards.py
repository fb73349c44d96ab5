from itertools import product

import pytest

from tests.rigs.play import Play


@pytest.mark.parametrize(
    ("game", "options", "darts", "awards"),
    [
        ("x01", {}, "T20 S20 S19", ""),
        ("x01", {}, "T20 S20 S20", "low_ton"),
        ("x01", {}, "T20 T20 T10", "low_ton"),
        ("x01", {}, "T20 T17 D20", "high_ton"),
        ("x01", {}, "T20 T20 T20", "ton_80"),
        ("x01", {}, "T19 T19 T19", "high_ton three_in_a_bed"),
        ("x01", {}, "T1 T1 T1", "three_in_a_bed"),
        ("x01", {}, "SB DB SB", "hat_trick"),
        ("x01", {}, "DB DB DB", "three_in_the_black"),
        ("x01", {"start": 170}, "T20 T20 T20", ""),
        ("x01", {"in": "double"}, "T20 T20 T20", ""),
        ("x01", {"start": 100}, "T20 D20", "low_ton"),
        ("count-up", {}, "T20 T20 T20", "ton_80"),
        ("cricket", {}, "T20 T19 T18", "white_horse"),
        ("cricket", {}, "T20 T20 T19", "nine_marks"),
        ("cricket", {}, "T19 T20 T19", "nine_marks"),
        ("cricket", {}, "T20 T20 D19", ""),
        ("cricket", {"variant": "no-score"}, "T20 T20 T19", ""),
        ("cricket", {"variant": "no-score"}, "T20 T20 T20", "three_in_a_bed"),
        ("cricket", {}, "DB DB DB", "three_in_the_black"),
        ("cricket", {}, "T20 T20 T20", "three_in_a_bed"),
        ("cricket", {}, "SB SB DB", "hat_trick"),
        ("cricket", {}, "T1 T1 T1", ""),
    ],
)
def test_a_turn_earns(game, options, darts, awards):
    play = Play(game, **options).throw(darts)
    assert " ".join(event["award"] for event in play.of_type("award")) == awards


@pytest.mark.parametrize("variant", ["standard", "cut-throat"])
def test_any_nine_marks_that_all_count_earn_one_award(variant):
    by_beds = {1: "three_in_a_bed", 2: "nine_marks", 3: "white_horse"}
    for darts in product(["T20", "T18", "T15"], repeat=3):
        [turn] = Play("cricket", variant=variant).throw(" ".join(darts)).of_type("turn")
        assert (turn["marks"], turn["awards"]) == (9, [by_beds[len(set(darts))]])
