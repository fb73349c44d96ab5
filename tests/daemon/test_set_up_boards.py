"""The owner's routes for boards, and the settings that they keep."""

import asyncio
import json
import shutil
import sys

import aiohttp
import pytest

from boardd.config.board_setup import set_up_boards
from boardd.config.config import Config
from boardd.config.merging import known_boards
from boardd.config.stored import read_stored, stored_map, write_stored
from boardd.mqtt.home_assistant import discovery_topic
from boardd.protocol.errors import ConfigError
from tests.rigs.bluez import MODELS
from tests.rigs.daemon import NO_FILTERS, boardd
from tests.rigs.machine import LAUNCHER
from tests.rigs.site import Site
from tests.rigs.waiting import PATIENCE_SECONDS, until

ADDRESS = "AA:BB:CC:DD:EE:01"
IMPATIENT = (
    *(sys.executable, "-P", "-c"),
    "from boardd.setup import page_dialogues; page_dialogues.IDLE_SECONDS = 1\n"
    "from boardd.cli import main; main()",
)


class Owner(Site):
    def call(self, path, body=None):
        return json.loads(self.ask(f"/api/setup/{path}", self.control, body).body)

    def do(self, path, **body):
        answer = self.call(path, body)
        assert "error" not in answer, answer
        return answer

    def refusal(self, path, **body):
        error = self.call(path, body)["error"]
        return error.get("field"), error["message"]

    def settings(self, board):
        return self.call(f"boards/{board}/settings")["settings"]

    def borrow(self, session, path):
        url = f"http://127.0.0.1:{self.port}/api/setup/boards/{path}"
        return session.ws_connect(url, protocols=["boardd", f"token.{self.control}"])


async def view(socket, condition):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not condition(latest := await socket.receive_json()):
            pass
    return latest


def retained(client, topic):
    return next((m.payload for m in reversed(list(client.messages)) if m.topic == topic), None)


def test_a_bluetooth_board_is_added_beside_one_in_play_and_removed_again(
    wired, cable, bluez, client, connect, broker
):
    bluez.in_range |= {ADDRESS: MODELS["granboard"], "AA:BB:CC:DD:EE:02": MODELS["lamp"]}
    bluez.start()
    den, hall = wired(), client.board("hall")
    owner, home_assistant = Owner(den.daemon), connect(broker.port, prefix="homeassistant")
    device = discovery_topic("homeassistant", "boardd", "hall")
    den.start()
    board, lamp = owner.do("search", transport="Bluetooth")["found"]
    assert (board["driver"], lamp["could_be_anything"]) == ("granboard", True)
    new = {"found": board["id"], "driver": "granboard", "settings": NO_FILTERS}
    assert "already" in owner.refusal("boards", name="DEN", **new)[1]

    async def press_a_bed():
        async with aiohttp.ClientSession() as session, owner.borrow(session, "hall/test") as test:
            await view(test, lambda it: it.get("wait", "") is None)
            bluez.notify(ADDRESS, b"3.4@")
            await view(test, lambda it: it["seen"] == ["T20"])

    for _ in range(2):
        owner.do("boards", name="hall", **new)
        until(lambda: retained(client, "boardd/hall/state") and retained(home_assistant, device))
        assert hall.connected()["address"] == ADDRESS
        assert "added already, as 'hall'" in owner.refusal("boards", name="twin", **new)[1]
        if not hall.state()["game"]:
            hall.start()
            asyncio.run(press_a_bed())
            hall.connected()
            bluez.notify(ADDRESS, b"3.4@")
        hall.scores(441, 501)
        assert hall.darts() == "T20"
        owner.do("boards/hall/remove")
        for channel in ("state", "status"):
            until(lambda topic=f"boardd/hall/{channel}": retained(client, topic) == b"")
        until(lambda: retained(home_assistant, device) == b"")

    assert "the file wins" in owner.refusal("boards/den/remove")[1]
    owner.do("boards/den/settings", settings={"bot_seconds": 3, "lights.brightness": 10})
    cable.say("T19")
    den.scores(444, 501)
    assert den.daemon.log.count("den: connected") == den.daemon.log.count("on the broker") == 1


