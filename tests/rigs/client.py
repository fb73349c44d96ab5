"""An outside program on the broker. It knows the documented topics, and none of our code."""

import json
import uuid

import paho.mqtt.client as paho

from tests.rigs.waiting import until


class Client:
    def __init__(self, port, prefix="boardd", prepare=lambda client: None):
        self.prefix = prefix
        self.messages = []
        self.subscriptions = 0
        self.mqtt = paho.Client(paho.CallbackAPIVersion.VERSION2)
        self.mqtt.on_connect = lambda client, *_: client.subscribe("#", qos=1)
        self.mqtt.on_subscribe = self._on_subscribe
        self.mqtt.on_message = lambda _client, _data, message: self.messages.append(message)
        self.mqtt.reconnect_delay_set(0.05, 0.05)
        prepare(self.mqtt)
        self.mqtt.connect_async("127.0.0.1", port)
        self.mqtt.loop_start()
        until(lambda: self.subscriptions, "the subscription")

    def _on_subscribe(self, *_):
        self.subscriptions += 1

    def close(self):
        self.mqtt.disconnect()
        self.mqtt.loop_stop()

    def board(self, name):
        return BoardTopics(self, name)

    def availability(self):
        return [m.payload.decode() for m in self.messages if m.topic.endswith("/availability")]


class BoardTopics:
    def __init__(self, client, name):
        self.client = client
        self.base = f"{client.prefix}/{name}"

    def all(self, channel):
        topic = f"{self.base}/{channel}"
        return [
            json.loads(m.payload)
            for m in list(self.client.messages)
            if m.topic == topic and m.payload
        ]

    def latest(self, channel, condition=lambda _: True):
        """Wait until the newest message on a channel meets the condition."""
        topic = f"{self.base}/{channel}"

        def newest():
            messages = reversed(list(self.client.messages))
            return next(
                (json.loads(m.payload) for m in messages if m.topic == topic and m.payload), None
            )

        return until(
            lambda: (message := newest()) and condition(message) and message,
            lambda: f"{topic}, which is {newest()}",
        )

    def connected(self):
        return self.latest("status", lambda status: status["connected"])

    def down(self, reason):
        return self.latest("status", lambda status: reason in (status["reason"] or ""))

    def state(self, **expected):
        return self.latest("state", lambda state: expected.items() <= state.items())

    def scores(self, *expected):
        return self.latest(
            "state", lambda s: tuple(side["score"] for side in s["sides"]) == expected
        )

    def events(self, kind, count):
        """Wait for so many events of one type, and return all there are."""

        def found():
            by_seq = {event["seq"]: event for event in self.all("event") if event["type"] == kind}
            return list(by_seq.values())

        until(lambda: len(found()) >= count, lambda: f"{count} {kind} events, not {found()}")
        return found()

    def publish(self, payload, retain=False):
        self.client.mqtt.publish(f"{self.base}/command", payload, qos=1, retain=retain)

    def send_raw(self, payload, is_its=lambda reply: True):
        before = len(self.all("reply"))
        self.publish(payload)
        return until(lambda: [*filter(is_its, self.all("reply")[before:])], "a reply")[0]

    def send(self, kind, **fields):
        command = {"type": kind, "id": uuid.uuid4().hex, **fields}
        return self.send_raw(
            json.dumps(command), lambda reply: reply["id"] in (command["id"], None)
        )

    def do(self, kind, **fields):
        reply = self.send(kind, **fields)
        assert reply["ok"], reply
        return reply

    def start(self, game="x01", players=("Ann", "Bo"), **options):
        self.do("start", game=game, players=players, options=options)

    def throw(self, darts):
        for segment in darts.split():
            self.do("dart", segment=segment)

    def darts(self):
        return " ".join(dart["segment"] for dart in self.do("darts")["darts"])
