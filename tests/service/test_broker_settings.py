"""The installer's Mosquitto settings, on a real Mosquitto with other ports and paths."""

import getpass
import re
import subprocess

from tests.rigs.broker import Mosquitto
from tests.rigs.daemon import ROOT
from tests.rigs.waiting import free_port, is_listening, until

FOLDER = ROOT / "systemd/mosquitto"


def test_the_acl_keeps_displays_from_control_and_boards_apart(
    home, cleanup, launch, launch_another, connect
):
    broker, network = Mosquitto(home), free_port()
    (home / "boardd.acl").write_text(acl := (FOLDER / "boardd.acl").read_text())
    (home / "boardd.passwords").touch(0o600)
    for user in re.findall(r"(?m)^user (.*)", acl):
        subprocess.run(
            ["mosquitto_passwd", "-b", home / "boardd.passwords", user, "pw"], check=True
        )
    settings = "".join(file.read_text() for file in sorted(FOLDER.glob("*.conf")))
    for theirs, ours in (
        ("1883", broker.port),
        ("1884", f"{network} 127.0.0.1"),
        ("/etc/mosquitto", home),
    ):
        settings = settings.replace(theirs, str(ours))
    broker.file.write_text(f"{settings}user {getpass.getuser()}\nlog_dest none\n")
    cleanup.enter_context(broker)
    until(lambda: is_listening(network))

    def as_user(name):
        return connect(network, prepare=lambda client: client.username_pw_set(name, "pw"))

    launch({"lounge": {"driver": "manual"}}, mqtt={"url": broker.url})
    launch_another({"shed": {"driver": "manual"}}, f"mqtt://daemon:pw@127.0.0.1:{network}")
    display, controller = as_user("display"), as_user("lounge-controller")
    start = '{"type": "start", "game": "cricket", "players": ["Intruder"]}'
    for board in ("lounge", "shed"):
        display.board(board).connected()
        display.board(board).publish(start)
    controller.board("shed").publish(start)
    controller.mqtt.publish("boardd/lounge/state", "{}", qos=1).wait_for_publish()
    controller.board("lounge").start()
    display.board("lounge").scores(501, 501)
    assert not controller.board("shed").all("state")
    assert not any(b"Intruder" in message.payload for message in display.messages)
    assert {} not in display.board("lounge").all("state")

    stranger = launch_another({"hall": {"driver": "manual"}}, f"mqtt://127.0.0.1:{network}")
    stranger.logged("Not authorized")
