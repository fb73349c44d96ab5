"""Sharing between daemons as processes, on a real Mosquitto."""

import json
import re
import subprocess

from boardd.sharing.messages import LARGEST_ANSWER_BYTES
from boardd.sharing.worker import LONGEST_ON_A_THREAD
from tests.rigs.broker import Mosquitto
from tests.rigs.daemon import ROOT, Daemon, boardd
from tests.rigs.sharing import LoneJournal, nine_darts, shared_records, until_in_step
from tests.rigs.site import Site
from tests.rigs.waiting import until

MANUAL = {"driver": "manual"}


def standing(board, **expected):
    board.latest(
        "status", lambda status: expected.items() <= status["health"].get("sharing", {}).items()
    )


def about_records(client):
    return [message for message in list(client.messages) if "/_records/" in message.topic]


def ask(site, path, body=None):
    return json.loads(site.ask(f"/api/{path}", site.control, body).body)


def test_a_venue_has_one_record(home, broker, client, launch, launch_another):
    past = LoneJournal(home / "data", "den")
    for _ in range(20):
        past.play("Ann", "Bo")
    assert len(past.answer("matches")) > LONGEST_ON_A_THREAD
    past.close()
    first, den, shed = launch(), client.board("den"), client.board("shed")
    assert "sharing" not in den.connected()["health"]
    assert not about_records(client)

    second = launch_another({"shed": MANUAL})
    standing(shed, state="in_step", daemons=1)
    shed.start(players=("ann", "Cy"), start=301)
    shed.throw(nine_darts())
    until_in_step([first, second])
    site = Site(second)
    assert {each["name"]: each["games"] for each in ask(site, "players")} == {
        "Ann": 21,
        "Bo": 20,
        "Cy": 1,
    }
    theirs = ask(site, "history")[1]
    assert len(ask(site, f"replay?board=den&game_id={theirs['game_id']}")["states"]) == 9
    assert not boardd(home, "player", "delete", "Bo", "-c", first.config).returncode
    until_in_step([first, second])

    # The match's own daemon is gone, and the broker has lost everything.
    first.kill()
    broker.stop()
    broker.start()
    third = launch_another({"hall": MANUAL})
    standing(client.board("hall"), state="in_step")
    assert (shown := shared_records(third)) == shared_records(first)
    assert (len(shown["records"]), [*shown["players"]]) == (21, ["Ann", "Cy"])
    assert "in step with 1 other daemon" in boardd(home, "doctor", "-c", second.config).stdout

    assert not ask(site, "setup/sharing", {"enabled": False})["enabled"]
    standing(shed, state="off")
    standing(client.board("hall"), state="alone")
    ask(site, "player", {"type": "rename", "name": "Cy", "to": "Cyril"})
    ask(site, "setup/sharing", {"enabled": True})
    until(lambda: "Cyril" in shared_records(third)["players"])
    assert "sharing records" not in first.log + second.log + third.log


def test_only_daemons_may_publish_records_and_a_bad_message_is_refused(home, cleanup, connect):
    (home / "acl").write_text(acl := (ROOT / "systemd/mosquitto/boardd.acl").read_text())
    (home / "passwords").touch(0o600)
    for user in (users := re.findall(r"(?m)^user (.*)", acl)):
        subprocess.run(["mosquitto_passwd", "-b", home / "passwords", user, "pw"], check=True)
    settings = f"password_file {home}/passwords\nacl_file {home}/acl"
    broker = cleanup.enter_context(Mosquitto(home, settings))

    def as_user(name):
        return connect(broker.port, prepare=lambda client: client.username_pw_set(name, "pw"))

    other = as_user("daemon")
    daemon = Daemon(
        home, {"url": broker.url, "username": "daemon", "password": "pw"}, {"den": MANUAL}
    )
    cleanup.callback(daemon.start().kill)
    other.mqtt.publish("boardd/_daemons/other/availability", "online", retain=True)
    until(lambda: about_records(other), "the daemon's summary")
    summary = json.dumps({"session": 1, "digests": ["other players", "other matches"]})
    for user in {*users} - {"daemon"}:
        publish = as_user(user).mqtt.publish
        publish(f"boardd/_records/{user}/summary", summary, qos=1).wait_for_publish()

    for payload in ("{", " " * 2**20, '{"version": 2}'):
        other.mqtt.publish("boardd/_records/garbled/summary", payload)
    other.mqtt.publish("boardd/_records/other/summary", summary)
    (asked,) = until(lambda: [m.topic for m in about_records(other) if "/question/" in m.topic])
    *_, name, to, _, number = asked.split("/")
    too_long = json.dumps([["a" * 16, None, 0, "Intruder"]]) + " " * LARGEST_ANSWER_BYTES
    other.mqtt.publish(f"boardd/_records/{to}/{name}/answer/{number}", too_long)
    fault = f"refused a message from other: it has over {LARGEST_ANSWER_BYTES} bytes"
    standing(other.board("den"), daemons=1, fault=fault)
    assert {m.topic.split("/")[2] for m in about_records(other)} == {name, "garbled", "other"}
    assert daemon.log.count("refused a message from garbled") == 1
    assert not shared_records(daemon)["players"]


def test_the_file_turns_sharing_off_for_good(home, broker, client, cleanup):
    daemon = Daemon(home, {"url": broker.url}, {"den": MANUAL})
    daemon.config.write_text(f"{daemon.config.read_text()}[sharing]\nenabled = false\n")
    client.mqtt.publish("boardd/_daemons/other/availability", "online", retain=True)
    cleanup.callback(daemon.start().kill)
    standing(client.board("den"), state="off")
    assert (
        "the file wins" in ask(Site(daemon), "setup/sharing", {"enabled": True})["error"]["message"]
    )
    assert not about_records(client)
