import json
import subprocess

import trustme
from websockets.sync.client import connect as open_socket

from tests.rigs.broker import Mosquitto
from tests.rigs.waiting import until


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
