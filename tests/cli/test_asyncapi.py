"""The AsyncAPI document, against the topics, the broker's ACL and a real daemon."""

import json
import re
from typing import get_args

import pytest
from jsonschema import Draft7Validator

from boardd.protocol.topics import Channel
from tests.rigs.competitions import Desk
from tests.rigs.daemon import ROOT, boardd
from tests.rigs.waiting import until

TEXT = (ROOT / "docs" / "asyncapi.json").read_text()
DOCUMENT = json.loads(TEXT)
BETWEEN_DAEMONS = (
    r"boardd/(\w+/(match|visit|view)|_records/.*|_competitions/\w+/(calls|reports/.*))"
)


def channel_of(topic):
    for name, channel in DOCUMENT["channels"].items():
        if re.fullmatch(re.sub(r"{\w+}", "[^/]+", channel["address"]), topic):
            return name
    is_left_out = re.fullmatch(BETWEEN_DAEMONS, topic) or topic.startswith("homeassistant/")
    assert is_left_out, f"{topic} is not in the document"
    return None


def validator_of(name):
    payload = DOCUMENT["channels"][name]["messages"][name]["payload"]
    return Draft7Validator({"allOf": [payload], "components": DOCUMENT["components"]})


def test_the_document_is_what_the_models_say(home):
    is_fresh = boardd(home, "schema", "--asyncapi").stdout == TEXT
    assert is_fresh, "run `make reference`"


def test_it_has_every_topic_of_a_board_and_all_that_the_acl_names():
    for channel in get_args(Channel):
        assert channel_of(f"boardd/den/{channel}") in (channel, None)
    acl = (ROOT / "systemd" / "mosquitto" / "boardd.acl").read_text()
    rules = re.findall(r"^topic (read|write) (boardd/[^#\n]+)$", acl, re.MULTILINE)
    actions = {(right, DOCUMENT["operations"][channel_of(t)]["action"]) for right, t in rules}
    assert actions == {("read", "send"), ("write", "receive")}


def test_all_that_a_daemon_publishes_conforms(wired, cable, client, broker, connect):
    den = wired()
    den.start(start=60)
    cable.say("S20 BUTTON")
    den.events("next", 2)
    den.throw("T19 T20")
    for command in ("undo", "redo", "next", "events", "darts", "abort", "resume", "redo"):
        den.send(command)
    den.throw("D20")
    Desk(den.daemon).create(["Ann", "Bo", "Cy"], boards=["den"])

    def seen(listener):
        return {channel_of(message.topic) for message in list(listener.messages)} - {None}

    until(lambda: seen(client) == set(DOCUMENT["channels"]), lambda: seen(client))
    for message in list(client.messages):
        if name := channel_of(message.topic):
            is_json = DOCUMENT["channels"][name]["messages"][name]["contentType"] != "text/plain"
            text = message.payload.decode()
            validator_of(name).validate(json.loads(text) if is_json else text)
            assert message.qos == DOCUMENT["operations"][name]["bindings"]["mqtt"]["qos"]

    operations = DOCUMENT["operations"].items()
    retained = {name for name, each in operations if each["bindings"]["mqtt"]["retain"]}
    latecomer = connect(broker.port)
    until(
        lambda: (
            {channel_of(m.topic) for m in list(latecomer.messages) if m.retain} - {None} == retained
        )
    )

    record = den.latest("record")
    record["darts"][0][4] = 20
    assert not validator_of("record").is_valid(record)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("command", {"type": "dart"}),
        ("command", {"segment": "T20"}),
        ("event", {"seq": 1}),
        ("event", {"type": "ignored", "segment": "T20", "reason": "none"}),
        ("availability", "away"),
    ],
)
def test_a_wrong_message_does_not_conform(name, message):
    assert not validator_of(name).is_valid(message)
