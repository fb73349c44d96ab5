from tests.rigs.browser import TV
from tests.rigs.daemon import NO_FILTERS
from tests.rigs.waiting import until
from tests.rigs.wire import BEDS


def test_a_bad_map_a_clash_and_random_firing_are_shown(launch, client, cable, screen, home):
    table = {"driver": "lines", "port": cable.plug().path, "map": "map.csv"}
    tv = screen(launch({"den": table | NO_FILTERS | {"repeat_ms": 50}}).links()[1], TV)
    tv.shows("Its map cannot be used", ".fault")
    tv.shows("map.csv is not there", ".caution")

    (home / "map.csv").write_text("N,D3\nN,D19\n" + "".join(f"{bed},{bed}\n" for bed in BEDS))
    client.board("den").latest("status")
    client.board("den").do("reclaim")
    tv.shows("D3 (line 1) and D19 (line 2) share the code", ".caution")

    client.board("den").connected()
    until(lambda: cable.say(" ".join(BEDS)) or "fires at random" in tv.page.inner_text("body"))
