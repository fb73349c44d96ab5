"""Which beds a board's history names, with model players at it."""

import pytest

from boardd.board.bed_watcher import silent_beds
from boardd.drivers.families.granboard import GranBoard, GranBoardSettings
from boardd.drivers.runtime.bed_history import BEDS, BedHistory
from boardd.protocol.geometry import CLOCKWISE
from boardd.protocol.segments import DB, DOUBLE, INNER, OUTER, SB, SINGLE, TRIPLE
from tests.rigs.evenings import AgeingBoard

AT_THE_20 = "X01 at the 20"
both_kinds = pytest.mark.parametrize("tells_singles_apart", [True, False])


@both_kinds
@pytest.mark.parametrize("evenings_before", [0, 2])
def test_a_dead_treble_20_is_named_in_two_evenings_until_it_fires(
    tells_singles_apart, evenings_before
):
    board = AgeingBoard(1, tells_singles_apart)
    for _ in range(evenings_before):
        board.evening(AT_THE_20, 25)
    board.dead = {TRIPLE[20]}
    board.evening(AT_THE_20, 25)
    assert board.evening(AT_THE_20, 25) == ["T20"]
    assert board.evening("Bob's 27", 25) == ["T20"]
    board.history.note(TRIPLE[20])
    assert board.history.silent == []


@both_kinds
@pytest.mark.parametrize(
    ("dead", "pastime"),
    [
        ({ring[20] for ring in (INNER, TRIPLE, OUTER, DOUBLE)}, AT_THE_20),
        ({TRIPLE[number] for number in (12, 5, 20, 1, 18)}, AT_THE_20),
        ({DOUBLE[number] for number in CLOCKWISE[:10]}, "Bob's 27"),
        ({DB}, "Count-Up at the bull"),
    ],
    ids=["a wedge", "a run of trebles", "half of the doubles", "the inner bull"],
)
def test_a_dead_line_is_named_and_no_sound_bed_with_it(tells_singles_apart, dead, pastime):
    board = AgeingBoard(2, tells_singles_apart)
    board.evening(pastime, 25)
    board.dead = dead
    for _ in range(10):
        board.evening(pastime, 25)
    assert board.named
    assert board.named <= dead | {SINGLE[20]}


@both_kinds
def test_a_change_of_game_aim_or_skill_names_nothing(tells_singles_apart):
    board = AgeingBoard(3, tells_singles_apart)
    for pastime, spread, evenings in [
        (AT_THE_20, 12, 3),
        ("Cricket", 12, 7),
        ("Count-Up at the bull", 12, 2),
        ("Bob's 27", 12, 2),
        (AT_THE_20, 60, 3),
        ("Cricket", 12, 2),
    ]:
        for _ in range(evenings):
            board.evening(pastime, spread)
    assert not board.named


def test_a_board_that_begins_to_merge_its_singles_has_lost_none():
    board = AgeingBoard(4)
    board.evening(AT_THE_20, 25)
    merging = AgeingBoard(4, tells_singles_apart=False)
    merging.history = board.history
    for _ in range(3):
        assert merging.evening(AT_THE_20, 25) == []


def test_totals_that_damage_has_lowered_name_nothing():
    history = BedHistory(totals_at_last_hit=dict.fromkeys(BEDS, (1000,) * len(BEDS)))
    for _ in BEDS:
        history.note(DB)
    assert history.silent == []


def test_a_bed_that_the_board_has_no_code_for_is_not_named():
    history, driver = BedHistory(silent=[TRIPLE[20], SB]), GranBoard(GranBoardSettings())
    assert silent_beds(history, driver) == ["SB", "T20"]
    driver.use_map({"8.0": driver.codes["4.0"]})
    assert silent_beds(history, driver) == ["T20"]
