"""A daemon whose records are read over HTTP and by its commands, and which can be upgraded."""

import csv
import json
import lzma
import shutil
import sys
from urllib.parse import urlencode

from boardd.journal.database import connect
from tests.rigs.daemon import BOARDD, ROOT, Daemon, boardd
from tests.rigs.site import Site
from tests.rigs.waiting import until

VERSION_4 = ROOT / "tests/records/version_4"
PLUGIN = {"PYTHONPATH": str(ROOT / "tests/rigs/plugin")}
CHANGED_RULES = sys.executable, "-P", str(ROOT / "tests/rigs/changed_rules.py")


def answers_of_version_4():
    return json.loads(lzma.decompress((VERSION_4 / "answers.json.xz").read_bytes()))


def with_a_field_of_start_renamed(folder):
    """Return the environment of a copy of boardd in which `Start.recorded` is `Start.counts`."""
    shutil.copytree(ROOT / "boardd", folder / "boardd", ignore=shutil.ignore_patterns("*.pyc"))
    for files, old, new in (
        ("protocol/commands.py", "    recorded: bool", "    counts: bool"),
        ("engine/session/storage.py", "recorded=fields", "counts=fields"),
        ("**/*.py", "start.recorded", "start.counts"),
    ):
        assert [
            file.write_text(file.read_text().replace(old, new))
            for file in (folder / "boardd").glob(files)
            if old in file.read_text()
        ]
    return {"PYTHONPATH": str(folder)}


class Club:
    """One data folder, and whichever boardd is installed at the time."""

    def __init__(self, home, broker, client, cleanup):
        self.home, self.den, self.daemon = home, client.board("den"), None
        self._broker, self._client, self._cleanup = broker, client, cleanup

    def put_version_4(self):
        (self.home / "data").mkdir()
        journal = lzma.decompress((VERSION_4 / "boardd.sqlite3.xz").read_bytes())
        (self.home / "data/boardd.sqlite3").write_bytes(journal)
        return self

    def install(self, program=(BOARDD,), **env):
        if self.daemon and self.daemon.process:
            self.daemon.kill()
        boards = {"den": {"driver": "manual", "bot_seconds": 60}}
        self.daemon = Daemon(self.home, {"url": self._broker.url}, boards, program, **env)
        self._program, self._env, self._site = program, env, None
        (self.home / "log").write_text("")
        return self

    def run(self, *program, **env):
        """Kill any daemon, and start one. Messages from before are forgotten."""
        self.install(*program, **env)
        self._client.messages.clear()
        self._cleanup.callback(self.daemon.start().kill)
        self.daemon.logged("on the broker")
        self.den.connected()
        return self.den

    @property
    def site(self):
        self._site = self._site or Site(self.daemon)
        return self._site

    def get(self, path, **query):
        return json.loads(self.site.ask(f"/api/{path}?{urlencode(query)}", self.site.control).body)

    def change(self, kind, name, to=None):
        body = {"type": kind, "name": name, "to": to}
        return json.loads(self.site.ask("/api/player", self.site.control, body).body)

    def cli(self, *arguments, **more):
        result = boardd(self.home, *arguments, program=self._program, **self._env, **more)
        assert not result.returncode, result.stderr
        return result.stdout

    def export(self, kind, *more):
        return self.cli("export", "--format", kind, *more, "-c", self.daemon.config)

    def records(self):
        return [json.loads(line) for line in self.export("jsonl").splitlines()]

    def rows(self):
        return list(csv.DictReader(self.export("csv").splitlines()))

    def count(self, rows):
        with connect(self.daemon.database) as database:
            return database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]

    def wait_until_filed(self):
        until(lambda: not self.count("drafts"), "the filing")

    def everything(self):
        """Return all that the records show of past games."""
        self.wait_until_filed()
        players, records = self.get("players"), self.records()
        return {
            "players": players,
            "careers": [self.get("player", name=each["name"]) for each in players],
            "history": self.get("history"),
            "unfinished": self.get("unfinished", board="den"),
            "replays": [
                self.get("replay", board=r["board"], game_id=r["game_id"]) for r in records
            ],
            "records": records,
            "csv": self.export("csv"),
            "replayed": self.cli("replay", "-", "--json", stdin=self.export("jsonl")),
        }
