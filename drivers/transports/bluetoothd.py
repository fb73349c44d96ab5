"""Watches for the failures of bluetoothd that bleak does not notice."""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from bleak.exc import BleakBluetoothNotAvailableError, BleakBluetoothNotAvailableReason

ADAPTERS = Path("/sys/class/bluetooth")
SIGNALS = (
    "sender='org.freedesktop.DBus',member='NameOwnerChanged',arg0='org.bluez'",
    "sender='org.bluez',member='PropertiesChanged',arg0='org.bluez.Adapter1'",
    "sender='org.bluez',member='InterfacesRemoved'",
)


@asynccontextmanager
async def watching_bluetoothd(
    on_exit: Callable[[], None], on_adapter_lost: Callable[[], None] = lambda: None
) -> AsyncIterator[None]:
    """When bluetoothd dies or an adapter goes off, bleak's clients and scanners are not told."""
    if sys.platform != "linux":
        yield
        return
    from dbus_fast import BusType, Message, Variant
    from dbus_fast.aio import MessageBus

    def on_message(message: Message) -> None:
        match message.member, message.body:
            case "NameOwnerChanged", [_, old_owner, _] if old_owner:
                on_exit()
            case "PropertiesChanged", [_, {"Powered": Variant(value=False)}, _]:
                on_adapter_lost()
            case "InterfacesRemoved", [_, interfaces] if "org.bluez.Adapter1" in interfaces:
                on_adapter_lost()

    def on_bus_closed(closed: asyncio.Task[None]) -> None:
        if not closed.cancelled():
            closed.exception()  # Otherwise asyncio would log it.
            on_exit()

    async def ask_the_bus(member: str, argument: str) -> list[object]:
        name, path = "org.freedesktop.DBus", "/org/freedesktop/DBus"
        reply = await bus.call(Message(name, path, name, member, signature="s", body=[argument]))
        return list(reply.body)

    bus = await MessageBus(bus_type=BusType.SYSTEM).connect()
    closed = asyncio.create_task(bus.wait_for_disconnect())  # type: ignore[no-untyped-call]
    closed.add_done_callback(on_bus_closed)
    try:
        bus.add_message_handler(on_message)
        for rule in SIGNALS:
            await ask_the_bus("AddMatch", f"type='signal',{rule}")
        # A call would have systemd start bluetoothd, which it then skips, and never be answered.
        if await ask_the_bus("NameHasOwner", "org.bluez") == [False] and not ADAPTERS.exists():
            raise BleakBluetoothNotAvailableError(
                "no Bluetooth adapter", BleakBluetoothNotAvailableReason.NO_BLUETOOTH
            )
        yield
    finally:
        closed.cancel()
        bus.disconnect()
