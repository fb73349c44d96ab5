from boardd.plugins import GAMES
from tests.faults.faults import full_disk, live_events
from tests.faults.run import Run


def test_no_fault_loses_a_dart_that_was_shown_or_counts_one_twice(home, cleanup):
    run = Run(home, cleanup, seed=1)
    # A kill on a full disk is sure to find a move that was taken and not saved.
    run.round(kills=5, compound=(full_disk, live_events))
    while set(run.script.finished) != set(GAMES):
        run.play(bursts=1)
    run.audit()
    assert run.counts["kills that caught a move unsaved"]
