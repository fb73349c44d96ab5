"""Appends each of a board's events to a file, once: python logger.py HOST PORT BOARD FILE"""

import json
import sys
from pathlib import Path

import paho.mqtt.client as mqtt

host, port, board, name = sys.argv[1:]
file = Path(name)
file.touch()
last = max((json.loads(line)["seq"] for line in file.read_text().splitlines()), default=0)


def ask_for_what_was_missed(client):
    command = {"type": "events", "since": last, "id": f"events-since-{last}"}
    client.publish(f"boardd/{board}/command", json.dumps(command), qos=1)


def on_connect(client, *_):
    client.subscribe([(f"boardd/{board}/{topic}", 1) for topic in ("event", "reply", "status")])


def on_message(client, userdata, message):
    global last
    body = json.loads(message.payload or "{}")
    events = [body] if message.topic.endswith("/event") else body.get("events", [])
    # A restore leaves a gap in the numbers. Only the answer to our question may cross one.
    is_answer = body.get("id") == f"events-since-{last}"
    for event in events:
        if is_answer or event["seq"] == last + 1:
            with file.open("a") as log:
                print(json.dumps(event), file=log)
            last = event["seq"]
    # A status comes whenever this or the daemon connects.
    if message.topic.endswith("/status") or body.get("more") or body.get("seq", 0) > last:
        ask_for_what_was_missed(client)


client = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2)
client.on_connect, client.on_message = on_connect, on_message
client.connect_async(host, int(port))
client.loop_forever(retry_first_connection=True)
