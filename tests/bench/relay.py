"""The floor: a line from a serial port, one synced commit, one dump, one publish. No rules."""

import asyncio
import socket
import sqlite3
import sys

import aiomqtt
import serial
from pydantic import BaseModel


class State(BaseModel):
    seq: int
    segment: str


async def relay(port_path, broker_port, database_path):
    database = sqlite3.connect(database_path, isolation_level=None)
    database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
    database.execute("CREATE TABLE IF NOT EXISTS hits (segment)")
    port, arrived = serial.Serial(port_path, timeout=0), asyncio.Queue()
    asyncio.get_running_loop().add_reader(port.fileno(), lambda: arrived.put_nowait(port.read(64)))
    no_delay = [(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)]
    async with aiomqtt.Client("127.0.0.1", int(broker_port), socket_options=no_delay) as client:
        await client.publish("boardd/relay/state", "{}", qos=1, retain=True)
        while True:
            for segment in (await arrived.get()).decode().split():
                seq = database.execute("INSERT INTO hits VALUES (?)", [segment]).lastrowid
                state = State(seq=seq, segment=segment).model_dump_json()
                await client.publish("boardd/relay/state", state, qos=1, retain=True)


if __name__ == "__main__":
    asyncio.run(relay(*sys.argv[1:]))
