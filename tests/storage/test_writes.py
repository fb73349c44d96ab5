"""What play costs the card."""

import pytest

from tests.rigs.daemon import process_figure
from tests.rigs.waiting import until

MOST_BYTES_A_DART = 16_000
TURNS = ["S20 S20 S20"] * 16 + ["S1 S20"]


@pytest.mark.parametrize("journal", ["new", "from 0.1.0"])
def test_a_dart_from_a_phone_costs_under_16_kb_with_its_share_of_the_record(club, journal):
    if journal != "new":
        club.put_version_4()
    den = club.run()
    club.wait_until_filed()
    until(lambda: not club.count("records WHERE uncopied"), "the copies")
    before = process_figure(club.daemon.process, "io", "wchar")
    records = club.count("records WHERE finished AND NOT uncopied")
    den.start()
    for turn in TURNS:
        den.throw(turn)
        if turn != TURNS[-1]:
            den.do("next")
    until(lambda: club.count("records WHERE finished AND NOT uncopied") > records, "the copy")
    written = process_figure(club.daemon.process, "io", "wchar") - before
    assert written < MOST_BYTES_A_DART * len(" ".join(TURNS).split())
