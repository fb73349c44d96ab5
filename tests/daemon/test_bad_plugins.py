import json

import pytest

from boardd.plugins import STARTABLE
from tests.rigs.daemon import boardd
from tests.rigs.site import Site

START = {"type": "start", "game": "x01", "players": ["Ann", "Bo"]}
BAD_GAMES = {
    "set_in_legend": "class Game(X01):\n    legend = {'a': {1, 2}}",
    "nan_in_legend": "class Game(X01):\n    legend = {'a': float('nan')}",
    "failing_import": "import no_such_module",
    "exiting": "raise SystemExit('install something first')",
    "no_game": "Game = 7",
    "no_schema": "from collections.abc import Callable\n"
    "class Options(X01.options_model):\n    hook: Callable = print\n"
    "class Game(X01):\n    options_model = Options",
}


@pytest.fixture
def plugins(home):
    """The environment in which the bad games are installed, and one that prints as it loads."""
    games = BAD_GAMES | {"printing": "print('hello')\nclass Game(X01): pass"}
    (metadata := home / "plugins/bad-1.0.dist-info").mkdir(parents=True)
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: bad\nVersion: 1.0\n")
    points = "".join(f"{name} = {name}:Game\n" for name in games)
    (metadata / "entry_points.txt").write_text(f"[boardd.games]\n{points}")
    for name, source in games.items():
        module = home / f"plugins/{name}.py"
        module.write_text(f"from boardd.engine.games.x01 import X01\n{source}\n")
    return {"PYTHONPATH": str(home / "plugins")}


def test_a_bad_plugin_costs_the_page_only_itself_and_is_logged(launch, plugins):
    site = Site(launch(**plugins))
    for _ in range(2):
        assert json.loads(site.ask("/catalogue.json").body)["games"].keys() == {
            *STARTABLE,
            "printing",
        }
    for name in BAD_GAMES:
        assert site.daemon.log.count(f"the plugin {name} is left out") == 1
    assert "hello" in site.daemon.log
    assert site.command(START | {"game": "exiting"})[1]["error"]["code"] == "internal"
    assert site.command(START)[0] == 200


def test_a_bad_plugin_spoils_no_commands_output(home, plugins):
    schemas = boardd(home, "schema", **plugins)
    assert {"x01.options", "printing.options"} <= json.loads(schemas.stdout).keys()
    assert "the plugin no_schema is left out" in schemas.stderr
    assert "### `x01`" in boardd(home, "schema", "--markdown", **plugins).stdout
    assert "install something first" in boardd(home, "games", **plugins).stdout
    start = json.dumps(START | {"game": "printing"})
    assert json.loads(boardd(home, "replay", "-", "--json", stdin=start, **plugins).stdout)["ok"]
