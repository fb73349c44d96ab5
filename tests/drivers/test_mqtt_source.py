from tests.rigs.daemon import NO_FILTERS


def test_a_board_follows_another_with_its_button_and_positions(launch, client, cable):
    launch(
        {
            "garage": {"driver": "lines", "port": cable.plug().path, **NO_FILTERS},
            "den": {"driver": "mqtt", "topic": "boardd/garage/hit", **NO_FILTERS},
        }
    )
    garage, den = client.board("garage"), client.board("den")
    garage.connected()
    den.connected()
    den.start()
    cable.say("T20 BUTTON")
    den.events("next", 2)
    garage.start()
    garage.do("dart", segment="S5", x=-20, y=60.5)
    assert den.scores(441, 496)["turn"]["darts"] == [{"n": 4, "segment": "S5", "x": -20, "y": 60.5}]


def test_a_retained_hit_never_scores(launch, client):
    client.mqtt.publish("esp32/dart", "T20", qos=1, retain=True).wait_for_publish()
    launch({"den": {"driver": "mqtt", "topic": "esp32/dart"}})
    den = client.board("den")
    den.connected()
    client.mqtt.publish("esp32/dart", "105", qos=1)
    assert den.latest("hit")["segment"] == "S5"
    assert len(den.all("hit")) == 1


def test_a_follower_takes_quick_darts_and_passes_none_on(launch, client):
    launch(
        {
            "garage": {"driver": "manual"},
            "den": {"driver": "mqtt", "topic": "boardd/garage/hit"},
            "shed": {"driver": "mqtt", "topic": "boardd/den/hit"},
        }
    )
    for name in ("garage", "den", "shed"):
        client.board(name).connected()
        client.board(name).start()
    client.board("garage").throw("T20 T20")
    assert client.board("den").scores(381, 501)
    client.mqtt.publish("boardd/den/hit", "S1", qos=1)
    assert client.board("shed").scores(500, 501)
