"""Simulated USB devices under the real pyusb.

A device is a listening socket in a folder, and each packet on it is one report. `Backend`
finds those in place of libusb.
"""

import array
import errno
import socket
import stat
from pathlib import Path
from types import SimpleNamespace

import usb.backend
import usb.backend.libusb1
import usb.core

VENDOR, PRODUCT = 0x1209, 0x0001


class UsbBoard:
    def __init__(self, folder, socket_number=1):
        self._path = Path(folder) / f"{socket_number}.usb"
        self._sockets = []

    def plug(self, permitted=True):
        server = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        server.bind(f"{self._path}.new")
        server.listen()
        Path(f"{self._path}.new").chmod(0o660 if permitted else 0o600)
        Path(f"{self._path}.new").rename(self._path)
        self._sockets = [server]
        return self

    def unplug(self):
        self._path.unlink(missing_ok=True)
        while self._sockets:
            self._sockets.pop(0).close()

    def report(self, *values):
        if len(self._sockets) == 1:
            self._sockets.append(self._sockets[0].accept()[0])
        self._sockets[1].send(bytes(values).ljust(8, b"\0"))

    def press(self, key, shift=False):
        self.report(0x02 if shift else 0, 0, key)
        self.report()


class Descriptor(SimpleNamespace):
    def __getattr__(self, _):
        return 0


class Backend(usb.backend.IBackend):
    def __init__(self, folder):
        self._folder = folder

    def enumerate_devices(self):
        return sorted(self._folder.glob("*.usb"))

    def get_device_descriptor(self, path):
        return Descriptor(
            idVendor=VENDOR,
            idProduct=PRODUCT,
            bNumConfigurations=1,
            bus=1,
            port_numbers=(int(path.stem),),
        )

    def get_configuration_descriptor(self, path, configuration):
        return Descriptor(bConfigurationValue=1, bNumInterfaces=1)

    def get_interface_descriptor(self, path, interface, alternative, configuration):
        if interface or alternative:
            raise IndexError
        return Descriptor(bNumEndpoints=2, bInterfaceClass=3, bInterfaceProtocol=1)

    def get_endpoint_descriptor(self, path, endpoint, interface, alternative, configuration):
        # The first is the one for a keyboard's lights.
        return Descriptor(bEndpointAddress=(0x01, 0x81)[endpoint], bmAttributes=3, wMaxPacketSize=8)

    def open_device(self, path):
        handle = SimpleNamespace(
            kernel_has_it=True, wire=socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        )
        try:
            if not path.stat().st_mode & stat.S_IWGRP:
                raise usb.core.USBError("Access denied", -3, errno.EACCES)
            handle.wire.connect(str(path))
        except (FileNotFoundError, ConnectionError):
            raise usb.core.USBError("No such device", -4, errno.ENODEV) from None
        return handle

    def close_device(self, handle):
        handle.wire.close()

    def get_configuration(self, handle):
        return 1

    def is_kernel_driver_active(self, handle, interface):
        return handle.kernel_has_it

    def detach_kernel_driver(self, handle, interface):
        handle.kernel_has_it = False

    def claim_interface(self, handle, interface):
        if handle.kernel_has_it:
            raise usb.core.USBError("Resource busy", -6, errno.EBUSY)

    def release_interface(self, handle, interface):
        pass

    def intr_read(self, handle, endpoint, interface, buffer, timeout):
        assert endpoint == 0x81
        handle.wire.settimeout(timeout / 1000)
        try:
            report = handle.wire.recv(len(buffer))
        except TimeoutError:
            raise usb.core.USBTimeoutError("Operation timed out", -7, errno.ETIMEDOUT) from None
        except ConnectionError:
            report = b""
        if not report:
            raise usb.core.USBError("Input/Output Error", -1, errno.EIO)
        buffer[: len(report)] = array.array("B", report)
        return len(report)
