"""What discovery holds. `make test-home-assistant` gives it to Home Assistant itself."""

import json

from tests.rigs.site import Site
from tests.rigs.waiting import until


def test_the_set_ups_on_offer_follow_games_and_players(den, client):
    def latest():
        sent = [m.payload for m in list(client.messages) if m.topic.endswith("/config")]
        return json.loads(sent[-1])["components"]["start"] if sent else {}

    def offers(*labels):
        until(lambda: latest().get("options") == list(labels), latest)

    offers()
    den.do("start", game="count-up", players=["Cy"], seed=7)
    den.start(start=301)
    offers("301 for Ann and Bo", "Count-Up for Cy")
    # The template is a table of commands, which is looked up with the choice.
    table = latest()["command_template"].removeprefix("{{").removesuffix("[value] }}")
    command = json.loads(table)["Count-Up for Cy"]
    assert "seed" not in json.loads(command)
    for _ in range(2):
        assert den.send_raw(command)["ok"]
    den.state(game="count-up")

    site = Site(den.daemon)
    assert site.ask("/api/player", site.control, {"type": "delete", "name": "Ann"}).status == 200
    offers("Count-Up for Cy")
