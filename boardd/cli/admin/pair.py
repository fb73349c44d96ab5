"""`boardd pair` prints the page's links, and revokes them."""

import socket
import sys
from ipaddress import ip_address

import ifaddr
import segno

from boardd.cli.admin.demo_folder import running_demo
from boardd.config.config import Config, WebSettings
from boardd.protocol.errors import BoarddError
from boardd.system.markers import is_marked, page_marker
from boardd.system.tokens import ROLES, Tokens, load_tokens


def run_pair(config: Config, revoke: str | None) -> None:
    is_served = is_marked(page_marker(config.data_dir, config.web.port))
    if not is_served and not revoke and (demo := running_demo()):
        print("These are the links of the demo that is running. They end with it.\n")
        _print_links(demo.web, load_tokens(demo.data_dir))
        return
    if not config.web.enabled:
        raise BoarddError(f"the page is turned off under [web] in {config.file}")
    renewed = tuple(role for role in ROLES if revoke in (role, "all"))
    tokens = load_tokens(config.data_dir, renewed)
    if renewed:
        gone = "links no longer work" if revoke == "all" else f"{revoke} link no longer works"
        print(f"The old {gone}.\n")
    _print_links(config.web, tokens)
    if not is_served:
        print("\nThey do not work yet, as the page is not being served. Start or restart boardd.")
    if config.web.host.is_loopback:
        print(
            "\nOnly this machine can open these. For a phone or a TV, put this in "
            f'{config.file} and restart:\n\n    [web]\n    listen = "0.0.0.0:{config.web.port}"'
        )


def _print_links(web: WebSettings, tokens: Tokens) -> None:
    remote = link(web, tokens.control)
    segno.make(remote).terminal(sys.stdout, compact=True, border=2)
    print(f"Owner (control), as in the code:  {remote}")
    print(f"Players (play):                   {link(web, tokens.play)}")
    print(f"Scoreboard (watch):               {link(web, tokens.watch)}")


def link(web: WebSettings, token: str) -> str:
    """The token follows a `#`, so that no server or proxy logs it."""
    place = f"{_own_address()}:{web.port}" if web.host.is_unspecified else web.listen
    return f"http://{place}/#token={token}"


def _own_address() -> str:
    """Wired and wireless adapters come before those of containers and tunnels."""
    addresses = (
        ip_address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    )
    usable = (each for each in addresses if not (each.is_loopback or each.is_link_local))
    return str(next(usable, f"{socket.gethostname()}.local"))
