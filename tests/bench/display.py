"""A subscriber with no thread of its own, so that it adds as little as it can to a time."""

import json
import socket
import time

import paho.mqtt.client as paho

# Between darts, so that each finds the daemon idle, as a real one does.
PAUSE_SECONDS = 0.01


def connection(port):
    client = paho.Client(paho.CallbackAPIVersion.VERSION2)
    client.connect("127.0.0.1", port, keepalive=3600)
    client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return client


class Display:
    def __init__(self, port, board, channels=("state",)):
        self._base = f"boardd/{board}"
        self._arrived = self.payload = self._latest_topic = None
        self.awaited = "/state"
        self.spans = []
        # Apart, or the kernel would delay the display's acknowledgements after each command.
        self._mqtt, self._remote = connection(port), connection(port)
        self._mqtt.on_message = self._on_message
        self.time(lambda: self._mqtt.subscribe([(f"{self._base}/{name}", 0) for name in channels]))

    def _on_message(self, _client, _data, message):
        self._latest_topic = message.topic
        if message.topic.endswith(self.awaited) and not self._arrived:
            self._arrived, self.payload = time.perf_counter(), message.payload

    def time(self, cause, pause=PAUSE_SECONDS, unless=None):
        """Milliseconds from the cause to the next state, or None if `unless` comes first."""
        self._arrived, self._latest_topic, began = None, "", time.perf_counter()
        cause()
        while not self._arrived:
            if unless and self._latest_topic.endswith(unless):
                return None
            self._mqtt.loop(1)
            assert time.perf_counter() - began < 60, "no state came"
        while time.perf_counter() < self._arrived + pause:
            self._mqtt.loop(pause)
        self.spans.append((began, self._arrived))
        return 1000 * (self._arrived - began)

    def drain(self):
        for _ in range(3):
            self._mqtt.loop(0.001)

    def command(self, command, pause=PAUSE_SECONDS):
        payload = json.dumps(command)
        return self.time(lambda: self._remote.publish(f"{self._base}/command", payload), pause)

    @property
    def state(self):
        return json.loads(self.payload)
