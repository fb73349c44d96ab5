import json
import os
import signal
import socket
from pathlib import Path

import paho.mqtt.client as paho
import pytest
from websockets.sync.client import connect as open_socket

from tests.rigs.daemon import NO_FILTERS, Daemon, boardd, configure
from tests.rigs.own_broker import broker_of, has_ended, launcher, memory_mib
from tests.rigs.waiting import free_port, is_listening, until

MANUAL = {"den": {"driver": "manual"}}
on_both = pytest.mark.parametrize("broker_name", ["Mosquitto", "iotcore"])


@pytest.fixture
def own(launch, connect, broker_name):
    port = free_port()
    daemon = launch(mqtt={"embedded_port": port}, **launcher(broker_name))
    daemon.logged(f"running {broker_name} as")
    den = connect(port).board("den")
    den.daemon, den.port = daemon, port
    den.connected()
    return den


@pytest.fixture
def occupy(cleanup):
    """Another program listens on a port, and answers nothing."""
    return lambda port: cleanup.enter_context(socket.create_server(("127.0.0.1", port)))


@on_both
def test_it_carries_a_burst_and_refuses_large_commands_by_reply(own, connect):
    own.start(start=10_000)
    for _ in range(300):
        own.publish('{"type": "dart", "segment": "S1"}')
    own.scores(9850, 9850)
    assert [dart["n"] for dart in own.events("dart", 300)] == list(range(1, 301))
    until(lambda: len(own.all("reply")) == 301)
    assert own.send_raw(b" " * 3_000_000 + b"{}")["error"]["code"] == "too_large"
    assert connect(own.port).board("den").scores(9850, 9850)


@on_both
def test_it_listens_on_loopback_only(own):
    descriptors = Path(f"/proc/{broker_of(own.daemon)}/fd").iterdir()
    its_own = {os.path.realpath(each).rpartition("/")[2] for each in descriptors}
    tables = "".join(file.read_text() for file in Path("/proc/net").glob("tcp*"))
    sockets = [line.split() for line in tables.splitlines()]
    listening = [s[1] for s in sockets if s[3] == "0A" and f"socket:[{s[9]}]" in its_own]
    assert listening == [f"0100007F:{own.port:04X}"]


@on_both
def test_it_is_restarted_and_ends_with_the_daemon_however_that_ends(own, connect):
    daemon = own.daemon
    own.start()
    os.kill(broker_of(daemon), signal.SIGKILL)
    daemon.logged("as it was ended by signal 9")
    daemon.logged("on the broker", times=2)
    assert connect(own.port).board("den").scores(501, 501)

    broker = broker_of(daemon)
    daemon.kill()
    until(lambda: has_ended(broker))
    daemon.start_again()
    watcher = connect(own.port)
    until(lambda: watcher.availability() == ["online"])
    os.killpg(daemon.process.pid, signal.SIGINT)
    assert daemon.process.wait() == 0
    assert not is_listening(own.port)
    until(lambda: watcher.availability() == ["online", "offline"])
    assert "Traceback" not in daemon.log


@pytest.mark.parametrize("broker_name", ["Mosquitto"])
def test_it_waits_for_its_port_if_that_was_taken_while_it_was_down(own, occupy):
    broker = broker_of(own.daemon)
    with own.daemon.frozen():
        os.kill(broker, signal.SIGKILL)
        until(lambda: has_ended(broker))
        stranger = occupy(own.port)
    own.daemon.logged("cannot restart Mosquitto: Address already in use")
    stranger.close()
    own.daemon.logged("on the broker", times=2)


ODD_CLIENTS = {
    "an id with a slash": {"client_id": "tv/1"},
    "MQTT Explorer's subscriptions": {"topics": ["#", "$SYS/#"]},
    "keepalive 0": {"keepalive": 0},
    "MQTT 5": {"protocol": paho.MQTTv5},
    "a topic that is not ASCII": {"publishes": "é/x"},
}


