"""The sites that may show the scoreboard in a frame."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from boardd.drivers.settings import split_address

MOST_ORIGINS = 20
USUAL_PORTS = {"http": 80, "https": 443}
# A Content-Security-Policy can name no other host, and so no IPv6 address.
HOST = re.compile(r"(?=.{1,253}$)[a-z0-9-]+(\.[a-z0-9-]+)*")


def _origin_of(typed: str) -> str:
    """Take any address on the site, as a browser's address bar has it."""
    try:
        url = split_address(typed, "https")
        if not HOST.fullmatch(host := (url.hostname or "").encode("idna").decode()):
            raise ValueError
    except ValueError:
        raise ValueError(
            "expected one site's name or IPv4 address, such as http://homeassistant.local:8123"
        ) from None
    port = "" if url.port in (None, USUAL_PORTS[url.scheme]) else f":{url.port}"
    return f"{url.scheme}://{host}{port}"


Origin = Annotated[str, AfterValidator(_origin_of)]
Origins = Annotated[list[Origin], Field(max_length=MOST_ORIGINS)]
