from tests.rigs.clock import WallClock


def test_a_clock_that_jumps_disturbs_no_filter_hold_or_order(launch, client, cable, home):
    clock, den = WallClock(home), client.board("den")
    clock.set("-30y")
    table = {
        "port": cable.plug().path,
        "settle_seconds": 0,
        "repeat_ms": 10_000,
        "takeout_seconds": 120,
    }
    daemon = launch({"den": {"driver": "lines", **table}}, **clock.environment)
    den.connected()
    den.start()
    for count, (offset, bed) in enumerate([("-30y", "T20"), ("+0", "S1"), ("-1d", "S2")], 1):
        clock.set(offset)
        cable.say(bed)
        den.events("dart", count)
    clock.set("+5y")
    cable.say("S2 S3")
    assert [event["reason"] for event in den.events("ignored", 2)] == ["repeat", "takeout"]
    times = [event["time"] for event in den.events("dart", 3)]
    assert times[0] < times[2] < times[1]
    assert client.availability() == ["online"]
    daemon.kill()
    clock.set("-30y")
    daemon.start_again()
    assert den.darts() == "T20 S1 S2"