def odd_client(port, cleanup, topics=("#",), keepalive=60, publishes=None, **options):
    """It tries once. Return the topics that it has heard, with `None` if it was dropped."""
    heard = []
    client = paho.Client(paho.CallbackAPIVersion.VERSION2, reconnect_on_failure=False, **options)

    def on_connect(*_):
        if publishes:
            client.publish(publishes, "hello")
        client.subscribe([(topic, 0) for topic in topics])

    client.on_connect = on_connect
    client.on_message = lambda _client, _data, message: heard.append(message.topic)
    client.on_disconnect = lambda *_: heard.append(None)
    client.connect("127.0.0.1", port, keepalive)
    client.loop_start()
    cleanup.callback(client.loop_stop)
    cleanup.callback(client.disconnect)
    return heard


@pytest.mark.parametrize("broker_name", ["Mosquitto"])
def test_mosquitto_serves_every_odd_client(own, cleanup):
    clients = {name: odd_client(own.port, cleanup, **how) for name, how in ODD_CLIENTS.items()}
    until(lambda: all("boardd/den/state" in heard for heard in clients.values()), lambda: clients)
    own.start()
    own.throw("T20")
    until(lambda: all("boardd/den/hit" in heard for heard in clients.values()), lambda: clients)
    assert "restarting" not in own.daemon.log


@pytest.mark.parametrize("broker_name", ["iotcore"])
def test_iotcore_drops_some_odd_clients_and_serves_the_rest(own, cleanup, connect):
    names = "MQTT Explorer's subscriptions", "keepalive 0", "MQTT 5"
    clients = {name: odd_client(own.port, cleanup, **ODD_CLIENTS[name]) for name in names}
    until(lambda: all(None in heard for heard in clients.values()), lambda: clients)
    connect(own.port).board("den").start()
    assert "restarting" not in own.daemon.log


@pytest.mark.parametrize("broker_name", ["iotcore"])
@pytest.mark.parametrize("odd", ["an id with a slash", "a topic that is not ASCII"])
@pytest.mark.slow
def test_iotcore_is_restarted_when_a_client_jams_it(own, cleanup, connect, odd):
    own.start()
    own.throw("T20")
    heard = odd_client(own.port, cleanup, **ODD_CLIENTS[odd])
    if "client_id" in ODD_CLIENTS[odd]:
        # iotcore refuses the id, and jams when the client tries again, as `mosquitto_sub` does.
        until(lambda: None in heard)
        odd_client(own.port, cleanup, **ODD_CLIENTS[odd])
    own.daemon.logged("restarting iotcore, as it takes no new clients")
    own.daemon.logged("on the broker", times=2)
    newcomer = connect(own.port).board("den")
    newcomer.connected()
    newcomer.throw("T20")
    assert newcomer.scores(381, 501)


@on_both
def test_it_does_not_keep_the_messages_that_it_has_carried(own):
    broker = broker_of(own.daemon)
    before = memory_mib(broker)
    for _ in range(640):
        own.client.messages.clear()
        own.client.mqtt.publish("other/topic", bytes(65_536))
        until(lambda: own.client.messages)
    assert memory_mib(broker) - before < 20


@pytest.mark.parametrize("broker_name", ["iotcore"])
def test_a_broker_that_clients_fill_up_is_restarted(own, cleanup):
    filler = paho.Client(paho.CallbackAPIVersion.VERSION2, reconnect_on_failure=False)
    own.client.close()
    filler.connect("127.0.0.1", own.port)
    filler.loop_start()
    cleanup.callback(filler.loop_stop)
    cleanup.callback(filler.disconnect)
    for number in range(130):
        filler.publish(f"other/{number}", bytes(2**20), retain=True)
    own.daemon.logged("grown beyond 128 MiB")
    own.daemon.logged("on the broker", times=2)


