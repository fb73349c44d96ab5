import json

import ifaddr
import pytest

from boardd.config.config import WebSettings
from boardd.web import links
from tests.rigs.daemon import boardd
from tests.rigs.site import COMMAND, Site

HEADING = "Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT\n"


def secret(number):
    return f"screen-{number:032x}"


def test_only_a_chosen_screen_is_given_the_player_link(launch, client, home):
    site = Site(daemon := launch(web={"hosts": ["darts.example"]}))

    def told(token, **headers):
        return json.loads(site.ask("/api/screen", token, **headers).body)

    def choose(code, token=site.control):
        return site.ask("/api/screens", token, {"type": "choose", "code": code}).status

    for token in (None, site.watch, site.play):
        assert site.ask("/api/screen", token).status == 400
    first, second = told(secret(1)), told(secret(2))
    assert first.keys() == {"origin", "is_local", "code"}
    assert first["code"] == told(secret(1))["code"] != second["code"]
    assert site.ask("/api/boards", secret(1)).status == 401
    assert [choose(first["code"], site.play), choose(first["code"])] == [403, 200]
    assert choose(first["code"]) == 400
    assert told(secret(1))["qr"] == [*links.qr_rows(f"https://darts.example/#token={site.play}")]
    assert told(secret(1), Host="darts.example:8443")["origin"] == "https://darts.example:8443"
    assert told(secret(2)) == second
    assert site.ask(COMMAND, secret(1), {"type": "abort"}).status == 403
    assert secret(1) not in (home / "data/tokens.json").read_text()
    client.board("den").connected()
    published = b"".join(message.payload for message in client.messages).decode()
    assert site.play not in published + daemon.log

    for number in range(3, 11):
        told(secret(number))
    assert choose(second["code"]) == 400

    printed = boardd(home, "pair", "-c", daemon.config, "--screen", "HDMI").stdout
    kiosk = printed.strip().removeprefix(f"http://127.0.0.1:{site.port}/#screen=")
    daemon.links("--revoke", "watch")
    assert "qr" in told(kiosk)
    daemon.links("--revoke")
    assert {site.ask("/api/boards", each).status for each in (kiosk, secret(1))} == {401}


@pytest.fixture
def network(monkeypatch, tmp_path):
    """Gives what sets the machine's adapters, and its default routes with their metrics."""

    def network(addresses, **metrics):
        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
            for name, address in {"lo": "127.0.0.1", **addresses}.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(links, "ROUTES", tmp_path / "route")
        rows = (
            f"{name} 00000000 0100000A 0003 0 0 {n} 00000000 0 0 0\n" for name, n in metrics.items()
        )
        links.ROUTES.write_text(HEADING + "".join(rows))

    return network


def test_a_phone_is_given_the_address_that_it_can_reach(network):
    def origin(listen, arrived_at="127.0.0.1"):
        return links.origin_for_phones(WebSettings(listen=f"{listen}:8180"), None, arrived_at)

    several = {"docker0": "172.17.0.1", "eth0": "10.0.0.5", "wlan0": "192.168.1.7"}
    network(several, eth0=1000, wlan0=600)
    assert origin("0.0.0.0") == origin("[::]", "::1") == "http://192.168.1.7:8180"
    assert origin("0.0.0.0", "10.0.0.5") == "http://10.0.0.5:8180"
    assert origin("[::]", "::ffff:10.0.0.5") == "http://10.0.0.5:8180"
    assert origin("127.0.0.1") is None
    network({"eth0": "169.254.3.3", "wlan0": "192.168.1.9"})
    assert origin("0.0.0.0") == "http://192.168.1.9:8180"
    network({})
    assert origin("0.0.0.0") is None
