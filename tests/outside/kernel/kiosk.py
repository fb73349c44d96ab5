"""`make test-kiosk`: boots a guest that had `install.sh --kiosk`, and scans its screen."""

import re
import shlex
import socket
import subprocess
import sys
import time

from tests.outside.debian import CHECKOUT
from tests.outside.kernel.guest import Guest

FOLDER = CHECKOUT / "build/kiosk"
PATIENCE_SECONDS = 1200
INSTALL = """
printf '[Match]\\nType=ether\\n[Network]\\nDHCP=ipv4\\n' > /etc/systemd/network/wired.network
systemctl --root=/ enable systemd-networkd
SYSTEMD_OFFLINE=1 /src/systemd/install.sh --kiosk
"""
ADDRESS = "10.0.2.15"  # which QEMU gives a guest
OPEN_SET_UP = (
    "import sys, urllib.request as web; _, page, token = sys.argv;"
    "web.urlopen(web.Request(page + 'api/screens', headers={'Authorization': 'Bearer ' + token}))"
)
# It has a screen, no keyboard or mouse, and a network that leads nowhere.
DEVICES = (
    "-machine i8042=off -device bochs-display,xres=1280,yres=720"
    " -nic user,restrict=on,model=virtio-net-pci -monitor unix:monitor,server,nowait"
)


def scan():
    """Return the text of the QR code on the screen, if there is one."""
    with socket.socket(socket.AF_UNIX) as monitor:
        monitor.connect(str(FOLDER / "monitor"))
        monitor.sendall(b"screendump screen.ppm\n")
        time.sleep(10)
    command = ["zbarimg", "--quiet", "--raw", "--nodbus", FOLDER / "screen.ppm"]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def shows_the_player_link(guest, options=""):
    lines = []
    guest.run(f"boardd pair {options}", lines.append)
    owners, link, _ = re.findall(r"http://\S+", "\n".join(lines))
    deadline = time.monotonic() + PATIENCE_SECONDS
    while scan() != link:
        if time.monotonic() > deadline:
            guest.run("journalctl --lines 80 --no-pager")
            sys.exit(f"The screen does not show {link}; see {FOLDER}/screen.ppm")
    return owners


def check(guest):
    guest.run("dpkg-query --show cage chromium systemd; /lib/systemd/systemd-networkd-wait-online")
    assert guest.run("systemd-analyze verify --recursive-errors=no boardd-kiosk.service") == 0
    owners = shows_the_player_link(guest)
    print("ok  it boots to the scoreboard, whose QR code is the player link")
    assert owners.startswith(f"http://{ADDRESS}:8180/")
    assert guest.run(shlex.join(["python3", "-c", OPEN_SET_UP, *owners.split("#token=")])) == 0
    print("ok  the owner's link opens set-up at the machine's address on the network")
    shows_the_player_link(guest, "--revoke play")
    print("ok  the code follows a new link")
    assert guest.run("/src/systemd/uninstall.sh") == 0
    left = "id boardd-kiosk || find /etc -name '*kiosk*' | grep . || pgrep 'cage|chromium'"
    assert guest.run(f"sleep 5; ! {{ {left}; }} 2> /dev/null && [ $(fgconsole) = 1 ]") == 0
    print("ok  uninstall.sh gives the screen back")


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    guest = Guest(FOLDER)
    guest.install(INSTALL, size="5G")
    guest.boot(*DEVICES.split())
    try:
        check(guest)
    finally:
        guest.kill()
