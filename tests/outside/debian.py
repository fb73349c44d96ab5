"""Throwaway Debian systems in folders, each unpacked from an archive that is kept under build/."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
ARCHIVES = CHECKOUT / "build/images"
SUITE = os.environ.get("SUITE", "trixie")
# The installer finds what it needs already there, so that no run waits for apt.
INSTALLER_NEEDS = (
    "python3-venv libusb-1.0-0 bluez dbus rfkill udev mosquitto systemd-sysv"
    " alsa-utils espeak-ng sox libsox-fmt-mp3"
)
AUTHORITIES = "/etc/host-authorities.crt"
ENVIRONMENT = {
    "PATH": "/usr/local/bin:/usr/sbin:/usr/bin",
    "HOME": "/root",
    "LANG": "C.UTF-8",
    "PIP_CERT": AUTHORITIES,
    "PIP_DEFAULT_TIMEOUT": "180",
}


class Debian:
    def __init__(self, root):
        self.root = root
        self.enter = (str(Path(__file__).with_name("enter.sh")), str(root))

    def path(self, inside):
        return self.root / inside.lstrip("/")

    def run(self, script):
        """Runs a shell script inside, and returns what it printed."""
        result = subprocess.run(
            [*self.enter, "sh", "-ec", script],
            env=ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert result.returncode == 0, f"{script}\n{result.stdout}"
        return result.stdout

    def run_installer(self):
        """No systemd is running, so the service is enabled but not started."""
        self.run("mkdir -p /run/systemd/system; SYSTEMD_OFFLINE=1 /src/systemd/install.sh")


@contextmanager
def debian(architecture, packages, *options):
    """Gives a new system with the checkout in /src. The options are mmdebstrap's."""
    archive = _archive(architecture, f"{INSTALLER_NEEDS} {packages}", options)
    with tempfile.TemporaryDirectory(prefix="boardd-root-", dir="/var/tmp") as folder:
        system = Debian(Path(folder))
        subprocess.run(["tar", "-C", folder, "--numeric-owner", "-xf", archive], check=True)
        # It reaches the package archives as this machine does.
        for file in ("/etc/hosts", "/etc/resolv.conf"):
            shutil.copy(file, system.path(file))
        shutil.copy("/etc/ssl/certs/ca-certificates.crt", system.path(AUTHORITIES))
        _copy_checkout(system.path("/src"))
        yield system


def _archive(architecture, packages, options):
    recipe = [f"--architectures={architecture}", f"--include={packages}", *options, SUITE]
    digest = hashlib.sha256(repr(recipe).encode()).hexdigest()[:8]
    archive = ARCHIVES / f"{SUITE}-{architecture}-{digest}.tar"
    if not archive.exists():
        print(f"Building {archive}, which later runs use again.", flush=True)
        ARCHIVES.mkdir(parents=True, exist_ok=True)
        unfinished = archive.with_suffix(".part.tar")
        subprocess.run(["mmdebstrap", "--quiet", "--variant=apt", *recipe, unfinished], check=True)
        unfinished.rename(archive)
    return archive


def _copy_checkout(target):
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=CHECKOUT, text=True).split("\0")[:-1]:
        if os.path.lexists(CHECKOUT / name):
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(CHECKOUT / name, target / name, follow_symlinks=False)
