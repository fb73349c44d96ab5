import asyncio
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardd.drivers.families import darts_connect
from boardd.drivers.families.darts_connect import MessageSplitter
from boardd.drivers.link import BoardUnavailable
from tests.rigs.darts_connect import ANSWER, BUTTON, GREETING, HEARTBEAT, DartsConnectBoard, hit
from tests.rigs.waiting import PATIENCE_SECONDS, free_port
from tests.rigs.wire import BEDS, decode, make_driver, word


def read(*pieces):
    splitter = MessageSplitter()
    messages = [message for piece in pieces for message in splitter.split(piece)]
    return decode(make_driver("darts-connect"), messages)


def test_every_bed_and_the_button_are_read_and_no_photograph_is():
    assert read(GREETING, *map(hit, BEDS), ANSWER, BUTTON) == " ".join([*BEDS, "BUTTON"])


def test_a_dart_does_not_wait_for_its_photograph():
    assert read(hit("T20")[:24]) == ""
    assert read(hit("T20")[:25]) == "T20"


@given(cuts=st.lists(st.integers(0, 250)))
def test_traffic_means_the_same_wherever_the_network_cuts_it(cuts):
    traffic = GREETING + hit("D16", BUTTON) + ANSWER + hit("SB", b"") + BUTTON + hit("SO1")
    pieces = [traffic[start:end] for start, end in pairwise([0, *sorted(cuts), None])]
    assert read(*pieces) == "D16 SB BUTTON SO1"


@given(noise=st.binary(max_size=60).filter(lambda noise: HEARTBEAT[:4] not in noise))
def test_after_noise_or_a_length_that_cannot_be_the_next_message_is_read(noise):
    assert read(noise, HEARTBEAT[:12] + b"\xff" * 8, noise, hit("T20")) == "T20"


def test_noise_and_photographs_fill_no_buffer():
    splitter = MessageSplitter()
    for piece in (bytes(100_000), hit("T20", bytes(200_000))[:100_000]):
        list(splitter.split(piece))
        assert len(splitter._pending) < 30


class Listener:
    def __init__(self):
        self.words = []

    def connected(self):
        self.words.append("connected")

    def signal(self, signal):
        self.words.append(word(signal))


def test_heartbeats_keep_the_link_and_a_silent_board_is_given_up(monkeypatch, cleanup):
    monkeypatch.setattr(darts_connect, "HEARTBEAT_SECONDS", 0.01)
    monkeypatch.setattr(darts_connect, "SILENT_SECONDS", 2)
    board, listener, recorded = DartsConnectBoard().start(), Listener(), []
    cleanup.callback(board.close)
    driver = make_driver("darts-connect", host=f" 127.0.0.1:{board.port} ")
    driver.tap = recorded.append

    async def play():
        running = asyncio.create_task(driver.run(listener))
        while len(board.heard) < 2:
            await asyncio.sleep(0.01)
        board.answers = False
        board.send(hit("T20"))
        await running

    with pytest.raises(BoardUnavailable, match=r"has gone \(no answer\)"):
        asyncio.run(asyncio.wait_for(play(), PATIENCE_SECONDS))
    assert {*board.heard} == {HEARTBEAT}
    assert listener.words == ["connected", "T20"]
    assert decode(driver, recorded) == "T20"
    assert b"photo" not in b"".join(recorded)


def test_a_board_that_is_off_says_what_to_do():
    driver = make_driver("darts-connect", host=f"127.0.0.1:{free_port()}")
    with pytest.raises(BoardUnavailable, match=r"cannot reach 127.0.0.1.*switch the board on"):
        asyncio.run(driver.run(Listener()))


@pytest.mark.parametrize("host", ["", "a b", "board:99999", "a..b"])
def test_what_is_no_address_is_refused(host):
    with pytest.raises(ValueError, match="expected a name or an IPv4 address"):
        make_driver("darts-connect", host=host)
