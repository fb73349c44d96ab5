"""Joining from another board, as a bot, and from a terminal."""

from tests.rigs.daemon import boardd

MANUAL = {"driver": "manual", "bot_seconds": 0}


def test_people_join_at_another_board_and_a_bot_joins_from_the_terminal(launch, client, home):
    daemon = launch({"den": MANUAL, "shed": MANUAL})
    den, shed = client.board("den"), client.board("shed")
    den.connected()
    den.start(players=["Ann"])
    error = den.send("join", player={"name": "Bo", "board": "shad"})["error"]
    assert (error["field"], "'shed'" in error["message"]) == ("player.board", True)
    den.do("join", player={"name": "Bo", "board": "shed"})
    shed.latest("status", lambda status: status.get("plays_in") == "den")
    shed.do("join", player="Cy")
    assert den.state(boards={"Bo": "shed", "Cy": "shed"})

    lines = 'join "Old Bot" bot:3 handicap:1\njoin Di team:Cy\nleave Bo\nleave Cy\nleave Di\nnext\n'
    result = boardd(home, "play", "--board", "den", "-c", daemon.config, stdin=lines)
    assert not result.returncode, result.stderr
    state = den.state(round=2)
    assert (state["left"], state["turn"]["player"]) == (["Bo", "Cy", "Di"], "Ann")
    assert [dart["player"] for dart in den.events("dart", 6)] == ["Ann"] * 3 + ["Old Bot"] * 3
