"""A medley in the real daemon, played through a pty and killed in the middle of a cork."""

from tests.rigs.menu import FAST_CLOCK, Stranger
from tests.rigs.waiting import until

LEGS = [{"game": "x01", "options": {"start": 60}}, "shanghai", "choice"]


def test_a_medley_is_played_at_the_board_across_a_crash(launch, client, cable):
    den = client.board("den")
    daemon = launch({"den": {"driver": "lines", "port": cable.plug().path}}, **FAST_CLOCK)
    den.connected()
    stranger = Stranger(den, cable)
    den.start("medley", games=LEGS, starts="loser", cork=True)

    def throw(darts, **then):
        for dart in darts.split():
            den.state(ready=True)
            seq = den.state()["seq"]
            stranger.do(f"+3 {dart}")
            until(lambda seq=seq: den.state()["seq"] > seq, f"{dart} to be taken")
        return den.state(**then)

    assert throw("T5 SB", phase="takeout")["cork"]["winner"] == 1
    assert throw("T20", phase="takeout")["turn"]["next"]["player"] == "Ann"
    throw("S1 D1 T1", game="shanghai", phase="takeout")
    before = throw("SB", leg=3)
    daemon.kill()
    daemon.start_again()
    assert den.do("darts")["darts"][-1]["cork"]
    assert den.state()["medley"] == before["medley"]

    assert throw("DB", phase="deciding")["turn"]["player"] == "Ann"
    stranger.do("+4 BUTTON")
    den.state(recap="Ann throws first, so Bo has the choice.")
    stranger.do("+8 BUTTON")
    den.state(phase="takeout")
    legs = throw("T20", phase="finished", winner=0)["medley"]["legs"]
    assert [(leg["title"], leg["winner"]) for leg in legs] == [
        ("60", 1),
        ("Shanghai", 0),
        ("60", 0),
    ]
    until(lambda: den.all("record"), "the record")
    assert den.all("record")[-1]["game"] == "medley"
