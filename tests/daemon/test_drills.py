"""A drill on a serial board: its best to beat, a new best, and the button."""

from tests.rigs.daemon import boardd
from tests.rigs.menu import FAST_CLOCK, Stranger


def test_a_drill_is_beaten_and_started_again_through_a_pty_and_its_button(launch, client, cable):
    den = client.board("den")
    daemon = launch({"den": {"driver": "lines", "port": cable.plug().path}}, **FAST_CLOCK)
    den.connected()
    ann = Stranger(den, cable)
    den.start("count-up", ["Ann"], round_limit=1)
    assert den.state(ready=True)["drill"]["best"] is None
    ann.do("+4 S20 S5 S1")
    den.state(phase="finished")
    ann.do("+3 BUTTON")
    assert den.state(phase="throwing", ready=True)["drill"]["best"] == 26
    ann.do("+4 T20 S5 S1")
    finished = den.state(phase="finished")
    assert finished["drill"]["is_new_best"]
    (event,) = den.events("personal_best", 1)
    assert (event["player"], event["result"], event["previous"]) == ("Ann", 66, 26)
    den.latest("call", lambda call: "a new personal best" in call["text"])

    daemon.kill()
    client.messages.clear()
    daemon.start()
    assert den.state(phase="finished")["drill"] == finished["drill"]
    stats = boardd(daemon.home, "stats", "Ann", "-c", daemon.config).stdout
    assert "best 66, latest 66" in " ".join(stats.split())
    assert "Too few darts to name a weakest double" in stats
