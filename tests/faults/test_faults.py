from boardd.plugins import STARTABLE
from tests.faults import room_faults
from tests.faults.faults import full_disk, live_events
from tests.faults.run import Run

SHORT_RUN = (
    room_faults.host_killed_after_a_revision,
    room_faults.guest_killed_in_an_outage,
    room_faults.host_killed_as_the_bot_throws,
    room_faults.host_stall,
    room_faults.both_killed,
)


def test_no_fault_loses_a_dart_that_was_shown_or_counts_one_twice(home, cleanup):
    run = Run(home, cleanup, seed=1)
    # A kill on a full disk is sure to find a move that was taken and not saved.
    run.round(kills=5, compound=(full_disk, live_events))
    while set(run.script.finished) != set(STARTABLE):
        run.play(bursts=1)
    run.audit()
    assert run.counts["kills that caught a move unsaved"]


def test_no_fault_upsets_a_refereed_match_in_two_rooms_with_a_bot(home, cleanup):
    run = room_faults.RoomsRun(home, cleanup, seed=1)
    for fault in SHORT_RUN:
        run.suffer(fault)
    run.audit()
    assert run.counts["revisions"]
    assert run.counts["darts by the bot"]
