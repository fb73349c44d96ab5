"""What Prometheus is told, read back with its own parser."""

from prometheus_client.parser import text_string_to_metric_families

from tests.rigs.site import Site
from tests.rigs.waiting import until


def scrape(site):
    families = text_string_to_metric_families(site.ask("/metrics", site.watch).body.decode())
    return {
        (sample.name.removeprefix("boardd_"), *sample.labels.values()): sample.value
        for family in families
        for sample in family.samples
    }


def test_it_counts_from_the_start_and_names_no_player(wired, cable):
    den = wired(repeat_ms=2000)
    cable.say("S1")
    den.events("ignored", 1)
    den.start(players=["Annabel", "Bo"])
    cable.say("T20 T20")
    den.events("ignored", 2)
    den.throw("S5")
    den.do("undo")
    cable.unplug()
    den.latest("status", lambda status: not status["connected"])
    site = Site(den.daemon)
    assert scrape(site)["board_connected", "den"] == 0
    cable.plug()
    den.connected()

    found = scrape(site)
    assert found["darts_total", "den"] == 2
    ignored = {key[2]: n for key, n in found.items() if key[0] == "ignored_hits_total" and n}
    assert ignored == {"no_game": 1, "repeat": 1}
    assert found["revisions_total", "den", "undo"] == 1
    assert found["revisions_total", "den", "revise"] == 0
    assert found["board_reconnects_total", "den"] == found["board_connected", "den"] == 1
    assert (
        found["commit_seconds_count", "den"] == found["commit_seconds_bucket", "den", "+Inf"] == 6
    )
    assert found["commit_seconds_sum", "den"] > 0
    assert found["process_resident_memory_bytes",] > 0
    assert b"Annabel" not in site.ask("/metrics", site.watch).body


def test_it_takes_the_watch_token_and_follows_the_boards_and_the_broker(launch, broker):
    site = Site(launch({"café": {"driver": "manual"}}, web={"hosts": ["darts.example"]}))
    assert [site.ask("/metrics", token).status for token in (None, "wrong")] == [401, 401]
    assert site.ask("/%6detrics").status == 401
    assert scrape(site)["darts_total", "café"] == 0
    newer = site.ask("/metrics", site.watch, Accept="application/openmetrics-text;version=1.0.0")
    assert newer.body.endswith(b"# EOF\n")
    for odd in ("application/openmetrics-text;version=x.1", "text/plain;version=;escaping", ";=,"):
        assert site.ask("/metrics", site.watch, Accept=odd).status == 200

    assert (
        site.ask("/api/setup/boards", site.control, {"name": "attic", "driver": "manual"}).status
        == 200
    )
    assert scrape(site)["darts_total", "attic"] == 0
    assert site.ask("/api/setup/boards/attic/remove", site.control, {}).status == 200
    assert not [key for key in scrape(site) if "attic" in key]

    until(lambda: scrape(site)["broker_connected",])
    assert scrape(site)["broker_reconnects_total",] == 0
    broker.stop()
    broker.start()
    until(lambda: scrape(site)["broker_reconnects_total",] == 1)
