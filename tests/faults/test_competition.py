from tests.faults.competition import Night, match_moved_from_a_dead_board, power_cut


def test_bots_finish_a_double_elimination_through_kills(home, cleanup):
    night = Night(home, cleanup, bots=4, daemons=2, seed=1, start=170)
    night.play([match_moved_from_a_dead_board, power_cut])
    night.audit()
    assert night.counts["kills of the organizer's daemon"] == 1
