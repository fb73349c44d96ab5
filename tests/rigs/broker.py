"""A real Mosquitto, with its default settings unless told otherwise."""

import getpass
import os
import shutil
import subprocess

from tests.rigs.waiting import free_port, frozen, is_listening, until


class Mosquitto:
    def __init__(self, folder, settings="allow_anonymous true"):
        self.port = free_port()
        self.url = f"mqtt://127.0.0.1:{self.port}"
        self.file = folder / f"mosquitto-{self.port}.conf"
        self.file.write_text(
            f"user {getpass.getuser()}\nlog_dest none\nlistener {self.port} 127.0.0.1\n{settings}\n"
        )
        self.process = None

    def start(self):
        program = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")
        assert program, "Mosquitto is not installed; `make test` installs it"
        self.process = subprocess.Popen([program, "-c", self.file])
        until(lambda: is_listening(self.port), "Mosquitto")
        return self

    def stop(self):
        self.process.kill()
        self.process.wait()

    def frozen(self):
        return frozen(self.process)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
