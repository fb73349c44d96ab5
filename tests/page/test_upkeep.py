import json
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.rigs.browser import PHONE, TV
from tests.rigs.daemon import boardd
from tests.rigs.site import Site
from tests.rigs.waiting import until

SMALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 664}}


@pytest.fixture
def den(wired):
    return wired()


@pytest.fixture
def owner(den, screen):
    return screen(den.daemon.links()[0] + "&view=setup", SMALL_PHONE)


def download(owner, button, folder):
    with owner.page.expect_download() as started:
        owner.press(button)
    started.value.save_as(path := folder / started.value.suggested_filename)
    owner.shows(f"Look for {path.name}")
    return path


def upload(owner, path):
    with owner.page.expect_file_chooser() as opened:
        owner.press("Choose a backup file")
    opened.value.set_files(path)


def test_links_checks_and_a_recording(den, owner, cable, home):
    site, page = Site(den.daemon), owner.page
    shown = page.get_by_label("The link, to copy")

    def role_of(token):
        return json.loads(site.ask("/api/boards", token).body).get("role")

    def token_shown():
        return shown.input_value().rpartition("=")[2]

    owner.press("Links")
    for name, token in (("Watch", site.watch), ("Owner", site.control), ("Player", site.play)):
        owner.press(name)
        expect(page.get_by_role("img", name=f"The {name.lower()} link")).to_be_visible()
        assert token_shown() == token
    owner.press("Revoke this link", "Revoke")
    owner.shows("This is the new link")
    assert [role_of(each) for each in (site.play, token_shown())] == [None, "play"]

    # The daemon revokes the owner's link, but its answer is lost.
    page.route("**/revoke", lambda route: (route.fetch(), route.abort()))
    owner.press("Owner", "Revoke this link", "Revoke")
    owner.shows("does not answer")
    assert role_of(site.control) is None
    page.unroute("**/revoke")
    page.reload()
    owner.press("Owner", "Revoke all", "Revoke")
    owner.shows("This is the new link")
    assert [role_of(each) for each in (site.watch, token_shown())] == [None, "control"]

    # A bad block fills a long value with zeros.
    with closing(sqlite3.connect(den.daemon.database)) as journal, journal:
        journal.execute("INSERT INTO habits VALUES ('old', zeroblob(9))")
    cable.unplug()
    den.down("not there")
    owner.press("Health")
    owner.shows("2 to put right")
    owner.shows("plug the board in", ".findings")
    expect(page.locator("main")).not_to_contain_text("boardd scan")
    cable.plug()
    owner.press("Rebuild it now")
    owner.shows("has been rebuilt")
    den.connected()
    owner.press("Back to play", "Read and dismiss", "Dismiss")
    owner.shows("All is well")
    den.latest("status", lambda status: not status["health"]["damage"])

    den.start()
    owner.press("Record den")
    owner.shows("make the fault happen")
    cable.say("T20")
    den.scores(441, 501)
    owner.shows("Messages heard: 1")
    owner.press("Stop recording")
    recording = download(owner, "Download the recording", home)
    assert "441" in boardd(home, "playback", recording, "x01", "Ann").stdout


def test_a_backup_is_restored_and_the_restore_undone(den, owner, screen, cable, home):
    site = Site(den.daemon)
    tv = screen(f"http://127.0.0.1:{site.port}/", TV)

    def bot_seconds(*new):
        body = {"settings": {"bot_seconds": new[0]}} if new else None
        answer = site.ask("/api/setup/boards/den/settings", site.control, body)
        return json.loads(answer.body)["settings"]["bot_seconds"]["value"]

    def restore(score):
        owner.shows("This ends the game on den")
        last = den.all("state")[-1]["seq"]
        owner.press("Restore")
        owner.shows("The backup is in use")
        tv.scores(score, 501)
        assert den.scores(score, 501)["seq"] > last

    bot_seconds(3)
    den.start()
    den.throw("T20")
    owner.press("Backup")
    backup = download(owner, "Download a backup", home)
    bot_seconds(4)
    den.throw("T20")

    upload(owner, den.daemon.config)
    owner.shows("not a boardd backup")
    upload(owner, backup)
    owner.press("Cancel")
    until(lambda: not (home / "data/transfers/staged").exists())
    tv.scores(381, 501)

    upload(owner, backup)
    restore(441)
    assert bot_seconds() == 3
    owner.press("Back to backups")
    owner.page.get_by_role("button", name="As it was before a restore").click()
    restore(381)
    assert bot_seconds() == 4
    den.connected()
    cable.say("S1")
    tv.scores(380, 501)
