import json

import jsonschema
import pytest

from boardd.config.board_setup import set_up_boards
from boardd.config.config import Config
from boardd.plugins import DRIVERS
from boardd.protocol.commands import parse_command
from tests.rigs.daemon import ROOT, boardd
from tests.rigs.docs import examples


def test_the_reference_is_what_the_models_say(home):
    current = boardd(home, "schema", "--markdown").stdout
    assert (ROOT / "docs" / "reference.md").read_text() == current, "run `make reference`"


def test_all_that_a_daemon_publishes_fits_the_schemas(den, home):
    schemas = json.loads(boardd(home, "schema").stdout)
    den.start(start=60, legs=2)
    den.throw("S20 T20 T20")
    for command in ("undo", "redo", "next", "events", "darts", "abort", "resume", "redo"):
        den.send(command)
    for channel in ("command", "reply", "state", "event", "hit", "status"):
        validator = jsonschema.Draft202012Validator(schemas[channel])
        for message in [den.latest(channel), *den.all(channel)]:
            validator.validate(message)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"type": "dart"}, schemas["command"])


def test_the_commands_in_the_docs_are_real():
    lines = [line for example in examples("jsonl") for line in example.splitlines()]
    assert lines
    for line in lines:
        assert parse_command(line.encode()).type == json.loads(line)["type"]


def test_the_configurations_in_the_docs_load(home):
    (home / "shed.opendarts.csv").write_text(examples("csv")[0])
    (home / "pydarts.cfg").write_text("[SectionKeys]\nT20:k")
    texts = [text for text in examples("toml") if "[project" not in text]
    for text in [*texts, (ROOT / "systemd" / "boardd.toml").read_text()]:
        (home / "boardd.toml").write_text(text)
        setups = set_up_boards(Config.load(home / "boardd.toml"))
        assert {setup.read_map() for setup in setups} == {None}


def test_the_table_of_boards_has_every_driver_with_its_repeat_time():
    rows = [line.split("|") for line in (ROOT / "docs/boards.md").read_text().splitlines()]
    listed = {
        name.strip(" `"): float(row[-2])
        for row in rows
        if len(row) == 10 and row[1].startswith(" `")
        for name in row[1].split(",")
    }
    fields = {name: driver.settings_model.model_fields for name, driver in DRIVERS.items()}
    assert listed == {name: each["repeat_ms"].default for name, each in fields.items()}
