"""boardd with its own broker, on a machine with or without Mosquitto, and with other default ports.

A test must not reach whatever listens on this machine's port 1883.
"""

import sys
from pathlib import Path


def launcher(broker="Mosquitto", default_ports=()):
    """Return the arguments for `launch` and `boardd`. Mosquitto is not on their PATH."""
    code = "from boardd.config import own_port\nfrom boardd.mqtt.own_broker import programs\n"
    if broker == "iotcore":
        code += "programs.SYSTEM_FOLDERS = ()\n"
    if default_ports:
        code += f"own_port.PORTS = {tuple(default_ports)}\n"
    code += "from boardd.cli import main\nmain()"
    return {"program": (sys.executable, "-P", "-c", code), "PATH": ""}


def broker_of(daemon):
    """Return the id of the broker's process, which is the daemon's only child."""
    [child] = (
        Path(f"/proc/{daemon.process.pid}/task/{daemon.process.pid}/children").read_text().split()
    )
    return int(child)


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] == "Z"
    except OSError:
        return True
