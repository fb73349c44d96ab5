"""The page's links as a phone needs them: with an address that it can reach, and as QR codes."""

import socket
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path

import ifaddr
import segno

from boardd.config.config import WebSettings

# The service's sandbox hides /proc/net, but not a process's own view of it.
ROUTES = Path("/proc/self/net/route")


def link_to(origin: str, token: str) -> str:
    """The token follows a `#`, so that no server or proxy logs it."""
    return f"{origin}/#token={token}"


def own_origin(web: WebSettings) -> str:
    """Return where the page is, when there is no request to go by."""
    if not web.host.is_unspecified:
        return f"http://{web.listen}"
    return f"http://{_own_address() or local_name()}:{web.port}"


def origin_for_phones(web: WebSettings, named: str | None, arrived_at: str) -> str | None:
    """Return where a phone beside a browser finds the page, or None if no phone can.

    `named` is the browser's own origin, if that is one of `hosts`. `arrived_at` is the address of
    this machine that the browser reached, and so the right one of several.
    """
    if named:
        return named
    if web.host.is_loopback:
        return f"https://{web.hosts[0]}" if web.hosts else None
    address = ip_address(arrived_at)
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    if isinstance(address, IPv4Address) and not address.is_loopback:
        return f"http://{address}:{web.port}"
    return own_origin(web) if not web.host.is_unspecified or _own_address() else None


def local_name() -> str:
    return f"{socket.gethostname()}.local"


@lru_cache(maxsize=8)
def qr_rows(text: str) -> tuple[str, ...]:
    """Return a QR code without its border. In each row, 1 is a dark square and 0 a light one."""
    return tuple("".join(map(str, row)) for row in segno.make_qr(text, error="m").matrix)


def _own_address() -> str | None:
    """Prefer the default route's adapter. After it, a machine's own come before containers'."""
    routed = _default_adapter()
    adapters = sorted(ifaddr.get_adapters(), key=lambda adapter: adapter.name != routed)
    addresses = (
        ip_address(each.ip)
        for adapter in adapters
        for each in adapter.ips
        if isinstance(each.ip, str)
    )
    return next((str(a) for a in addresses if not (a.is_loopback or a.is_link_local)), None)


def _default_adapter() -> str | None:
    rows = (line.split() for line in ROUTES.read_text().splitlines()[1:])
    # The columns are the adapter, destination, gateway, flags, two counts, metric and mask.
    defaults = [(int(row[6]), row[0]) for row in rows if row[1] == row[7] == "00000000"]
    return min(defaults)[1] if defaults else None