def test_the_page_names_no_file_and_what_it_keeps_outlasts_a_restart_and_a_deleted_folder(
    launch, client, cable, home
):
    cable.plug()
    daemon = launch({"table": {"driver": "manual", "bot_seconds": 2}}, program=LAUNCHER)
    owner, shed, data = Owner(daemon), client.board("shed"), home / "data"
    [port] = owner.do("search", transport="Serial")["found"]
    new = {"name": "shed", "found": port["id"], "driver": "lines"}
    assert "search again" in owner.refusal("boards", **new | {"found": str(cable.path)})[1]
    assert owner.refusal("boards", **new | {"found": None})[0] == "driver"
    assert owner.refusal("boards", **new | {"driver": "granboard"})[0] == "driver"
    assert owner.refusal("boards", **new, settings={"port": "other"})[0] == "port"
    assert not (data / "settings.json").exists()
    owner.do("boards", **new, settings=NO_FILTERS | {"sound.volume": 5})

    before = (data / "settings.json").read_bytes()
    for key, value in {
        "map": "mine.csv",
        "Map": "mine.csv",
        "port": "other",
        "driver": "manual",
        "sound.command": ["true"],
        "sound.folder": "sounds",
        "sound": {"command": ["true"]},
        "sound.volume": 101,
        "baud": {"map": "mine.csv"},
    }.items():
        settings = {"bot_seconds": 9, key: value}
        assert owner.refusal("boards/shed/settings", settings=settings)[0] == key
    assert "the file wins" in owner.refusal("boards/table/settings", settings={"bot_seconds": 1})[1]
    for token in (owner.play, owner.watch, None):
        for path in ("boards", "families", "boards/shed/settings", "boards/shed/calibration"):
            assert owner.ask(f"/api/setup/{path}", token).status == 403
        for path in ("boards", "search", "boards/shed/remove", "boards/shed/settings"):
            assert owner.ask(f"/api/setup/{path}", token, {}).status == (403 if token else 401)
    assert (data / "settings.json").read_bytes() == before

    kept_map = stored_map(data, "shed", "lines")
    kept_map.write_text("k1,T20\n")
    assert daemon.stop() == 0
    with daemon.config.open("a") as file:
        file.write("[boards.Shed.sound]\nvolume = 60\n")
    shed = client.board("Shed")
    daemon.start_again()
    shed.connected()
    with daemon.frozen():
        shutil.rmtree(data)
    shed.start()
    until(lambda: kept_map.exists() and (data / "settings.json").exists())
    cable.say("k1")
    shed.scores(441, 501)
    settings = owner.settings("Shed")
    assert settings["repeat_ms"] == {"value": 0, "fixed": None}
    assert settings["sound.volume"]["value"] == 60
    assert "the file wins" in settings["sound.volume"]["fixed"]
    assert "ok    board Shed" in boardd(home, "doctor", "-c", daemon.config).stdout


def test_a_borrowed_board_scores_nothing_and_always_comes_back(launch, client, cable, home):
    table = {"driver": "lines", "port": cable.plug().path, **NO_FILTERS}
    (home / "den.lines.csv").write_text("a,T20\n")
    owner, den = Owner(launch({"den": table})), client.board("den")
    den.connected()
    den.start()

    async def scene():
        async with aiohttp.ClientSession() as session:
            first = await owner.borrow(session, "den/test")
            await view(first, lambda it: it.get("wait", "") is None)
            cable.say("a")
            await view(first, lambda it: it["latest"] == {"segment": "T20"})

            second = await owner.borrow(session, "den/calibration")
            assert await view(first, lambda it: "ended" in it) == {"ended": "taken"}
            await view(second, lambda it: it.get("marked") == "D20")
            cable.say("ping")
            await view(second, lambda it: it["marked"] == "D1")
            await second.close()
            den.connected()

            third = await owner.borrow(session, "den/calibration")
            await view(third, lambda it: it.get("marked") == "D1")
            await third.send_str("noise")
            await view(third, lambda it: it["marked"] == "D20")
            cable.say("b")
            await view(third, lambda it: it["marked"] == "D1")
            den.down("calibrated or tested")
            for _ in range(84):
                await third.send_str("skip")
            assert await view(third, lambda it: "ended" in it) == {"ended": "done"}

    asyncio.run(scene())
    den.connected()
    cable.say("a b")
    den.scores(461, 501)
    assert den.darts() == "D20"
    assert (home / "den.lines.csv").read_text() == "a,T20\n"


def test_a_phone_that_is_put_down_gives_back_even_a_board_with_a_heartbeat(launch, client, cable):
    table = {"driver": "lines", "port": cable.plug().path, **NO_FILTERS}
    owner, den = Owner(launch({"den": table}, program=IMPATIENT)), client.board("den")

    async def scene():
        async with aiohttp.ClientSession() as session:
            socket = await owner.borrow(session, "den/calibration")
            ended = await view(socket, lambda it: "ended" in it or cable.say("ping"))
            assert ended == {"ended": "idle"}
            until(lambda: owner.call("boards")["boards"][0]["status"]["connected"])
            den.start()
            cable.say("T20")
            den.scores(441, 501)

    asyncio.run(scene())


@pytest.fixture
def merged(tmp_path):
    def merged(in_file, stored, name="settings.json"):
        (tmp_path / "boardd.toml").write_text(f'data_dir = "."\n{in_file}')
        text = stored if isinstance(stored, str) else json.dumps({"boards": stored})
        (tmp_path / name).write_text(text)
        config = known_boards(Config.load(tmp_path / "boardd.toml"))
        return {setup.name: setup for setup in set_up_boards(config)}, config.stored_faults

    return merged


