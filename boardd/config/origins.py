"""The sites that may show the scoreboard in a frame."""

import re
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field

MOST_ORIGINS = 20
USUAL_PORTS = {"http": 80, "https": 443}
# A Content-Security-Policy can name no other host, and so no IPv6 address.
HOST = re.compile(r"(?=.{1,253}$)[a-z0-9-]+(\.[a-z0-9-]+)*")


def _origin_of(typed: str) -> str:
    """Take any address on the site, as a browser's address bar has it."""
    typed = typed.strip()
    try:
        url = urlsplit(typed if "://" in typed else f"http://{typed}")
        host = (url.hostname or "").encode("idna").decode()
        is_plain = HOST.fullmatch(host) and "@" not in url.netloc and len(typed.split()) == 1
        if not is_plain or url.scheme not in USUAL_PORTS or url.port == 0 or typed[-1] == ":":
            raise ValueError
    except ValueError:
        raise ValueError(
            "expected one site's name or IPv4 address, such as http://homeassistant.local:8123"
        ) from None
    port = "" if url.port in (None, USUAL_PORTS[url.scheme]) else f":{url.port}"
    return f"{url.scheme}://{host}{port}"


Origin = Annotated[str, AfterValidator(_origin_of)]
Origins = Annotated[list[Origin], Field(max_length=MOST_ORIGINS)]
