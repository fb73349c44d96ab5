"""What another daemon sends is checked before anything is stored."""

import json
import zlib
from base64 import b64decode, b64encode

import pytest

from boardd.protocol.record import pack, unpack
from boardd.sharing import answers
from boardd.sharing.messages import BadMessage
from tests.rigs.sharing import everything_shared, share


def _with_state(record, **changes):
    state = json.loads(unpack(record["replay"][0]).split("\n")[0]) | changes
    return [pack([json.dumps(state).encode()])]


FAULTS = [
    ("id", "../../outside"),
    ("board", "a/b"),
    ("revision", 2**63),
    ("started", 1e300),
    ("started", float("nan")),
    ("winner", 2),
    ("winner", -1),
    ("game", ""),
    ("options", {}),
    ("players", []),
    ("players.0.side", 7),
    ("players.0.seat", 7),
    ("players.0.name", "Ann"),
    ("players.0.best_turn", 10**30),
    ("players.0.stats.ppr", float("inf")),
    ("players.0.stats.\x1f9\x1f", 1),
    ("players.0.figures.darts", 2**63),
    ("players.0.figures.darts_80", -6),
    ("players.0.figures.aimed:T99", 1),
    ("sides.0.name", "\x1f9\x1f"),
    ("sides.0.rank", 2**70),
    ("formulas.ppr", ["points", 1e308, None]),
    ("darts.0.0", 5),
    ("darts.0.4", "T21"),
    ("replay", ["not base64"]),
    ("replay", [pack([b"{"])]),
    ("replay", [pack([b" " * 2**25])]),
    ("replay", lambda record: _with_state(record, sides=[])),
    ("replay", lambda record: _with_state(record, recap="\x1f9\x1f")),
]


def _spoiled(match, path, value):
    part = record = json.loads(zlib.decompress(b64decode(match["record"])))
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        part = part[step]
    part[last] = value(record) if callable(value) else value
    return match | {"record": b64encode(zlib.compress(json.dumps(record).encode())).decode()}


def test_a_bad_record_changes_nothing_and_the_next_is_taken(journal):
    sender, receiver = journal(), journal()
    sender.play("Ann", "Bo")
    receiver.take_players(sender.answer("players"))
    (sound,) = json.loads(sender.answer("matches"))["matches"]
    bad = {f"{path} {value!r:.30}": _spoiled(sound, path, value) for path, value in FAULTS} | {
        "no seats": sound | {"seats": []},
        "the last place": sound | {"place": 2**53 - 1},
        "cut short": sound | {"record": sound["record"][:400]},
        "huge": sound | {"record": b64encode(zlib.compress(bytes(2**24))).decode()},
    }
    changes = receiver.store.database.total_changes

    def send(*matches):
        return receiver.take_matches(json.dumps({"matches": matches, "more": False}).encode())

    assert [fault for fault, match in bad.items() if not send(match).refused] == []
    assert receiver.store.database.total_changes == changes
    send(bad["no seats"], sound)
    assert everything_shared(receiver.store) == everything_shared(sender.store)


@pytest.mark.parametrize(
    "players",
    [
        "{",
        [["a"]],
        [["a" * 16, "b" * 16]],
        [["a" * 16, "a" * 16]],
        [["a" * 16, None, 0, "Ann\x01"]],
        [["a" * 16, None, 0, "A" * 65]],
        [["a" * 16, None, 0, "Ann", 2**63]],
        [["a" * 16, None, 0, "Ann", 0, 0, 19]],
    ],
)
def test_a_bad_list_of_players_is_refused(journal, players):
    with pytest.raises(BadMessage):
        journal().take_players(json.dumps(players).encode())


def test_a_very_long_match_is_sent_without_its_darts(journal, monkeypatch):
    sender, receiver = journal(), journal()
    sender.play("Ann", "Bo")
    monkeypatch.setattr(answers, "LARGEST_RECORD_BYTES", 100)
    receiver.fetch(sender)
    (record,) = everything_shared(receiver.store)["records"].values()
    assert (record["partial"], record["darts"]) == (True, [])
    assert answers.digests(receiver.store) == answers.digests(sender.store)
    assert receiver.games() == sender.games()


def test_a_game_that_is_not_recorded_stays_at_home(journal):
    sender = journal()
    sender.do("start", game="count-up", players=["Ann"], options={"round_limit": 1}, recorded=False)
    sender.throw("S1 S1 S1")
    share(sender, receiver := journal())
    assert not receiver.store.database.execute("SELECT 1 FROM records").fetchall()
