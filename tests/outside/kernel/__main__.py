"""`make test-kernel`: boots the guest, and runs evenings.py in it. Arguments go to pytest."""

import shlex
import sys

from tests.outside.debian import CHECKOUT
from tests.outside.kernel.guest import Guest

PYTEST = "/opt/tests/bin/python -m pytest --noconftest -v --tb=short --timeout=900"

sys.stdout.reconfigure(line_buffering=True)
guest = Guest(CHECKOUT / "build/kernel")
guest.install()
guest.boot()
try:
    guest.run("uname -sr; dpkg-query --show bluez libusb-1.0-0 python3 systemd")
    sys.exit(guest.run(f"{PYTEST} tests/outside/kernel/evenings.py {shlex.join(sys.argv[1:])}"))
finally:
    guest.kill()
