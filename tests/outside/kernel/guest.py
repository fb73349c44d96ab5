"""A Debian machine under QEMU, with boardd installed as a service on its disk."""

import shlex
import shutil
import subprocess
import threading

from tests.outside.debian import debian

PACKAGES = "linux-image-amd64 initramfs-tools kmod zstd procps"
# The usual one holds every disk driver, and is slow to unpack under emulation.
SMALL_INITRD = (
    '--essential-hook=cd "$1"; mkdir -p usr/share/initramfs-tools; cd usr/share/initramfs-tools;'
    " mkdir conf.d modules.d; echo MODULES=list > conf.d/guest;"
    r" printf 'virtio_pci\nvirtio_blk\next4\n' > modules.d/guest"
)
TEST_TOOLS = "pytest pytest-timeout paho-mqtt bumble==0.0.236"
SHELL_UNIT = """
[Unit]
Requires=dev-virtio\\x2dports-shell.device
After=dev-virtio\\x2dports-shell.device multi-user.target
[Service]
ExecStart=/bin/sh
WorkingDirectory=/src
StandardInput=file:/dev/virtio-ports/shell
StandardOutput=file:/dev/virtio-ports/shell
[Install]
WantedBy=graphical.target
"""
END_OF_COMMAND = "the command ended with status "
LONGEST_COMMAND_SECONDS = 3600


class Guest:
    """It can be booted again and again, and finds its disk as the last boot left it."""

    def __init__(self, folder):
        self.folder = folder
        self.disk = folder / "disk.img"
        self.console = folder / "console.log"
        self._emulator = None

    def install(self, script="", size="3G"):
        """Makes a new disk, and runs the script on it. The tests' Python is in /opt/tests."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with debian("amd64", PACKAGES, SMALL_INITRD) as system:
            system.run_installer()
            system.path("/etc/systemd/system/shell.service").write_text(SHELL_UNIT)
            system.run(
                "systemctl --root=/ enable shell; python3 -m venv /opt/tests;"
                f" /opt/tests/bin/pip install -c /src/tests/requirements.lock {TEST_TOOLS}"
            )
            system.run(script)
            for file in ("vmlinuz", "initrd.img"):
                shutil.copy(system.path(file), self.folder)
            self.disk.unlink(missing_ok=True)
            subprocess.run(["mkfs.ext4", "-qd", system.root, self.disk, size], check=True)

    def boot(self, *options):
        """The options are QEMU's. Commands wait until the guest is up."""
        machine = (
            "-accel tcg -cpu max -smp 1 -m 1024 -nodefaults -display none -no-reboot"
            # Its clock counts instructions, so that a busy host does not set off its timeouts.
            " -icount shift=0"
            " -kernel vmlinuz -initrd initrd.img -append 'root=/dev/vda rw console=ttyS0 panic=-1'"
            f" -drive file={self.disk.name},format=raw,if=virtio -serial file:{self.console.name}"
            " -chardev stdio,id=shell -device virtio-serial"
            " -device virtserialport,chardev=shell,name=shell"
        )
        self._emulator = subprocess.Popen(
            ["qemu-system-x86_64", *shlex.split(machine), *options],
            cwd=self.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            errors="replace",
        )

    @property
    def output(self):
        """The shell's output, which ends when the emulator does."""
        return self._emulator.stdout

    def type(self, line):
        """Gives a line to the shell, or to the program that it is running."""
        print(line, file=self._emulator.stdin, flush=True)

    def run(self, command, on_line=print):
        """Runs a shell command as root in /src, and returns its exit status."""
        self.type(f"sh -c {shlex.quote(command)} < /dev/null 2>&1; echo {END_OF_COMMAND}$?")
        deadline = threading.Timer(LONGEST_COMMAND_SECONDS, self._emulator.kill)
        deadline.start()
        try:
            for line in self.output:
                text, is_over, status = line.rstrip("\n").partition(END_OF_COMMAND)
                if text or not is_over:
                    on_line(text)
                if is_over:
                    return int(status)
        finally:
            deadline.cancel()
        raise RuntimeError(f"the guest hung or stopped; see {self.console}")

    def kill(self):
        """Whatever the guest has not written to its disk is lost."""
        self._emulator.kill()
        self._emulator.wait()
