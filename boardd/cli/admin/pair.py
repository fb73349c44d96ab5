"""`boardd pair` prints the page's links, and revokes them."""

import sys

import segno

from boardd.cli.admin.demo_folder import running_demo
from boardd.config.config import Config, WebSettings
from boardd.protocol.errors import BoarddError
from boardd.system.markers import is_marked, page_marker
from boardd.system.tokens import ROLES, Tokens, add_screen, load_tokens
from boardd.web.links import link_to, local_name, own_origin


def run_pair(config: Config, revoke: str | None) -> None:
    is_served = is_marked(page_marker(config.data_dir, config.web.port))
    if not is_served and not revoke and (demo := running_demo()):
        print("These are the links of the demo that is running. They end with it.\n")
        _print_links(demo.web, load_tokens(demo.data_dir))
        return
    web = _page_settings(config)
    renewed = tuple(role for role in ROLES if revoke in (role, "all"))
    tokens = load_tokens(config.data_dir, renewed)
    if renewed:
        gone = (
            "links and screens no longer work"
            if revoke == "all"
            else f"{revoke} link no longer works"
        )
        print(f"The old {gone}.\n")
    _print_links(web, tokens)
    if web.host.is_unspecified:
        print(
            "\nKeep the owner's link. If this machine's address changes, put the new one in it, "
            f"or {local_name()}."
        )
    if not is_served:
        print("\nThey do not work yet, as the page is not being served. Start or restart boardd.")
    if web.host.is_loopback:
        print(
            "\nOnly this machine can open these. For a phone or a TV, put this in "
            f'{config.file} and restart:\n\n    [web]\n    listen = "0.0.0.0:{web.port}"'
        )


def _print_links(web: WebSettings, tokens: Tokens) -> None:
    remote = link(web, tokens.control)
    segno.make(remote).terminal(sys.stdout, compact=True, border=2)
    print(f"Owner (control), as in the code:  {remote}")
    print(f"Players (play):                   {link(web, tokens.play)}")
    print(f"Scoreboard (watch):               {link(web, tokens.watch)}")


def link(web: WebSettings, token: str) -> str:
    return link_to(own_origin(web), token)


def print_screen_link(config: Config, name: str) -> None:
    """Choose a screen that is plugged into this machine, and print the link that it opens."""
    web = _page_settings(config)
    origin = f"http://127.0.0.1:{web.port}" if web.host.is_unspecified else own_origin(web)
    print(f"{origin}/#screen={add_screen(config.data_dir, name)}")


def _page_settings(config: Config) -> WebSettings:
    if not config.web.enabled:
        raise BoarddError(f"the page is turned off under [web] in {config.file}")
    return config.web
