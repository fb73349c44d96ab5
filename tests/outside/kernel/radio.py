"""A GranBoard and an adapter on Bumble's virtual air. The kernel takes the adapter for real."""

import asyncio
import threading

from bumble import hci
from bumble.controller import Controller
from bumble.core import AdvertisingData
from bumble.device import Device
from bumble.gatt import Characteristic, CharacteristicValue, Service
from bumble.host import Host
from bumble.link import LocalLink
from bumble.transport import open_transport
from bumble.transport.common import AsyncPipeSink

from tests.rigs.waiting import on_its_loop

ADDRESS = "F0:F1:F2:F3:F4:F5"
SERVICE, HITS, LIGHTS = (f"442f157{n}-8a00-9a28-cbe1-e1d4212d53eb" for n in range(3))
CODES = {"T20": b"3.4@", "SO20": b"3.5@", "SO1": b"2.5@", "D20": b"3.6@", "BUTTON": b"BTN@"}
ADVERTISING_MS = 200


class Air(LocalLink):
    def send_acl_data(self, sender, destination, transport, data):
        """Bumble names a sender by its random address, but Linux connects with its public one."""
        receiver = self.find_le_controller(destination)
        if receiver and (connection := sender.le_connections.get(destination)):
            asyncio.get_running_loop().call_soon(
                receiver.on_link_acl_data, connection.self_address, transport, data
            )


class Adapter(Controller):
    """Adds what the Bluetooth specification asks of a controller, and Bumble leaves out."""

    # With either of these, the kernel would wait for an event that Bumble never sends.
    le_features = Controller.le_features & ~(
        hci.LeFeatureMask.LL_PRIVACY | hci.LeFeatureMask.LE_EXTENDED_ADVERTISING
    )

    def on_hci_le_set_scan_enable_command(self, command):
        self._reported = set()
        return super().on_hci_le_set_scan_enable_command(command)

    def on_advertising_pdu(self, pdu):
        """With the duplicate filter on, a device is reported once a scan."""
        if self.le_scan_enable and self.filter_duplicates:
            if pdu.advertiser_address in self._reported:
                return
            self._reported.add(pdu.advertiser_address)
        super().on_advertising_pdu(pdu)

    def on_hci_le_create_connection_cancel_command(self, command):
        if self.pending_le_connection:
            cancelled = hci.HCI_LE_Connection_Complete_Event(
                status=hci.HCI_ErrorCode.UNKNOWN_CONNECTION_IDENTIFIER_ERROR,
                connection_handle=0,
                role=hci.Role.CENTRAL,
                peer_address_type=self.pending_le_connection.peer_address_type,
                peer_address=self.pending_le_connection.peer_address,
                connection_interval=0,
                peripheral_latency=0,
                supervision_timeout=0,
                central_clock_accuracy=0,
            )
            asyncio.get_running_loop().call_soon(self.send_hci_packet, cancelled)
            self.pending_le_connection = None
        return super().on_hci_le_create_connection_cancel_command(command)


class GranBoard:
    def __init__(self):
        self.settings = {"driver": "granboard"}
        self.connections = 0
        self.lights = []
        self.answers = True  # If not, it takes a connection and then says nothing.
        self._is_on = False
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._build()

    @on_its_loop
    async def _build(self):
        self._air = Air()
        controller = Controller("board", link=self._air)
        host = Host(controller, AsyncPipeSink(controller))
        self._device = Device(name="GRANBOARD", address=hci.Address(ADDRESS), host=host)
        self._hits = Characteristic(HITS, Characteristic.NOTIFY, Characteristic.READABLE, b"")
        lights = Characteristic(
            LIGHTS,
            Characteristic.WRITE_WITHOUT_RESPONSE,
            Characteristic.WRITEABLE,
            CharacteristicValue(write=lambda _, frame: self.lights.append(frame)),
        )
        self._device.add_service(Service(SERVICE, [self._hits, lights]))
        fields = [
            (AdvertisingData.FLAGS, b"\6"),
            (AdvertisingData.COMPLETE_LOCAL_NAME, b"GRANBOARD"),
        ]
        self._device.advertising_data = bytes(AdvertisingData(fields))
        self._device.on("connection", self._on_connection)
        receive = controller.on_link_acl_data
        controller.on_link_acl_data = lambda *packet: self.answers and receive(*packet)
        await self._device.power_on()

    def _on_connection(self, connection):
        self.connections += 1
        connection.on("disconnection", lambda _: self._advertise())

    async def _advertise(self):
        if self._is_on:
            await self._device.start_advertising(
                advertising_interval_min=ADVERTISING_MS, advertising_interval_max=ADVERTISING_MS
            )

    async def _hang_up(self):
        for connection in list(self._device.connections.values()):
            await connection.disconnect()

    @on_its_loop
    async def plug_adapter(self):
        self._vhci = await open_transport("vhci")
        self._adapter = Adapter(
            "adapter", self._vhci.source, self._vhci.sink, self._air, "00:11:22:33:44:55"
        )

    @on_its_loop
    async def unplug_adapter(self):
        self._adapter.host = None
        await self._vhci.close()
        await self._hang_up()
        self._air.remove_controller(self._adapter)

    @on_its_loop
    async def plug(self):
        self._is_on = True
        await self._advertise()

    @on_its_loop
    async def unplug(self):
        self._is_on = False
        await self._device.stop_advertising()
        await self._hang_up()

    @property
    def is_connected(self):
        return bool(self._device.connections)

    @on_its_loop
    async def send(self, signal):
        await self._device.notify_subscribers(self._hits, CODES[signal])
