"""Wired boards as USB gadgets, which the same kernel meets as devices on a dummy USB port."""

import os
import tty
from pathlib import Path

GADGETS = Path("/sys/kernel/config/usb_gadget")
VENDOR = "1209"
KEYS = {"T20": "a", "SO20": "b", "SO1": "c", "D20": "d", "BUTTON": "e"}
USAGE_OF_A = 4
# A boot keyboard: eight modifier bits, a spare byte and six keys.
KEYBOARD = bytes.fromhex(
    "0501 0906 a101 0507 19e0 29e7 1500 2501 7501 9508 8102 9501 7508 8103"
    "9506 7508 1500 2565 0507 1900 2965 8100 c0"
)


class Gadget:
    def __init__(self, port, function, attributes):
        self.product, self.name = f"{port + 1:04x}", f"Dartboard{port}"
        self._port, self._folder = port, GADGETS / self.name
        self._function = self._folder / f"functions/{function}.0"
        for folder in (self._function, "configs/c.1", "strings/0x409"):
            (self._folder / folder).mkdir(parents=True)
        (self._folder / "idVendor").write_text(f"0x{VENDOR}")
        (self._folder / "idProduct").write_text(f"0x{self.product}")
        (self._folder / "strings/0x409/product").write_text(self.name)
        for name, value in attributes.items():
            (self._function / name).write_bytes(value)
        (self._folder / "configs/c.1/function").symlink_to(self._function)

    def plug(self):
        (self._folder / "UDC").write_text(f"dummy_udc.{self._port}")

    def unplug(self):
        (self._folder / "UDC").write_text("\n")


class KeyboardGadget(Gadget):
    def __init__(self, port):
        boot = {"subclass": b"1", "protocol": b"1", "report_length": b"8", "report_desc": KEYBOARD}
        super().__init__(port, "hid", boot)

    def send(self, signal):
        number = (self._function / "dev").read_text().strip()
        usage = USAGE_OF_A + ord(KEYS[signal]) - ord("a")
        with Path(f"/dev/char/{number}").open("wb", buffering=0) as reports:
            reports.write(bytes([0, 0, usage]).ljust(8, b"\0"))
            reports.write(bytes(8))


class SerialGadget(Gadget):
    def __init__(self, port):
        super().__init__(port, "acm", {})

    def send(self, signal):
        number = (self._function / "port_num").read_text().strip()
        line = os.open(f"/dev/ttyGS{number}", os.O_RDWR | os.O_NOCTTY)
        try:
            tty.setraw(line)
            os.write(line, f"{signal}\r\n".encode())
        finally:
            os.close(line)
