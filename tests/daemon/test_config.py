import json

import pytest

from boardd.config.board_setup import set_up_boards
from boardd.config.config import Config
from boardd.mqtt.connector import Connector
from boardd.protocol.errors import ConfigError
from tests.rigs.daemon import boardd


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "boardd.toml").write_bytes(text.encode())
        config = Config.load(tmp_path / "boardd.toml")
        return config, set_up_boards(config), Connector(config.mqtt)

    return load


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('data_dri = "x"', "unknown key 'data_dri'; did you mean 'data_dir'?"),
        ('[mqtt]\nuri = "mqtt://x"', "in mqtt, unknown key 'uri'; did you mean 'url'?"),
        ('[board.den]\ndriver = "manual"', "did you mean 'boards'?"),
        (
            '[boards.den]\ndriver = "grandboard"',
            "boards.den.driver: unknown driver 'grandboard'; did",
        ),
        (
            '[boards.den]\ndrivr = "manual"',
            "boards.den: unknown key 'drivr'; did you mean 'driver'?",
        ),
        ("[boards.den]", "boards.den: give one `driver`, from autodarts"),
        ('[boards.den]\ndriver = "lines"', "boards.den.port must be given"),
        ('[boards.den]\ndriver = "lines"\nprot = "x"', "did you mean 'port'?"),
        ('[boards.den]\ndriver = "manual"\nrepeat_ms = -1', "boards.den.repeat_ms"),
        ('[boards.den]\ndriver = "manual"\nbot_seconds = 61', "boards.den.bot_seconds"),
        ('[boards.den]\ndriver = "manual"\nbot_second = 1', "did you mean 'bot_seconds'?"),
        ('[boards.den]\ndriver = "granboard"\naddress = "AA:BB"', "such as AA:BB:CC:DD:EE:FF"),
        ('[boards.den]\ndriver = "keyboard"', "give either `name` or `device`"),
        ('[boards.den]\ndriver = "autodarts"\nhost = "a:b"', "must be a host"),
        ('[boards.den]\ndriver = "mqtt"\ntopic = "a/#/b"', "boards.den.topic"),
        ('[boards.den]\ndriver = "mqtt"\ntopic = "boardd/+/hit"', "the board's own hits"),
        ('[boards."a/#"]\ndriver = "manual"', "cannot be part of a topic"),
        ('[boards.a]\ndriver = "manual"\n[boards."a "]\ndriver = "manual"', "the same name"),
        ('[boards.Den]\ndriver = "manual"\n[boards.den]\ndriver = "manual"', "but for case"),
        ('[boards."Straße"]\ndriver = "manual"\n[boards.STRASSE]\ndriver = "manual"', "same name"),
        ('[mqtt]\nurl = "http://host"', "should look like mqtt://"),
        ('[mqtt]\nurl = "mqtt://host"\nca_file = "ca.pem"', "need a `url` that starts with mqtts"),
        ('[mqtt]\nurl = "mqtts://host"\nca_file = "none.pem"', "ca_file: cannot use"),
        ('[mqtt]\nusername = "me"', "checks no passwords"),
        ('data_dir = " "', "data_dir cannot be empty"),
        ('data_dir = "~nobody-here/d"', "nobody's home folder"),
        ('data_dir = "a\\u0000"', "NUL"),
        ('[mqtt]\nprefix = "übung"', "starts with an ASCII letter"),
        ("[mqtt\n", "line 1"),
        ("x = " + "[" * 5000, "recursion"),
        ("#" * 300_000, "at most"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_names_the_key_and_the_likely_fix(load, text, message):
    with pytest.raises(ConfigError) as error:
        load(text)
    assert message in str(error.value)


def test_an_error_never_quotes_a_password(load):
    with pytest.raises(ConfigError) as error:
        load('[mqtt]\nurl = "mqtt://me:hunter2/x@host"')
    assert "hunter2" not in str(error.value)


def test_a_file_as_people_type_it_works_like_a_clean_one(load, tmp_path):
    config, [board], connector = load(
        '\ufeffData-Dir = "data"\r\n\r\n[MQTT]\r\nURL = " MQTT://Host "\r\n'
        "[web]\r\nenabled = false\r\n"
        '[boards."Cafe\u0301"]\r\nDriver = " DaSCR"\r\n'
        'port = " /dev/ttyACM0 "\r\nTurn-Change = "Button"\r\n'
    )
    settings = board.driver.settings
    assert (config.data_dir, str(connector.broker)) == (tmp_path / "data", "mqtt://host:1883")
    assert (board.name, board.family, str(settings.port)) == ("Caf\u00e9", "dascr", "/dev/ttyACM0")
    assert (settings.turn_change, settings.repeat_ms) == ("button", 700)


def test_a_board_can_be_named_in_any_script(load):
    assert load('[boards."डार्ट"]\ndriver = "manual"')[1][0].name == "डार्ट"


def test_an_empty_file_gives_one_manual_board_on_loopback(load):
    _, [board], connector = load("")
    assert (board.family, str(connector.broker)) == ("manual", "mqtt://127.0.0.1:1883")


def test_a_bad_configuration_exits_with_its_own_code_and_writes_nothing(home):
    (home / "boardd.toml").write_text('data_dir = "data"\n[boards.den]\ndriver = "manul"')
    result = boardd(home, "run", "--config", "boardd.toml")
    assert (result.returncode, result.stderr.count("\n")) == (78, 1)
    assert not (home / "data").exists()


def test_the_bots_pace_is_the_daemons_setting_and_not_the_drivers(load):
    _, [setup], _ = load('[boards.den]\ndriver = "manual"\nBot-Seconds = 4\nsettle_seconds = 3')
    assert (setup.bot_seconds, setup.driver.settings.settle_seconds) == (4, 3)
    assert "bot_seconds" not in setup.driver.settings.model_dump()


def test_a_recording_whose_settings_hold_the_bots_pace_plays_back(home):
    heading = {"recording": 1, "boardd": "0.1.0", "driver": "smartness", "map": {}}
    heading["settings"] = {"settle_seconds": 0.0, "bot_seconds": 1.5}
    lines = [heading, {"t": 0, "connected": True}, {"t": 9, "data": "50"}]
    assert "T20" in boardd(home, "playback", "-", stdin="\n".join(map(json.dumps, lines))).stdout


def test_names_that_differ_only_in_case_clash_between_daemons_too(den, launch_another, client):
    second = launch_another({"Den": {"driver": "manual"}})
    second.logged("has a board of this name; rename one")
    den.latest("status", lambda status: status["health"]["clash"])
    assert not client.board("Den").all("state")
