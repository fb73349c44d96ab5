"""boardd in the guest, with the `start`, `kill` and `log` of the daemon's usual rig.

A boot takes the emulator a minute. So the guest boots once, and each start resumes its memory as
it was before the card was first mounted. Its clock goes back too, as a Pi's does.
"""

import shlex
import socket
import threading

from tests.outside.power.card import Card
from tests.rigs.daemon import toml_table
from tests.rigs.waiting import until

INSTALL = """
/opt/boardd/bin/pip install inotify-simple==2.0.1
cd /etc/systemd/network
printf '[Match]\\nType=ether\\n[Network]\\nAddress=10.0.2.15/24\\n' > host.network
systemctl --root=/ enable systemd-networkd
systemctl --root=/ disable boardd mosquitto bluetooth
"""
# QEMU gives this address to the host's loopback.
HOST = "10.0.2.2"
PYTHON = "/opt/boardd/bin/python -I"
RUN = f"""{{
    {PYTHON} tests/outside/power/watcher.py |
    {{ {PYTHON} tests/outside/power/launcher.py run --config /run/boardd.toml; poweroff -ff; }}
}} 2>&1"""


class Machine:
    def __init__(self, home, mqtt, boards, guest):
        self.card = Card(home)
        self.lines = []  # of the daemon's log
        self.changes = []  # the files written since the last start
        self.is_mounted = False
        self._guest = guest
        self._cable = boards["den"]["port"]
        self._reader = None
        self._save_memory(
            'data_dir = "/mnt/data"\n'
            + toml_table("mqtt", {"url": mqtt["url"].replace("127.0.0.1", HOST)})
            + toml_table("boards.den", boards["den"] | {"port": "/dev/ttyS1"})
        )

    @property
    def log(self):
        return "".join(self.lines)

    def start(self):
        self.changes, self.is_mounted = [], False
        # The system's disk must stay as the saved memory knows it, so its changes are dropped.
        self._power_on("-snapshot", "-incoming", "exec:cat memory")
        self._guest.type("mount")
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def kill(self):
        """The emulator goes first, so that the daemon never sees a disk that has failed."""
        self._guest.kill()
        self.card.power_off()
        if self._reader:
            self._reader.join()

    def _power_on(self, *options):
        self.card.power_on()
        devices = (
            f"-drive file={self.card.url},format=raw,if=virtio,cache=writeback,snapshot=off"
            # Plainer instructions are quicker to emulate.
            " -cpu qemu64 -netdev user,id=host,ipv6=off -device virtio-net,netdev=host,romfile="
            f" -chardev serial,id=cable,path={self._cable} -serial chardev:cable"
        )
        self._guest.boot(*shlex.split(devices), *options)

    def _save_memory(self, config):
        monitor_path = self.card.image.with_name("monitor")
        self._power_on("-monitor", f"unix:{monitor_path},server,nowait")
        try:
            assert not self._guest.run(f"echo {shlex.quote(config)} > /run/boardd.toml")
            self._guest.type(RUN)
            output = self._guest.output
            assert (line := output.readline()) == "loaded\n", line + output.read()
            with socket.socket(socket.AF_UNIX) as monitor:
                monitor.connect(str(monitor_path))
                monitor.sendall(b'migrate "exec:cat > memory"\nquit\n')
                output.read()
        finally:
            self.kill()

    def await_mount(self):
        until(lambda: self.is_mounted, lambda: f"the card; the log ends:\n{self.log[-2000:]}")

    def _read(self):
        for line in self._guest.output:
            if not line.endswith("\n"):
                break
            if line == "mounted\n":
                self.is_mounted = True
            elif line.startswith("changed "):
                self.changes.append(line.split()[1])
            else:
                self.lines.append(line)
