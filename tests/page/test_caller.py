"""The page plays the daemon's calls. The browser's voice is a stand-in, as Debian's has none."""

from playwright.sync_api import expect

from boardd.sound.effects import TUNES
from tests.rigs.waiting import until

LISTEN = """
    window.heard = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () {
        heard.push(Math.round(100 * this.buffer.duration));
        start.call(this);
    };
    0
"""
INSTALL_A_VOICE = """
    speechSynthesis.getVoices = () => [{}];
    speechSynthesis.speak = ({ text }) => heard.push(text);
    speechSynthesis.cancel = () => heard.push("cut short");
    speechSynthesis.dispatchEvent(new Event("voiceschanged"))
"""


def length_of(effect):
    return round(100 * sum(note.seconds for note in TUNES[effect]))


def test_the_page_plays_the_calls_when_asked_and_says_if_it_has_no_voice(den, tv):
    def hears(*expected):
        until(
            lambda: tv.page.evaluate("heard") == list(expected), lambda: tv.page.evaluate("heard")
        )
        tv.page.evaluate("heard.length = 0")

    tv.page.evaluate(LISTEN)
    den.start(players=["<i>[[Al]]"], start=101)
    tv.scores(101)
    den.throw("S1")
    tv.shows("1. You require 100.", "[aria-live]")
    hears()
    tv.press("Caller")
    tv.shows("This browser has no voice", ".caution")
    den.throw("T20")
    hears(length_of("treble"))
    tv.page.evaluate(INSTALL_A_VOICE)
    expect(tv.page.locator(".caution")).to_have_count(0)
    den.do("undo")
    until(lambda: "Taken back.  i   Al  , you require 100." in tv.page.evaluate("heard"))
    tv.page.evaluate("heard.length = 0")
    den.throw("T20")
    hears("cut short", length_of("treble"), "Treble 20. You require 40.")
    with tv.flashes("Game shot", ".moment"):
        den.throw("D20")


def test_a_speaker_that_cannot_be_heard_is_shown_between_games(launch, client, screen):
    table = {"driver": "manual", "sound.speaker": "on", "sound.device": "absent"}
    tv = screen(launch({"den": table}).links()[1])
    tv.shows("The speaker cannot be heard: cannot play on the device absent", ".caution")
    client.board("den").connected()
    client.board("den").start()
    expect(tv.page.locator(".caution")).to_have_count(0)
