"""Runs in the guest. It is `boardd`, but loads everything first and then waits for a line.

The guest's memory is saved during that wait, as loading takes the emulator many seconds.
"""

import gc
import sys
from importlib import import_module

from pydantic import BaseModel

from boardd.cli import main
from boardd.drivers.transports import mqtt_client
from boardd.plugins import DRIVERS, GAMES
from boardd.storage import backups, upkeep

for module in ("boardd.daemon", "boardd.web.server", "uvloop", "encodings.idna"):
    import_module(module)
plugins = DRIVERS["lines"], *GAMES.values()
models = [BaseModel]
for model in models:
    models += model.__subclasses__()
    if model.__module__.startswith("boardd"):
        model.model_rebuild()
gc.freeze()

# So that every short pause in play brings a backup.
upkeep.IDLE_SECONDS, backups.BYTES_FOR_AN_ENTRY = 1, backups.MOST_BYTES
# The guest's clock runs far slower than the broker's, which would take it for dead.
mqtt_client.KEEPALIVE_SECONDS = 3600

print("loaded", flush=True)
input()
main(sys.argv[1:])
