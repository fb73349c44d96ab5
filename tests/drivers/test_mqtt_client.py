"""What aiomqtt gets wrong, against a broker that is only a socket, so that it can misbehave."""

import asyncio
import socket
import struct
from contextlib import suppress

import aiomqtt
import pytest

from boardd.drivers.transports import mqtt_client
from boardd.drivers.transports.broker import Broker

CONNACK, DISCONNECT = b"\x20\x02\0\0", b"\xe0\0"


@pytest.fixture
def server(cleanup):
    return cleanup.enter_context(socket.create_server(("127.0.0.1", 0)))


def client_of(server):
    return mqtt_client.MqttClient(Broker(*server.getsockname()), None)


def greet(server):
    line, _ = server.accept()
    line.recv(1024)
    line.sendall(CONNACK)
    return line


def test_messages_that_come_with_a_reset_are_read_and_the_reset_is_noticed(server, monkeypatch):
    monkeypatch.setattr(mqtt_client, "KEEPALIVE_SECONDS", 3600)

    async def listen():
        greeting, heard = asyncio.create_task(asyncio.to_thread(greet, server)), []
        async with client_of(server) as client:
            with await greeting as line:
                line.sendall(b"".join(b"\x30\x04\0\x01t" + each for each in (b"1", b"2", b"3")))
                line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            with suppress(aiomqtt.MqttError):
                async with asyncio.timeout(30):
                    async for message in client.messages:
                        heard.append(message.payload)
        return heard

    assert pytest.importorskip("uvloop").run(listen()) == [b"1", b"2", b"3"]


def test_a_broker_that_answers_too_late_is_hung_up_on(server, monkeypatch):
    monkeypatch.setattr(mqtt_client, "ANSWER_SECONDS", 0.05)

    async def connect():
        with pytest.raises(aiomqtt.MqttError):
            await client_of(server).__aenter__()
        line, _ = server.accept()
        line.settimeout(30)
        with line, line.makefile("rb") as said:
            return await asyncio.to_thread(said.read)

    assert asyncio.run(connect()).endswith(DISCONNECT)


def test_a_subscription_that_is_never_answered_times_out(server, monkeypatch):
    async def subscribe():
        greeting = asyncio.create_task(asyncio.to_thread(greet, server))
        async with client_of(server) as client:
            with await greeting, monkeypatch.context() as patch:
                patch.setattr(mqtt_client, "ANSWER_SECONDS", 0.05)
                with pytest.raises(aiomqtt.MqttError, match="timed out"):
                    await client.subscribe_to(["t"])

    asyncio.run(subscribe())


def test_a_cancellation_that_comes_with_the_answer_is_not_lost(server):
    async def subscribe():
        greeting = asyncio.create_task(asyncio.to_thread(greet, server))
        async with client_of(server) as client:
            subscribing = asyncio.create_task(client.subscribe_to(["t"]))
            answer = client.paho.on_subscribe
            client.paho.on_subscribe = lambda *args: (answer(*args), subscribing.cancel())
            with await greeting as line:
                request = await asyncio.to_thread(line.recv, 1024)
                line.sendall(b"\x90\x03" + request[2:4] + b"\x01")
                await asyncio.wait([subscribing])
        return subscribing.cancelled()

    assert asyncio.run(subscribe())


def test_a_socket_that_closes_just_after_a_publish_is_not_watched(server):
    async def publish():
        faults = []
        asyncio.get_running_loop().set_exception_handler(lambda _, fault: faults.append(fault))
        greeting = asyncio.create_task(asyncio.to_thread(greet, server))
        async with client_of(server) as client:
            (await greeting).close()
            client.paho.publish("t", "never sent")
            while client.paho.socket():
                client.paho.loop_read()
            await asyncio.sleep(0)
        return faults

    assert not asyncio.run(publish())


def test_a_socket_that_was_reset_just_before_a_publish_is_not_watched(server):
    async def publish():
        faults = []
        asyncio.get_running_loop().set_exception_handler(lambda _, fault: faults.append(fault))
        greeting = asyncio.create_task(asyncio.to_thread(greet, server))
        async with client_of(server) as client:
            with await greeting as line:
                line.sendall(b"\x30\x04\0\x01t1" * 2)
                line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            await anext(client.messages)
            client.paho.publish("t", "never sent")
            with suppress(aiomqtt.MqttError):
                async for _ in client.messages:
                    pass
        return faults

    assert not pytest.importorskip("uvloop").run(publish())
