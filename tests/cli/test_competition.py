"""`boardd competition`, against a running daemon."""

import csv
import json

from tests.rigs.competitions import Desk
from tests.rigs.daemon import boardd


def test_a_competition_is_created_listed_shown_and_exported(launch, home):
    daemon = launch()
    desk = Desk(daemon)

    def run(*arguments, stdin=""):
        done = boardd(home, "competition", *arguments, "-c", daemon.config, stdin=stdin)
        return done.stderr if done.returncode else " ".join(done.stdout.split())

    words = "create", "Friday Cup", "round robin", "x01", "legs=2", "--players", "-"
    assert "Seed Name Rating 1 Zoë 2 =Bo 3 [red]Cy" in run(*words, stdin="Zoë\n=Bo\n[red]Cy")
    desk.id = json.loads(run("show", "--json"))["id"]
    desk.do("correct", match=1, result={"legs": [2, 1]})
    desk.match(1, status="finished")
    shown = run("show", "friday cup")
    assert "1 =Bo 1 1 0 0 2-1" in shown
    assert "1 Round 1 =Bo 2-1 [red]Cy =Bo won" in shown

    assert "unknown game 'x10'" in run("create", "Pairs", "groups", "x10", "Ann+Bo", "Cy+Di")
    assert "1 Ann+Bo 2 Cy+Di" in run("create", "Pairs", "groups", "cricket", "Ann+Bo", "Cy+Di")
    assert f"{desk.id} Friday Cup round-robin 3 1 of 3" in run("list")
    assert "say which competition" in run("export")

    file = home / "table.csv"
    assert not run("export", desk.id, "--table", "tables", "-o", file)
    rows = csv.DictReader(file.read_text("utf-8-sig").splitlines())
    assert [row["entrant"] for row in rows] == ["'=Bo", "[red]Cy", "Zoë"]
    assert "cannot write" in run("export", desk.id, "-o", file)

    daemon.stop()
    assert "is `boardd run` running?" in run("list")
