import json
from random import Random

from playwright.sync_api import expect

from boardd.protocol.geometry import segment_at, throw_at
from boardd.protocol.segments import DB
from tests.rigs.daemon import boardd
from tests.rigs.records import CHANGED_RULES, Club, answers_of_version_4


def recorded(den):
    return boardd(den.daemon.home, "stats", "-c", den.daemon.config).stdout


def test_from_the_leaderboard_to_a_player_and_a_replay(den, phone):
    random = Random(1)
    den.start("count-up", ["<b>Ann/&"], round_limit=40)
    for _ in range(120):
        den.publish(json.dumps({"type": "dart", "segment": segment_at(*throw_at(DB, 25, random))}))
    den.state(phase="finished")
    den.start(players=["<b>Ann/&", "Bo"], start=180)
    den.throw("T20 T20 T20")
    recorded(den)
    phone.press("Menu", "Records")
    phone.shows("Flight")
    phone.press("<b>Ann/&")
    phone.shows("Your spread is")
    phone.page.get_by_label("To finish from").fill("50")
    phone.shows("Bullseye", ".route")
    phone.shows("Ton 80")
    phone.page.get_by_role("button", name="(won), Bo 180").click()
    phone.scores(120, 180)
    phone.press("Forward", "Forward")
    phone.shows("Winner")
    phone.press("Close")
    phone.page.get_by_label("Other name").fill("Annie")
    phone.press("Rename")
    expect(phone.page.get_by_role("heading", name="Annie")).to_be_visible()


def test_a_game_against_a_bot_with_a_handicap(launch, screen):
    phone = screen(launch({"den": {"driver": "manual", "bot_seconds": 0.01}}).links()[0])
    phone.press("New game")
    phone.page.get_by_label("Name", exact=True).fill("Ann")
    phone.press("Add")
    phone.page.get_by_label("Add a bot").select_option("1")
    phone.page.get_by_text("More options").click()
    phone.page.get_by_label("Ann's handicap").fill("100")
    phone.press("Start")
    phone.scores(201, 301)
    phone.throw("T20 T20 T20")
    phone.shows("Round 2")


def test_the_page_says_what_changed_rules_have_done(home, broker, client, cleanup, screen):
    club = Club(home, broker, client, cleanup).put_version_4()
    club.run(CHANGED_RULES)
    link = club.daemon.links()[0]
    screen(link).shows("its rules have changed")
    tie_break = answers_of_version_4()["scenes"]["tie_break"]
    replay = screen(f"{link}&view=records&on=den&replay={tie_break}")
    replay.shows("This is how it ended")
    replay.shows("Winner")
