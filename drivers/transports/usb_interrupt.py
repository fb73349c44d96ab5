"""The reports of a USB device's interrupt endpoint, read in a thread of their own."""

import asyncio
import errno
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Annotated, Any

import usb.core
import usb.util
from pydantic import BeforeValidator, Field

from boardd.drivers.link import BoardUnavailable, Link, Write, no_writing
from boardd.drivers.settings import MapSettings
from boardd.protocol.models import AS_NUMBER

# A read cannot be cancelled, so this is how long closing may take, and how often it idly wakes.
READ_TIMEOUT_MS = 1000
NO_LIBUSB = "libusb is missing; install libusb-1.0-0"


def _from_hex(value: object) -> object:
    try:
        return int(value, 16) if isinstance(value, str) else value
    except ValueError:
        raise ValueError("expected four hex digits, as `lsusb` prints them") from None


UsbId = Annotated[int, Field(ge=0, le=0xFFFF), AS_NUMBER, BeforeValidator(_from_hex)]


class UsbSettings(MapSettings):
    vendor_id: UsbId = Field(description='From `lsusb`, as `0x1209` or `"1209"`.')
    product_id: UsbId = Field(description="Likewise.")
    socket: str | None = Field(
        None, description="Such as `1-1.2`; needed only to tell identical devices apart."
    )
    interface: Annotated[int, Field(ge=0, le=255), AS_NUMBER] | None = Field(
        None, description="By default, the first that sends reports."
    )


class UsbInterrupt:
    def __init__(self, settings: UsbSettings) -> None:
        self._settings = settings
        self._label = f"USB device {settings.vendor_id:04x}:{settings.product_id:04x}"

    @asynccontextmanager
    async def open(self, link: Link) -> AsyncIterator[Write]:
        loop = asyncio.get_running_loop()
        try:
            device, endpoint = await asyncio.to_thread(self._claim)
        except usb.core.NoBackendError:
            raise BoardUnavailable(NO_LIBUSB) from None
        except usb.core.USBError as error:
            raise self._unavailable(error) from None
        closing = threading.Event()

        def read() -> None:
            try:
                while not closing.is_set():
                    with suppress(usb.core.USBTimeoutError):
                        report = endpoint.read(endpoint.wMaxPacketSize, READ_TIMEOUT_MS)
                        loop.call_soon_threadsafe(link.receive, bytes(report))
            except usb.core.USBError as error:
                loop.call_soon_threadsafe(link.end, self._unavailable(error))
            except Exception as error:
                loop.call_soon_threadsafe(link.end, error)
            finally:
                _release(device)

        reader = threading.Thread(target=read, name=self._label, daemon=True)
        reader.start()
        try:
            yield no_writing
        finally:
            closing.set()
            await asyncio.to_thread(reader.join)

    def _claim(self) -> tuple[Any, Any]:
        device = self._find()
        try:
            number, endpoint = self._report_endpoint(device)
            # While the kernel has it, darts would be typed into the console.
            if device.is_kernel_driver_active(number):
                device.detach_kernel_driver(number)
            usb.util.claim_interface(device, number)
        except Exception:
            _release(device)
            raise
        return device, endpoint

    def _find(self) -> Any:
        wanted = self._settings
        alike = usb.core.find(find_all=True, idVendor=wanted.vendor_id, idProduct=wanted.product_id)
        devices = [device for device in alike if wanted.socket in (None, socket_of(device))]
        if not devices:
            where = f" at socket {wanted.socket}" if wanted.socket else ""
            raise BoardUnavailable(f"{self._label} is not plugged in{where}")
        if len(devices) > 1:
            sockets = " or ".join(f'"{socket_of(device)}"' for device in devices)
            raise BoardUnavailable(f"more than one {self._label}; set `socket` to {sockets}")
        return devices[0]

    def _report_endpoint(self, device: Any) -> tuple[int, Any]:
        for interface in device.get_active_configuration():
            for endpoint in interface:
                if (
                    self._settings.interface in (None, interface.bInterfaceNumber)
                    and usb.util.endpoint_type(endpoint.bmAttributes) == usb.util.ENDPOINT_TYPE_INTR
                    and usb.util.endpoint_direction(endpoint.bEndpointAddress)
                    == usb.util.ENDPOINT_IN
                ):
                    return interface.bInterfaceNumber, endpoint
        raise BoardUnavailable(f"{self._label} sends no reports; check the ids and `interface`")

    def _unavailable(self, error: Any) -> BoardUnavailable:
        reasons = {
            errno.EACCES: f"no permission for {self._label}; give it a udev rule",
            errno.EBUSY: f"{self._label} is in use by another board or program",
            errno.ENODEV: f"{self._label} was unplugged",
            # A read that is under way fails before the kernel knows that the device has gone.
            errno.EIO: f"{self._label} was unplugged, or its cable is faulty",
        }
        return BoardUnavailable(reasons.get(error.errno, f"{self._label} failed: {error}"))


def socket_of(device: Any) -> str:
    """As the kernel's log names it."""
    return f"{device.bus}-{'.'.join(map(str, device.port_numbers or ()))}"


def _release(device: Any) -> None:
    with suppress(usb.core.USBError):
        usb.util.dispose_resources(device)
