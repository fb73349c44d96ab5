"""A name cannot reorder the text around it, and real names of any script are kept as they are."""

import json
import sys

import pytest

OVERRIDES = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
REAL_NAMES = [
    "\u05e9\u05e8\u05d4 (2)\u200f",  # Hebrew, with a right-to-left mark
    "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627",  # Persian, with a non-joiner
    "\U0001f469\u200d\U0001f680",  # two emoji, joined
    "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",  # Scotland's flag
]
# An earlier release, which took such names.
LENIENT = (
    *(sys.executable, "-P", "-c"),
    "from boardd.protocol import direction\ndirection.refuse_overrides = lambda *names: None\n"
    "from boardd.cli import main\nmain()",
)


def win(den, players):
    den.start(players=players, start=180)
    den.throw("T20 T20 T20")


def test_a_new_name_with_one_is_refused(club):
    den = club.run()
    for override in OVERRIDES:
        for player in (f"A{override}nn", {"name": "Ann", "team": f"Red{override}"}):
            error = den.send("start", game="x01", players=[player])["error"]
            assert (error["code"], override in error["message"]) == ("invalid", False)
            assert f"U+{ord(override):04X}" in error["message"]
    win(den, ["Ann"])
    assert club.change("rename", "Ann", "Ann\u202e")["error"]["code"] == "invalid"
    assert [each["name"] for each in club.get("players")] == ["Ann"]


def test_right_to_left_names_and_joined_emoji_are_kept(club):
    den = club.run()
    den.start(players=REAL_NAMES)
    shown = club.cli("play", "-c", club.daemon.config, stdin="T20 T20 T20\n" * 4)
    assert all(name in shown for name in REAL_NAMES)
    assert {row["player"] for row in club.rows()} == {*REAL_NAMES}


@pytest.mark.cold_start
def test_a_stored_name_with_one_opens_is_spelt_out_and_can_be_renamed(club, home):
    name, spelt = "Ann\u202e", "Ann\\u202e"
    den = club.run(LENIENT)
    win(den, [name, "Ann"])
    den.start(players=[name, "Ann"])
    den.throw("T20")

    den = club.run()
    den.scores(441, 501)
    config = "-c", club.daemon.config
    club.cli("export", home / "darts.csv", *config)
    for text in (
        club.cli("play", *config, stdin="S1\ndarts"),
        club.cli("stats", *config),
        club.cli("replay", "-", stdin=club.export("jsonl")),
        club.export("jsonl"),
        (home / "darts.csv").read_text(),
    ):
        assert (spelt in text, name in text) == (True, False), text
    assert club.records()[0]["players"][0]["name"] == name
    assert json.loads(club.cli("stats", name, "--json", *config))["name"] == name
    den.do("rematch")
    assert club.change("rename", name, "Anna")["ok"]
    assert {row["player"] for row in club.rows()} == {"Anna"}
