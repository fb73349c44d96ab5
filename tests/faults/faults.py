"""What can go wrong. Each fault throws, and yields at its worst, when a kill may be added."""

import json
import socket
import time
from contextlib import closing, contextmanager

import paho.mqtt.client as paho

from tests.faults.evening import without_nagle
from tests.rigs.client import Client
from tests.rigs.waiting import is_listening, until

FLOOD_ROUNDS = 300
# Enough to fill the sockets' buffers.
DEAF_BURSTS = 400
PAGE_REQUEST = (
    b"GET /api/boards/den/socket HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
    b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


@contextmanager
def nothing_else(run):
    run.throw_and_pause()
    yield


@contextmanager
def live_events(run):
    """Events are held back after a restart, so most kills find none on their way."""
    run.await_events()
    run.throw_and_pause()
    yield


@contextmanager
def broker_restart(run):
    if is_in_flight := run.random.random() < 0.5:
        run.throw_and_pause()
    run.broker.stop()
    if not is_in_flight:
        run.throw_and_pause()
    run.witness.excused_seq = run.witness.thrown_seq
    yield
    run.broker.start()


@contextmanager
def broker_stall(run):
    with run.broker.frozen():
        run.throw_and_pause()
        time.sleep(run.random.uniform(0.1, 1))
        yield


@contextmanager
def unplugged_mid_frame(run):
    run.throw_and_pause()
    # Were it kept, it would score a treble 2 or spoil the next dart.
    run.cable.send(b"T2")
    # Whole frames that are still in a cable go with it, which no daemon can help.
    run.settle()
    time.sleep(0.02)
    run.cable.unplug()
    run.wait(lambda: not run.witness.status["connected"], "the board to be missed")
    yield
    run.cable.plug()


@contextmanager
def full_disk(run):
    with run.daemon.full_disk():
        run.throw_and_pause()
        run.wait(lambda: run.witness.status["health"]["storage"], "the disk to be found full")
        yield


@contextmanager
def slow_disk(run):
    with run.disk.slow():
        run.throw_and_pause()
        run.wait(run.disk.writes_begun, "a slow write")
        time.sleep(run.random.uniform(0, 2.5))
        yield


@contextmanager
def clock_jump(run):
    run.throw_and_pause()
    run.clock.set(run.random.choice(["-30y", "-1d", "-1h", "+0", "+1h", "+1d", "+5y"]))
    yield


@contextmanager
def deaf_subscribers(run):
    """One at the broker and one at the page's socket."""
    subscriber = paho.Client(paho.CallbackAPIVersion.VERSION2)
    subscriber.connect("127.0.0.1", run.broker.port)
    subscriber.subscribe("#", qos=0)
    until(lambda: is_listening(run.daemon.web_port), "the page")
    with subscriber.socket(), socket.socket() as page:
        page.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        page.connect(("127.0.0.1", run.daemon.web_port))
        page.sendall(PAGE_REQUEST)
        assert b" 101 " in page.recv(64, socket.MSG_PEEK)
        run.play(DEAF_BURSTS)
        run.throw_and_pause()
        yield


@contextmanager
def flood(run):
    """Of commands that must change nothing."""
    payloads = [
        "{not json",
        '{"type": "darts"}',
        '{"type": "dart", "segment": "T21"}',
        '{"type": "dart", "segment": "T20", "if_seq": 0}',
        json.dumps(run.recent_commands[-1]),
    ]
    with closing(Client(run.broker.port, prepare=without_nagle)) as flooder:
        flooder.mqtt.unsubscribe("#")
        den = flooder.board("den")
        for payload in payloads * FLOOD_ROUNDS:
            den.publish(payload)
        run.throw_and_pause()
        # Acknowledgements come in order, so the broker then has it all.
        until(flooder.mqtt.publish("flood/end", qos=1).is_published, "the flood to be taken")
        yield


FAULTS = (
    live_events,
    broker_restart,
    broker_stall,
    unplugged_mid_frame,
    full_disk,
    slow_disk,
    clock_jump,
    deaf_subscribers,
    flood,
)
