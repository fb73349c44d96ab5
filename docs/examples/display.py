"""A display that needs only the `state` topic: python display.py HOST PORT BOARD"""

import json
import sys

from paho.mqtt import subscribe


def show(client, userdata, message):
    state = json.loads(message.payload or "{}")
    up = (state.get("turn") or {}).get("side")
    scores = (
        f"{'>' if index == up else ''}{side['name']} {side['score']}"
        for index, side in enumerate(state.get("sides", []))
    )
    print("  ".join(scores) or "No game", flush=True)


host, port, board = sys.argv[1:]
subscribe.callback(show, f"boardd/{board}/state", hostname=host, port=int(port))