def test_iotcore_stands_in_for_a_mosquitto_that_does_not_start(home, launch):
    (home / "mosquitto").write_text("#!/bin/sh\necho 'Error: too old' >&2\nexit 3\n")
    (home / "mosquitto").chmod(0o755)
    daemon = launch(mqtt={"embedded_port": free_port()}, PATH=str(home))
    daemon.logged("Mosquitto does not start (it exited with code 3: Error: too old)")
    daemon.logged("on the broker")


def test_a_named_port_that_is_taken_is_an_error_even_if_it_is_the_default(home, occupy):
    occupy(port := free_port())
    config = configure(home, {"embedded_port": port}, MANUAL)
    result = boardd(home, "run", "-c", config, **launcher(default_ports=[port, free_port()]))
    assert (result.returncode, f'url = "mqtt://127.0.0.1:{port}"' in result.stderr) == (1, True)


def test_with_every_port_taken_it_says_what_to_set(home, occupy):
    ports = [occupy(free_port()).getsockname()[1] for _ in range(2)]
    result = boardd(home, "run", "-c", configure(home, {}, MANUAL), **launcher(default_ports=ports))
    assert (result.returncode, "set `url` or `embedded_port`" in result.stderr) == (1, True)


def test_all_parts_find_the_port_that_replaces_a_taken_default(home, cleanup, connect, occupy):
    stranger, port = occupy(default := free_port()), free_port()
    how = launcher(default_ports=[default, port])
    boards = MANUAL | {"feed": {"driver": "mqtt", "topic": "sensor/hits", **NO_FILTERS}}
    daemon = Daemon(home, {}, boards, **how).start()
    cleanup.callback(daemon.kill)
    daemon.logged(f"port {default} is taken, so boardd's own broker is on port {port}")
    client = connect(port)
    feed = client.board("feed")
    feed.connected()

    played = boardd(home, "play", "-c", daemon.config, "-b", "feed", "x01", "Ann", "Bo", **how)
    assert played.returncode == 0, played
    client.mqtt.publish("sensor/hits", "T20")
    feed.scores(441, 501)
    report = boardd(home, "doctor", "-c", daemon.config, **how).stdout
    assert f"mqtt://127.0.0.1:{port} answers" in report
    assert "ok    board feed" in report
    daemon.logged("the page is on")
    with open_socket(f"ws://127.0.0.1:{daemon.web_port}/api/wall/socket", proxy=None) as wall:
        until(lambda: "feed" in json.loads(wall.recv())["tiles"])

    daemon.kill()
    daemon.start_again()
    assert daemon.log.count(f"on the broker at mqtt://127.0.0.1:{port}") == 2
    stranger.setblocking(False)
    with pytest.raises(BlockingIOError):
        stranger.accept()


def test_daemons_that_start_together_each_get_a_port_and_their_own_commands(home, cleanup):
    how = launcher(default_ports=[free_port(), free_port()])
    daemons = []
    for name in ("Ann", "Bo"):
        (home / name).mkdir()
        daemons.append(Daemon(home / name, {}, MANUAL, **how).start())
        cleanup.callback(daemons[-1].kill)
    for daemon in daemons:
        daemon.logged("on the broker")
        boardd(home, "play", "-c", daemon.config, "x01", daemon.home.name, **how)
    for daemon in daemons:
        played = boardd(home, "play", "-c", daemon.config, stdin="T20", **how)
        assert daemon.home.name in played.stdout


@on_both
def test_doctor_names_the_port_and_recommends_mosquitto(home, occupy, broker_name):
    occupy(default := free_port())
    how = launcher(broker_name, [default, port := free_port()])
    result = boardd(home, "doctor", "-c", configure(home, {}, MANUAL), **how)
    assert result.returncode == 0, result
    assert f"on port {port}, as {default} is taken" in result.stdout
    assert ("apt install mosquitto" in result.stdout) == (broker_name == "iotcore")
