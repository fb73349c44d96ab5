"""Which sites may frame the scoreboard, and the token that only watches."""

import json
import re

import pytest
from pydantic import ValidationError

from boardd.config.config import WebSettings
from tests.rigs.site import COMMAND, Site

FRAMING = "/api/setup/framing"


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTP://HomeAssistant.local:8123/lovelace/0?a=b ", "http://homeassistant.local:8123"),
        ("192.168.1.9:8123", "http://192.168.1.9:8123"),
        ("https://café.example:443/", "https://xn--caf-dma.example"),
    ],
)
def test_any_address_on_a_site_stands_for_its_origin(typed, origin):
    assert WebSettings(framed_by=[typed]).framed_by == [origin]


@pytest.mark.parametrize(
    "typed",
    [
        *("", "*", "https://*.example", "https:", "'self'", "file:///a", "ftp://a.example"),
        *("a.example; script-src *", "a.example/ b.example", "a.\nexample", "a.example,b.example"),
        *("http://me@a.example", "http://[::1]:80", "a.example:0", "a.example:70000", "a..example"),
    ],
)
def test_anything_but_one_site_is_refused(typed):
    with pytest.raises(ValidationError, match="expected one site"):
        WebSettings(framed_by=[typed])


def test_the_files_sites_and_the_pages_may_frame_the_documents_alone(launch):
    def ancestors(path="/"):
        policy = site.ask(path).getheader("Content-Security-Policy")
        return re.search("frame-ancestors (.*?);", policy)[1]

    def change(address, allowed, token=None):
        return site.ask(FRAMING, token or site.control, {"site": address, "allowed": allowed})

    web = {"framed_by": ["https://a.example"]}
    site = Site(daemon := launch(web=web))
    assert change("b.example", True, site.play).status == 403
    assert change("a.example *", True).status == 400
    assert change("https://a.example", False).status == 403
    assert ancestors() == "https://a.example"
    change("b.example:81", True)
    assert json.loads(change("B.example:81/", True).body) == [
        {"site": "https://a.example", "is_in_file": True},
        {"site": "http://b.example:81", "is_in_file": False},
    ]

    daemon.kill()
    site = Site(launch(web=web))
    assert ancestors() == ancestors("/strip") == "https://a.example http://b.example:81"
    assert {ancestors(path) for path in ("/index.html", "/icon.svg", "/api/boards")} == {"'none'"}
    statuses = [change(f"site-{number}.example", True).status for number in range(20)]
    assert statuses == [200] * 19 + [409]

    marked = f"watch.{site.control}"
    assert json.loads(site.ask("/api/boards", marked).body)["role"] == "watch"
    assert site.ask(COMMAND, marked, {"type": "undo"}).status == 403
    assert site.ask(FRAMING, marked).status == 403
    assert site.ask("/api/boards", "watch.").status == 401
