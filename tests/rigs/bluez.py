"""A model of bluetoothd with boards in range, on a private D-Bus, for the real bleak."""

import asyncio
import subprocess
import threading
import time
from collections import Counter, defaultdict
from typing import NamedTuple

from dbus_fast import Message, MessageType, Variant
from dbus_fast.aio import MessageBus

from tests.rigs.waiting import on_its_loop

ADAPTER = "/org/bluez/hci0"
NOTIFIER, WRITER, BATTERY = (f"/service0010/char001{n}" for n in (1, 4, 7))
MANAGER = "org.freedesktop.DBus.ObjectManager"
SIGNATURES = {bool: "b", str: "s", int: "n", list: "as", bytes: "ay"}

BUS_CONFIG = """<busconfig>
  <listen>unix:path={socket}</listen>
  <policy context="default">
    <allow own="*"/> <allow send_destination="*"/> <allow receive_sender="*"/>
  </policy>
</busconfig>"""


def uuid(short):
    return f"0000{short}-0000-1000-8000-00805f9b34fb"


class Model(NamedTuple):
    name: str
    service: str
    notify: str
    write: str | None = None
    write_flag: str = "write"
    greeting: bytes = b""
    battery: int | None = None
    # It sends hits only if it was told this before it was subscribed to.
    enabled_by: bytes | None = None


GRAN = [f"442f157{n}-8a00-9a28-cbe1-e1d4212d53eb" for n in range(3)]
NORDIC = "6e40{}-b5a3-f393-e0a9-e50e24dcca9e"
FFF = [uuid(f"fff{n}") for n in range(3)]
MODELS = {
    "granboard": Model("GRANBOARD", *GRAN, "write-without-response", b"GB7;101"),
    "dartslive-home": Model("DARTSLIVE HOME", NORDIC.format("0001"), NORDIC.format("fff6")),
    "unicorn": Model("Unicorn Smartboard", *FFF, battery=80, enabled_by=b"\x03"),
    "sdb": Model("SDB-BT", *FFF),
    "smartness": Model("Smartness1", uuid("ffe0"), uuid("ffe1")),
    "lamp": Model("Desk lamp", *FFF),
}


def variants(properties):
    return {
        key: Variant("o" if str(value).startswith("/org") else SIGNATURES[type(value)], value)
        for key, value in properties.items()
    }


def path_of(address):
    return f"{ADAPTER}/dev_{address.replace(':', '_')}"


def is_device(path):
    return len(path) == len(path_of("00:00:00:00:00:00"))


