"""What aiomqtt gets wrong, against a broker that is only a socket, so that it can misbehave."""

import asyncio
import socket
import struct
from contextlib import suppress

import aiomqtt
import pytest

from boardd.drivers.transports.broker import BrokerClient

CONNACK, DISCONNECT = b"\x20\x02\0\0", b"\xe0\0"


@pytest.fixture
def door(cleanup):
    return cleanup.enter_context(socket.create_server(("127.0.0.1", 0)))


def greet(door):
    line, _ = door.accept()
    line.recv(1024)
    line.sendall(CONNACK)
    return line


def test_messages_that_come_with_a_reset_are_read_and_the_reset_is_noticed(door):
    async def listen():
        greeting, heard = asyncio.create_task(asyncio.to_thread(greet, door)), []
        async with BrokerClient(*door.getsockname(), keepalive=3600) as client:
            with await greeting as line:
                line.sendall(b"".join(b"\x30\x04\0\x01t" + each for each in (b"1", b"2", b"3")))
                line.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            with suppress(aiomqtt.MqttError):
                async with asyncio.timeout(30):
                    async for message in client.messages:
                        heard.append(message.payload)
        return heard

    assert pytest.importorskip("uvloop").run(listen()) == [b"1", b"2", b"3"]


def test_a_broker_that_answers_too_late_is_hung_up_on(door):
    async def connect():
        with pytest.raises(aiomqtt.MqttError):
            await BrokerClient(*door.getsockname(), timeout=0.05).__aenter__()
        line, _ = door.accept()
        line.settimeout(30)
        with line, line.makefile("rb") as said:
            return await asyncio.to_thread(said.read)

    assert asyncio.run(connect()).endswith(DISCONNECT)
