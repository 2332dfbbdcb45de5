"""One guest's SSH connection, with all that comes in bounded before asyncssh works on it.

asyncssh has no settings for these bounds, so this is the one file that leans on its insides.
"""

import asyncio
import time
from collections.abc import Callable
from typing import Any, cast

import asyncssh
import asyncssh.auth
import asyncssh.connection
from asyncssh.constants import DISC_BY_APPLICATION, MSG_CHANNEL_OPEN, MSG_USERAUTH_REQUEST
from asyncssh.packet import SSHPacket
from asyncssh.saslprep import SASLPrepError, saslprep

from ....language import tr
from ....protocol import limits

# Bytes are worked on a slice at a time, with the other guests' turns in between.
SLICE = 1024
BYTES_A_SECOND = 64 * 1024
LOGIN_ATTEMPTS = 40  # an agent offers each of its keys
VARIABLES = 128
VARIABLE_BYTES = 32 * 1024
SMALLEST_PACKET = 512  # or a frame would be encrypted a few bytes at a time
HELD_PACKETS = 1000  # output that waits for a change of keys

Charge = Callable[[float], float]


def welcome_every_name() -> None:
    """SASLprep refuses an emoji, or a digit after Arabic. Here the hall judges names."""

    def lenient(text: str) -> str:
        try:
            return saslprep(text)
        except SASLPrepError:
            return text

    for module in (asyncssh.connection, asyncssh.auth):
        vars(module)["saslprep"] = lenient


class Connection(asyncssh.SSHServerConnection):
    """`charge` is told the seconds that the guest has cost, and says how long they must wait."""

    charge: Charge

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._socket = cast(asyncio.Transport, transport)
        self._socket.set_write_buffer_limits(limits.MAX_UNREAD_BYTES)
        self._unread = bytearray()
        self._next_slice: asyncio.TimerHandle | None = None
        self._attempts = 0
        super().connection_made(transport)

    def pause_writing(self) -> None:
        """The guest has stopped reading."""
        self.abort()

    def data_received(self, data: bytes, datatype: Any = None) -> None:
        self._unread += data
        if not self._next_slice:
            self._socket.pause_reading()
            self._take_a_slice()

    async def reload_config(self) -> None:
        """There is no file to read again, and asyncssh would take a thread to find that out."""

    def process_packet(self, pkttype: int, pktid: int, packet: SSHPacket) -> Any:
        if pkttype == MSG_USERAUTH_REQUEST:
            self._attempts += 1
            if self._attempts > LOGIN_ATTEMPTS:
                raise asyncssh.PermissionDenied(tr("Too many attempts: offer one key, or none."))
        elif pkttype == MSG_CHANNEL_OPEN and _largest_packet(packet) < SMALLEST_PACKET:
            raise asyncssh.ProtocolError(tr("This door needs larger packets."))
        try:
            return super().process_packet(pkttype, pktid, packet)
        except asyncssh.IllegalUserName:
            problem = tr("That name cannot be read: connect as guest, or by another plain name.")
            raise asyncssh.IllegalUserName(problem) from None

    def _take_a_slice(self) -> None:
        self._next_slice = None
        if self._socket.is_closing() or not self._transport:
            return
        if not self._unread:
            self._socket.resume_reading()
            return
        piece = bytes(self._unread[:SLICE])
        del self._unread[:SLICE]
        began = time.perf_counter()
        super().data_received(piece)
        if self._keeps_too_much():
            self.disconnect(DISC_BY_APPLICATION, tr("Your ssh has sent too many requests."))
        wait = max(self.charge(time.perf_counter() - began), len(piece) / BYTES_A_SECOND)
        self._next_slice = self._loop.call_later(wait, self._take_a_slice)

    def _keeps_too_much(self) -> bool:
        channels: dict[int, asyncssh.SSHServerChannel[bytes]] = vars(self)["_channels"]
        for channel in channels.values():
            variables = channel.get_environment_bytes()
            size = sum(len(name) + len(value) for name, value in variables.items())
            if len(variables) > VARIABLES or size > VARIABLE_BYTES:
                return True
        return len(self._deferred_packets) > HELD_PACKETS


def _largest_packet(opening: SSHPacket) -> int:
    """What the client says that it can take, after the channel's kind, number and window."""
    fields = SSHPacket(opening.get_remaining_payload())
    fields.get_string()
    fields.get_bytes(8)
    return fields.get_uint32()