SHED = {"driver": "lines", "port": "/dev/serial/by-id/a", "baud": 19200, "sound": {"volume": 5}}


def test_the_file_wins_key_by_key_however_it_spells_them(merged):
    stored = {"shed": SHED | {"repeat_ms": 7, "sound": {"volume": 5, "speech": False}}}
    boards, faults = merged("[boards.Shed]\nRepeat-Ms = 1\nSound.Volume = 9", stored)
    shed, settings = boards["Shed"], boards["Shed"].driver.settings
    assert (settings.repeat_ms, settings.baud) == (1, 19200)
    assert (shed.sound.volume, shed.sound.speech, faults) == (9, False, [])


def test_a_file_that_gives_another_driver_leaves_only_the_settings_that_still_apply(merged):
    boards, faults = merged('[boards.shed]\ndriver = "manual"', {"shed": SHED})
    assert (boards["shed"].family, boards["shed"].sound.volume, faults) == ("manual", 5, [])


def test_settings_for_a_board_that_has_left_the_file_bring_no_board_back(merged):
    boards, faults = merged("", {"den": {"baud": 9600}, "board": {"bot_seconds": 4}})
    assert (list(boards), boards["board"].bot_seconds, faults) == (["board"], 4, [])


def test_the_files_table_for_a_board_that_the_page_has_removed_stops_nothing(merged):
    removed = '{"searches": false}'
    boards, [fault] = merged("[boards.shed]\nbaud = 9600", removed)
    assert list(boards) == ["board"]
    assert "boards.shed has no `driver`" in fault
    with pytest.raises(ConfigError, match="did you mean 'driver'"):
        merged('[boards.shed]\ndrivr = "manual"', removed)


def test_a_stored_file_cannot_name_a_command_or_a_file_either(merged):
    table = SHED | {"Map": "other.csv", "sound": {"command": ["true"], "folder": ".", "volume": 5}}
    shed = merged("", {"shed": table})[0]["shed"]
    assert (shed.driver.settings.map, shed.sound.command, shed.sound.folder) == (None, None, None)


@pytest.mark.parametrize(
    ("stored", "served"),
    [
        ("\0" * 100, ["den"]),
        ("[" * 100_000, ["den"]),
        ('{"boards": {"a/#": {"driver": "manual"}}}', ["den"]),
        ({"shed": SHED | {"driver": "gone"}}, ["den"]),
        ({"shed": SHED | {"driver": {"a": 1}}}, ["den"]),
        ({"shed": SHED | {"baud": "fast"}}, ["den", "shed"]),
        ({"shed": SHED | {"baud": 1, "Baud": {"a": 1}}}, ["den", "shed"]),
        ({"den": {"repeat_ms": -1}, "shed": SHED}, ["den", "shed"]),
    ],
    ids=lambda value: repr(value)[-24:],
)
def test_damaged_settings_stop_nothing_and_are_named(merged, stored, served):
    boards, faults = merged('[boards.den]\ndriver = "manual"\n[boards.shed]\nrepeat_ms = 5', stored)
    assert list(boards) == served
    assert "left out" in faults[0]


def test_the_board_and_the_map_of_version_0_1_are_kept(merged, tmp_path):
    found = (
        f'# boardd found this board.\n[boards.board]\ndriver = "unicorn"\naddress = "{ADDRESS}"\n'
    )
    assert list(merged('[boards.den]\ndriver = "manual"', found, "found-board.toml")[0]) == ["den"]
    board = merged("", found, "found-board.toml")[0]["board"]
    assert board.driver.settings.address == ADDRESS
    assert board.map_file == tmp_path / "board.unicorn.csv"
    write_stored(tmp_path, earlier := read_stored(tmp_path))
    assert not (tmp_path / "found-board.toml").exists()
    assert read_stored(tmp_path) == earlier


def test_a_board_that_is_added_yields_to_another_daemons_until_that_is_removed(
    den, launch_another, client
):
    first, second = Owner(den.daemon), Owner(launch_another({"shed": {"driver": "manual"}}))
    client.board("shed").connected()
    first.do("boards", name="hall", driver="manual")
    hall = client.board("hall")
    holder = hall.connected()["daemon"]
    second.do("boards", name="hall", driver="manual")
    assert hall.latest("status", lambda status: status["health"]["clash"])["daemon"] == holder
    first.do("boards/hall/remove")
    hall.latest("status", lambda status: status["daemon"] != holder)
    hall.start()
    assert json.loads(retained(client, "boardd/hall/state"))["game"] == "x01"
    assert json.loads(retained(client, "boardd/hall/status"))["health"]["clash"] is None