class BlueZ:
    def __init__(self, folder=None, address=None):
        """On a bus of its own in the folder, or else on the one at the address."""
        self._bus_daemon, self.address = None, address
        if folder:
            config = folder / "bus.conf"
            config.write_text(BUS_CONFIG.format(socket=folder / "bus"))
            self._bus_daemon = subprocess.Popen(
                ["dbus-daemon", f"--config-file={config}", "--nofork", "--print-address"],
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
            )
            self.address = self._bus_daemon.stdout.readline().strip()
        assert self.address
        self.in_range = {}  # the model at each address
        self.written = defaultdict(list)  # by address: when, and what
        self.refuses_writes = False
        self.aborts_first_tries = False  # as a Pi's adapter often does
        self.stalls_in_discovery = False  # A board connects, but its services never come.
        self.is_stuck = False  # It refuses every scan as busy, until it is restarted.
        self.seconds_to_start_a_scan = 0
        # The kernel scans in rounds. A device is reported once in each, and connects between two.
        self.round_seconds = 10.24
        self.calls = Counter()
        self._bus = None
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def close(self):
        self.stop()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._bus_daemon.kill()
        self._bus_daemon.communicate()

    @on_its_loop
    async def start(self, powered=True):
        self._objects, self._heard, self._scanning, self._notifying = {}, {}, set(), set()
        self._reported, self._round_began, self._connecting = set(), 0, []
        self._bus = await MessageBus(bus_address=self.address).connect()
        self._bus.add_message_handler(self._answer)
        await self._bus.request_name("org.bluez")
        self._add(ADAPTER, "Adapter1", Powered=powered, Roles=["central"])
        self._advertising = asyncio.create_task(self._advertise())

    @on_its_loop
    async def stop(self, cleanly=False):
        """When it is killed, nothing is signalled. A clean stop withdraws every object first."""
        if self._bus:
            if cleanly:
                self._disconnect_all()
                for path in sorted(self._objects, reverse=True):
                    removed = [path, list(self._objects.pop(path))]
                    await self._signal("/", MANAGER, "InterfacesRemoved", "oas", removed)
            self._advertising.cancel()
            self._bus.disconnect()
            await self._bus.wait_for_disconnect()
            self._bus, self.is_stuck = None, False

    @on_its_loop
    def power(self, powered):
        if not powered:
            self._scanning.clear()
            self._disconnect_all()
        self._change(ADAPTER, Powered=powered)

    @on_its_loop
    def lose_scans(self):
        """No client is told."""
        self._scanning.clear()

    @on_its_loop
    def kill_the_bus(self):
        self._advertising.cancel()
        self._bus = None
        self._bus_daemon.kill()

    @property
    def is_scanning(self):
        return bool(self._scanning)

    @on_its_loop
    def switch_off(self, address):
        self.in_range.pop(address, None)
        self._disconnect(path_of(address))

    @on_its_loop
    def drop(self, address):
        self._disconnect(path_of(address))

    def writes(self, address):
        return [data for _, data in list(self.written[address])]

    @on_its_loop
    def notify(self, address, *payloads):
        assert path_of(address) in self._notifying, "nobody is subscribed"
        for payload in payloads:
            self._change(path_of(address) + NOTIFIER, Value=payload)

    @on_its_loop
    def is_connected(self, address):
        return self._is_connected(path_of(address))

    def _is_connected(self, path):
        return path in self._objects and self._objects[path]["org.bluez.Device1"]["Connected"].value

    def _signal(self, *signal):
        return self._bus.send(Message.new_signal(*signal))

    def _add(self, path, interface, **properties):
        self._objects[path] = {f"org.bluez.{interface}": variants(properties)}
        self._signal("/", MANAGER, "InterfacesAdded", "oa{sa{sv}}", [path, self._objects[path]])

    def _change(self, path, **properties):
        [(interface, stored)] = self._objects[path].items()
        stored.update(variants(properties))
        body = [interface, variants(properties), []]
        self._signal(path, "org.freedesktop.DBus.Properties", "PropertiesChanged", "sa{sv}as", body)

    async def _advertise(self):
        while True:
            await asyncio.sleep(0.02)
            if not self._scanning or time.monotonic() > self._round_began + self.round_seconds:
                self._reported, self._round_began = set(), time.monotonic()
                while self._connecting:
                    self._bus.send(self._answer_connect(*self._connecting.pop(0)))
            for address, model in list(self.in_range.items()) if self._scanning else ():
                path = path_of(address)
                if self._is_connected(path) or path in self._reported:
                    continue
                self._reported.add(path)
                if path not in self._objects:
                    self._add(
                        path,
                        "Device1",
                        Address=address,
                        Name=model.name,
                        Alias=model.name,
                        Adapter=ADAPTER,
                        UUIDs=[model.service],
                        RSSI=-60,
                        Connected=False,
                        ServicesResolved=False,
                    )
                else:
                    self._change(path, RSSI=-61)

    def _connect(self, path, model):
        service = path + "/service0010"
        self._heard[path] = []
        self._change(path, Connected=True)
        if self.stalls_in_discovery:
            return
        if service not in self._objects:
            self._add_service(path, service, model)
        self._change(path, ServicesResolved=True)

    def _add_service(self, path, service, model):
        """BlueZ keeps these objects when the link ends."""
        self._add(service, "GattService1", UUID=model.service, Device=path)
        for child, its_uuid, flag in (
            (NOTIFIER, model.notify, "notify"),
            (WRITER, model.write, model.write_flag),
            (BATTERY, model.battery and uuid("2a19"), "read"),
        ):
            if its_uuid:
                properties = {"UUID": its_uuid, "Service": service, "Flags": [flag], "Value": b""}
                self._add(path + child, "GattCharacteristic1", **properties)

    def _disconnect(self, path):
        self._notifying.discard(path)
        self._change(path, ServicesResolved=False, Connected=False)

    def _disconnect_all(self):
        for path in filter(self._is_connected, filter(is_device, self._objects)):
            self._disconnect(path)

    def _answer_connect(self, call, address):
        if not (model := self.in_range.get(address)):
            return Message.new_error(call, "org.bluez.Error.Failed", "no answer")
        if self.aborts_first_tries and self.calls["Connect"] % 2:
            self._change(call.path, Connected=True)
            self._loop.call_later(0.01, self._disconnect, call.path)
            return Message.new_error(call, "org.bluez.Error.Failed", "le-connection-abort-by-local")
        self._connect(call.path, model)
        return Message.new_method_return(call)

    def _answer(self, call):
        if call.message_type != MessageType.METHOD_CALL:
            return None
        self.calls[call.member] += 1
        if call.member == "GetManagedObjects":
            return Message.new_method_return(call, "a{oa{sa{sv}}}", [self._objects])
        if call.path not in self._objects:
            return Message.new_error(call, "org.freedesktop.DBus.Error.UnknownObject", call.path)
        device = call.path[: len(path_of("00:00:00:00:00:00"))]
        address = device.rpartition("dev_")[2].replace("_", ":")
        model = self.in_range.get(address)
        if call.member == "StartDiscovery":
            if self.is_stuck or call.sender in self._scanning:
                return Message.new_error(call, "org.bluez.Error.InProgress", "already scanning")
            self._scanning.add(call.sender)
            self._reported.clear()
            reply = Message.new_method_return(call)
            self._loop.call_later(self.seconds_to_start_a_scan, self._bus.send, reply)
            return True
        if call.member == "StopDiscovery":
            self._scanning.discard(call.sender)
        elif call.member == "Connect":
            self._connecting.append((call, address))
            return True
        elif call.member == "Disconnect":
            self._disconnect(call.path)
        elif call.member in ("ReadValue", "WriteValue") and not self._is_connected(device):
            return Message.new_error(call, "org.bluez.Error.Failed", "Not connected")
        elif call.member == "StartNotify":
            if not call.path.endswith(NOTIFIER):
                return Message.new_error(call, "org.bluez.Error.NotPermitted", "not paired")
            if model.enabled_by in (None, *self._heard[device][-1:]):
                self._notifying.add(device)
            if model.greeting:
                self._change(call.path, Value=model.greeting)
        elif call.member == "ReadValue":
            return Message.new_method_return(call, "ay", [bytes([model.battery])])
        elif call.member == "WriteValue":
            data, options = call.body
            kind = {"write": "request"}.get(model.write_flag, "command")
            if self.refuses_writes or options["type"].value != kind:
                return Message.new_error(call, "org.bluez.Error.NotSupported", "not supported")
            self._heard[device].append(data)
            self.written[address].append((time.monotonic(), data))
        elif call.member != "SetDiscoveryFilter":
            return None
        return Message.new_method_return(call)
