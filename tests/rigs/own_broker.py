"""boardd with its own broker, on a machine with or without Mosquitto, and with other default ports.

A test must not reach whatever listens on this machine's port 1883.
"""

import os
import sys
from pathlib import Path


def launcher(broker="Mosquitto", default_ports=(), script=None):
    """Return the arguments for `launch` and `boardd`. Mosquitto is not on their PATH."""
    code = "from boardd.config import own_port\nfrom boardd.mqtt.own_broker import programs\n"
    if broker == "iotcore":
        code += "programs.SYSTEM_FOLDERS = ()\n"
    if default_ports:
        code += f"own_port.PORTS = {tuple(default_ports)}\n"
    if script:
        code += f"import runpy\nrunpy.run_path({script!r}, run_name='__main__')"
    else:
        code += "from boardd.cli import main\nmain()"
    return {"program": (sys.executable, "-P", "-c", code), "PATH": ""}


def broker_of(daemon):
    """Return the id of the broker's process, which is the daemon's only child."""
    [child] = (
        Path(f"/proc/{daemon.process.pid}/task/{daemon.process.pid}/children").read_text().split()
    )
    return int(child)


def memory_mib(pid):
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return round(pages * os.sysconf("SC_PAGE_SIZE") / 2**20, 1)


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] == "Z"
    except OSError:
        return True
