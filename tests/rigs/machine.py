"""Run as a program, this is boardd on a machine whose devices are the rigs in its home folder."""

import fcntl
import sys
from pathlib import Path

import usb.backend.libusb1
from serial.tools.list_ports_common import ListPortInfo

LAUNCHER = (sys.executable, __file__)


def install(home, patch=setattr):
    from boardd.drivers.discovery import wired
    from boardd.drivers.transports import input_device
    from tests.rigs import keyboard_board, usb_board

    def serial_ports():
        ports = [ListPortInfo(str(path), True) for path in home.glob("tty*")]
        for port in ports:
            port.vid, port.description = 0x2341, "Arduino Mega 2560"
        return ports

    backend = usb_board.Backend(home)
    patch(usb.backend.libusb1, "get_backend", lambda: backend)
    patch(wired, "comports", serial_ports)
    patch(input_device, "SYSFS", home / "sys")
    patch(input_device, "NODES", home / "input")
    patch(fcntl, "ioctl", keyboard_board.with_grabs(fcntl.ioctl))


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[1])
    # By its path, as the checkout's root would hide the installed package.
    sys.modules["tests"] = type(sys)("tests")
    sys.modules["tests"].__path__ = [sys.path.pop(0)]
    install(Path.home())
    from boardd.cli import main

    main()
