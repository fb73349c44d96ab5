"""How quickly the rules alone run."""

import json
import subprocess
import tempfile
import time

from boardd.plugins import GAMES
from tests.bench.scripts import ENDLESS, script_of
from tests.bench.tables import row, table
from tests.rigs.daemon import BOARDD


def replay():
    table("`boardd replay --json`, start-up included", "Darts", "Darts a second")
    scripts = {f"{game}, whole games": script_of(game, 2, 30_000) for game in GAMES}
    scripts["cricket, eight sides"] = script_of("cricket", 8, 30_000)
    scripts["x01, one long game"] = [ENDLESS, *[{"type": "dart", "segment": "S5"}] * 100_000]
    for label, commands in scripts.items():
        with tempfile.NamedTemporaryFile("w") as file:
            print(*map(json.dumps, commands), sep="\n", file=file, flush=True)
            began = time.perf_counter()
            output = subprocess.check_output([BOARDD, "replay", file.name, "--json"])
            seconds = time.perf_counter() - began
        assert output.count(b'{"ok":true') == len(commands)
        darts = sum(command["type"] == "dart" for command in commands)
        row(label, f"{darts:,}", f"{round(darts / seconds, -2):,.0f}")
