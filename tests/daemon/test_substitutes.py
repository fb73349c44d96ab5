"""Substitutes for bots and in the other room, through a running daemon."""

from tests.daemon.test_venue import MANUAL, TWO_ROOMS, joined


def test_the_other_room_swaps_its_player_for_a_bot_and_back_and_concedes(launch, client):
    daemon = launch({"den": MANUAL, "shed": MANUAL})
    den, shed = client.board("den"), client.board("shed")
    den.connected()
    shed.connected()
    den.start(players=TWO_ROOMS)
    joined(den, shed)

    def room_of(name):
        return den.latest("state", lambda state: name in state["sides"][1]["players"])["boards"]

    shed.do("substitute", player="Bo", by="Cy")
    assert room_of("Cy")["Cy"].lower() == "shed"
    shed.do("substitute", player="Cy", by={"name": "Hal", "bot": 9})
    assert "Hal" not in room_of("Hal")
    shed.do("substitute", player="Hal", by="Di")
    assert room_of("Di")["Di"] == "shed"
    daemon.kill()
    daemon.start_again()
    daemon.logged("shed: connected", times=2)
    den.throw("S1 S1 S1")
    shed.throw("T20")
    den.scores(498, 441)
    shed.do("concede", player="Di", what="match")
    assert den.latest("state", lambda state: state["phase"] == "finished")["winner"] == 0
