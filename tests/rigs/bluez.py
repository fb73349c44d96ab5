"""A model of bluetoothd with GranBoards in range, on a private D-Bus, for the real bleak."""

import asyncio
import subprocess
import threading
from collections import Counter

from dbus_fast import Message, MessageType, Variant
from dbus_fast.aio import MessageBus

SERVICE, NOTIFY, WRITE = (f"442f157{n}-8a00-9a28-cbe1-e1d4212d53eb" for n in range(3))
ADAPTER = "/org/bluez/hci0"
NOTIFIER = "/service0010/char0011"
MANAGER = "org.freedesktop.DBus.ObjectManager"
GREETING = b"GB7;101"
SIGNATURES = {bool: "b", str: "s", int: "n", list: "as", bytes: "ay"}

BUS_CONFIG = """<busconfig>
  <listen>unix:path={socket}</listen>
  <policy context="default">
    <allow own="*"/> <allow send_destination="*"/> <allow receive_sender="*"/>
  </policy>
</busconfig>"""


def variants(properties):
    return {
        key: Variant("o" if str(value).startswith("/org") else SIGNATURES[type(value)], value)
        for key, value in properties.items()
    }


def path_of(address):
    return f"{ADAPTER}/dev_{address.replace(':', '_')}"


def on_its_loop(method):
    def call(self, *arguments, **keywords):
        async def run():
            result = method(self, *arguments, **keywords)
            return await result if asyncio.iscoroutine(result) else result

        return asyncio.run_coroutine_threadsafe(run(), self._loop).result(30)

    return call


class BlueZ:
    def __init__(self, folder):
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
        self.in_range = set()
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
        self._objects, self._scanning, self._notifying = {}, set(), set()
        self._bus = await MessageBus(bus_address=self.address).connect()
        self._bus.add_message_handler(self._answer)
        await self._bus.request_name("org.bluez")
        self._add(ADAPTER, "Adapter1", Powered=powered, Roles=["central"])
        self._advertising = asyncio.create_task(self._advertise())

    @on_its_loop
    async def stop(self):
        """As if killed: nothing is signalled."""
        if self._bus:
            self._advertising.cancel()
            self._bus.disconnect()
            await self._bus.wait_for_disconnect()
            self._bus = None

    @on_its_loop
    def power(self, powered):
        self._change(ADAPTER, Powered=powered)

    @on_its_loop
    def switch_off(self, address):
        self.in_range.discard(address)
        self._disconnect(path_of(address))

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
        self._bus.send(Message.new_signal(*signal))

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
            await asyncio.sleep(0.05)
            for address in list(self.in_range) if self._scanning else ():
                path = path_of(address)
                if path not in self._objects:
                    self._add(
                        path,
                        "Device1",
                        Address=address,
                        Name="GRANBOARD",
                        Alias="GRANBOARD",
                        Adapter=ADAPTER,
                        UUIDs=[SERVICE],
                        RSSI=-60,
                        Connected=False,
                        ServicesResolved=False,
                    )
                elif not self._is_connected(path):
                    self._change(path, RSSI=-61)

    def _connect(self, path):
        service = path + "/service0010"
        self._change(path, Connected=True)
        self._add(service, "GattService1", UUID=SERVICE, Device=path)
        for name, uuid, flag in (("0011", NOTIFY, "notify"), ("0014", WRITE, "write")):
            properties = {"UUID": uuid, "Service": service, "Flags": [flag], "Value": b""}
            self._add(f"{service}/char{name}", "GattCharacteristic1", **properties)
        self._change(path, ServicesResolved=True)

    def _disconnect(self, path):
        self._notifying.discard(path)
        self._change(path, ServicesResolved=False, Connected=False)
        for child in sorted((p for p in self._objects if p.startswith(path + "/")), reverse=True):
            interfaces = list(self._objects.pop(child))
            self._signal("/", MANAGER, "InterfacesRemoved", "oas", [child, interfaces])

    def _answer(self, call):
        if call.message_type != MessageType.METHOD_CALL:
            return None
        self.calls[call.member] += 1
        if call.member == "GetManagedObjects":
            return Message.new_method_return(call, "a{oa{sa{sv}}}", [self._objects])
        if call.path not in self._objects:
            return Message.new_error(call, "org.freedesktop.DBus.Error.UnknownObject", call.path)
        if call.member == "StartDiscovery":
            if call.sender in self._scanning:
                return Message.new_error(call, "org.bluez.Error.InProgress", "already scanning")
            self._scanning.add(call.sender)
        elif call.member == "StopDiscovery":
            self._scanning.discard(call.sender)
        elif call.member == "Connect":
            if call.path not in map(path_of, list(self.in_range)):
                return Message.new_error(call, "org.bluez.Error.Failed", "no answer")
            self._connect(call.path)
        elif call.member == "Disconnect":
            self._disconnect(call.path)
        elif call.member == "StartNotify":
            self._notifying.add(call.path.removesuffix(NOTIFIER))
            self._change(call.path, Value=GREETING)
        elif call.member != "SetDiscoveryFilter":
            return None
        return Message.new_method_return(call)
