"""Serial ports, keyboards and USB devices. None says that it is a dartboard."""

from collections import Counter
from pathlib import Path

import usb.core
from serial.tools.list_ports import comports

from boardd.drivers.discovery import Candidate
from boardd.drivers.transports import input_device
from boardd.drivers.transports.usb_interrupt import NO_LIBUSB, socket_of
from boardd.protocol.errors import BoarddError, quoted

SERIAL_LINKS = Path("/dev/serial")
PYDARTS_CALIBRATION = Path("~/.pydarts/pydarts.cfg")
HID_CLASS = 3
BOOT_KEYBOARD, BOOT_MOUSE = 1, 2


def serial_ports(families: list[str]) -> list[Candidate]:
    table = {"driver": "lines"}
    if PYDARTS_CALIBRATION.expanduser().exists():
        table = {"driver": "pydarts", "map": str(PYDARTS_CALIBRATION)}
    return [
        Candidate(
            f"{quoted(port.description)} at {port.device}",
            table | {"port": str(_lasting_name(Path(port.device), SERIAL_LINKS))},
            f"A port does not say which firmware is on it. Set `driver` to one of: "
            f"{', '.join(families)}.",
            # A machine's own ports are there whether or not anything is wired to them.
            could_be_anything=port.vid is None,
        )
        for port in sorted(comports())
    ]


def keyboards() -> list[Candidate]:
    devices = [each for each in input_device.input_devices() if each.has_letters]
    names = Counter(each.name for each in devices)
    addresses = Counter(each.address for each in devices)
    found = []
    for each in devices:
        if each.name and names[each.name] == 1:
            which = {"name": each.name}
        elif each.address and addresses[each.address] == 1:
            which = {"name": each.address}
        else:
            which = {"device": str(_lasting_name(each.path, input_device.NODES))}
        label, is_board = f"{quoted(each.name)} at {each.path}", "dart" in each.name.lower()
        found.append(Candidate(label, {"driver": "keyboard", **which}, "", not is_board))
    return found


def usb_devices() -> list[Candidate]:
    try:
        devices = list(usb.core.find(find_all=True))
    except usb.core.NoBackendError:
        raise BoarddError(NO_LIBUSB) from None
    ids = Counter((device.idVendor, device.idProduct) for device in devices)
    found = []
    for device in devices:
        protocols = {
            interface.bInterfaceProtocol
            for configuration in device
            for interface in configuration
            if interface.bInterfaceClass == HID_CLASS
        }
        if protocols <= {BOOT_MOUSE}:
            continue
        vendor, product = f"{device.idVendor:04x}", f"{device.idProduct:04x}"
        kind = "keyboard" if BOOT_KEYBOARD in protocols else "gamepad"
        table = {"driver": "usb-hid", "vendor_id": vendor, "product_id": product, "kind": kind}
        if ids[device.idVendor, device.idProduct] > 1:
            table["socket"] = socket_of(device)
        label = f"{vendor}:{product} at socket {socket_of(device)}"
        found.append(Candidate(label, table, could_be_anything=True))
    return found


def _lasting_name(node: Path, folder: Path) -> Path:
    """The numbers in a device's own name can change at each boot."""
    links = (link for kind in ("by-id", "by-path") for link in sorted(folder.glob(f"{kind}/*")))
    return next((link for link in links if link.resolve() == node.resolve()), node)
