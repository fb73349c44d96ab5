import json
import os
import signal
import socket
import subprocess
from pathlib import Path

import pytest
import trustme
from websockets.sync.client import connect as open_socket

from tests.rigs.broker import Mosquitto
from tests.rigs.daemon import boardd
from tests.rigs.waiting import free_port, is_listening, until


def children_of(pid):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return [int(child) for task in tasks for child in (task / "children").read_text().split()]


@pytest.fixture
def embedded(launch, connect):
    port = free_port()
    daemon = launch(mqtt={"embedded_port": port})
    den = connect(port).board("den")
    den.daemon, den.port = daemon, port
    den.connected()
    return den


def test_the_embedded_broker_carries_a_game_and_refuses_large_commands_by_reply(embedded, connect):
    embedded.start(start=10_000)
    for _ in range(300):
        embedded.publish('{"type": "dart", "segment": "S1"}')
    embedded.scores(9850, 9850)
    assert [dart["n"] for dart in embedded.events("dart", 300)] == list(range(1, 301))
    until(lambda: len(embedded.all("reply")) == 301)
    assert embedded.send_raw(b" " * 100_000 + b"{}")["error"]["code"] == "too_large"
    assert connect(embedded.port).board("den").scores(9850, 9850)


def test_the_embedded_broker_listens_on_loopback_only(embedded):
    sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    listening = [s[1] for s in sockets if s[3] == "0A" and s[1].endswith(f":{embedded.port:04X}")]
    assert listening == [f"0100007F:{embedded.port:04X}"]


def test_the_embedded_broker_is_revived_and_goes_when_the_daemon_does(embedded):
    daemon = embedded.daemon
    embedded.start()
    [broker] = children_of(daemon.process.pid)
    os.kill(broker, signal.SIGKILL)
    daemon.logged("on the broker", times=2)
    daemon.kill()
    daemon.start_again()
    until(lambda: embedded.client.mqtt.is_connected())
    os.killpg(daemon.process.pid, signal.SIGINT)
    assert daemon.process.wait() == 0
    assert not is_listening(embedded.port)
    assert "Traceback" not in daemon.log


def test_the_embedded_broker_is_revived_after_a_topic_that_it_cannot_route(embedded):
    embedded.client.mqtt.publish("é/x", "hello")
    embedded.daemon.logged("on the broker", times=2)
    until(lambda: embedded.client.subscriptions == 2)
    embedded.start()


def test_a_taken_port_says_what_to_do(home):
    port = free_port()
    (home / "boardd.toml").write_text(f"[mqtt]\nembedded_port = {port}")
    with socket.create_server(("127.0.0.1", port)):
        result = boardd(home, "run", "--config", "boardd.toml")
    assert (result.returncode, f'url = "mqtt://127.0.0.1:{port}"' in result.stderr) == (1, True)


def test_credentials_are_used_and_never_logged(home, launch, connect):
    passwords = home / "passwords"
    subprocess.run(["mosquitto_passwd", "-c", "-b", passwords, "den", "s3cr@t/x"], check=True)
    with Mosquitto(home, f"password_file {passwords}") as broker:
        daemon = launch(mqtt={"url": broker.url, "username": "den", "password": "wr0ng"})
        daemon.logged("Not authorized")
        daemon.stop()
        launch(mqtt={"url": f"mqtt://den:s3cr%40t%2Fx@127.0.0.1:{broker.port}"})
        client = connect(broker.port, prepare=lambda c: c.username_pw_set("den", "s3cr@t/x"))
        client.board("den").connected()
    assert "wr0ng" not in daemon.log
    assert "s3cr" not in daemon.log


def certificates_in(home):
    authority, ca, pem = trustme.CA(), home / "ca.pem", home / "both.pem"
    authority.cert_pem.write_to_path(ca)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    return ca, pem


def test_tls_checks_the_broker_and_presents_a_certificate(home, launch, connect):
    ca, pem = certificates_in(home)
    settings = f"cafile {ca}\ncertfile {pem}\nkeyfile {pem}\nrequire_certificate true"
    with Mosquitto(home, f"allow_anonymous true\n{settings}") as broker:
        mqtt = {"url": f"mqtts://127.0.0.1:{broker.port}", "cert_file": "both.pem"}
        daemon = launch(mqtt=mqtt)
        daemon.logged("certificate verify failed")
        daemon.stop()
        launch(mqtt={**mqtt, "ca_file": "ca.pem"})
        den = connect(broker.port, prepare=lambda c: c.tls_set(str(ca), str(pem))).board("den")
        den.connected()
        den.start()


def test_the_systems_authorities_are_still_known_once_the_page_has_opened(home, launch):
    ca, pem = certificates_in(home)
    with Mosquitto(home, f"allow_anonymous true\ncertfile {pem}\nkeyfile {pem}") as broker:
        daemon = launch(mqtt={"url": f"mqtts://127.0.0.1:{broker.port}"}, SSL_CERT_FILE=str(ca))
        daemon.logged("the page is on")
        with open_socket(f"ws://127.0.0.1:{daemon.web_port}/api/wall/socket", proxy=None) as wall:
            until(lambda: "den" in json.loads(wall.recv())["tiles"])
