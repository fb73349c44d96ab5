"""The two programs that can be boardd's own broker, and their settings."""

import os
import shutil
import sys
from typing import NamedTuple

from boardd.drivers.transports.broker import LOOPBACK

# Debian keeps Mosquitto where only root's PATH looks.
SYSTEM_FOLDERS = ("/usr/local/sbin", "/usr/sbin")
MOSQUITTO_ADVICE = (
    "iotcore turns away some clients, such as MQTT Explorer, and others can jam it; "
    "`sudo apt install mosquitto` gives boardd a better broker"
)
# This is far above a command's limit, so that a large one gets a reply, not a closed connection.
MAX_PACKET_BYTES = 16 * 1024 * 1024

# `user root` keeps Mosquitto as the daemon's user, whoever that is. A change of user would cancel
# the signal that ends it with the daemon. Its default queue of 1,000 messages for each client
# would drop events in a burst.
MOSQUITTO_SETTINGS = f"""\
user root
listener {{port}} {LOOPBACK}
allow_anonymous true
set_tcp_nodelay true
max_packet_size {MAX_PACKET_BYTES}
max_queued_messages 0
max_queued_bytes {8 * 1024 * 1024}
persistent_client_expiration 1d
log_dest stderr
log_type error
log_timestamp false
"""

# For each topic filter, iotcore keeps the latest messages even when all clients have had them.
# By default that is a gigabyte.
IOTCORE_SETTINGS = f"""\
id = 0
[router]
max_connections = 1000
max_outgoing_packet_count = 200
max_segment_size = {256 * 1024}
max_segment_count = 8
[v4.1]
name = "boardd"
listen = "{LOOPBACK}:{{port}}"
next_connection_delay_ms = 1
[v4.1.connections]
connection_timeout_ms = 60000
max_payload_size = {MAX_PACKET_BYTES}
max_inflight_count = 100
dynamic_filters = true
"""


class Program(NamedTuple):
    name: str
    command: tuple[str, ...]  # The path of its settings follows.
    settings: str  # `{port}` stands for the port.
    settings_file: str
    probe_seconds: float


# One odd client can jam iotcore, so it is probed often.
IOTCORE = Program(
    "iotcore",
    (sys.executable, "-P", "-m", "iotcore", "--log-level", "CRITICAL", "--config"),
    IOTCORE_SETTINGS,
    "iotcore.toml",
    probe_seconds=3,
)


def installed_mosquitto() -> Program | None:
    folders = [*filter(None, os.get_exec_path()), *SYSTEM_FOLDERS]
    if not (path := shutil.which("mosquitto", path=os.pathsep.join(folders))):
        return None
    return Program(
        "Mosquitto", (path, "-c"), MOSQUITTO_SETTINGS, "mosquitto.conf", probe_seconds=30
    )


def describe_own_broker() -> str:
    if mosquitto := installed_mosquitto():
        return f"Mosquitto is {mosquitto.command[0]}"
    return f"Mosquitto is missing. {MOSQUITTO_ADVICE}"
