"""One guest's SSH connection, with limits on its input before asyncssh processes it.

asyncssh has no settings for these limits, so this file, and no other, uses its internals.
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

# Input is processed a slice at a time, so that other guests are served in between.
SLICE_BYTES = 1024
BYTES_PER_SECOND = 64 * 1024
MAX_LOGIN_ATTEMPTS = 40  # an agent offers each of its keys
MAX_VARIABLES = 128
MAX_VARIABLE_BYTES = 32 * 1024
MIN_PACKET_BYTES = 512  # with less, a frame would be encrypted a few bytes at a time
MAX_DEFERRED_PACKETS = 1000  # of output that waits for a key exchange

# Takes the CPU seconds that a guest has used, and returns how long their next work must wait.
Charge = Callable[[float], float]


def allow_any_user_name() -> None:
    """Leave checking names to the hall: SASLprep refuses an emoji, or a digit after Arabic."""

    def lenient(text: str) -> str:
        try:
            return saslprep(text)
        except SASLPrepError:
            return text

    for module in (asyncssh.connection, asyncssh.auth):
        vars(module)["saslprep"] = lenient


class Connection(asyncssh.SSHServerConnection):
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
            self._process_slice()

    async def reload_config(self) -> None:
        """Do nothing. There is no configuration file, and asyncssh would use a thread to look."""

    def process_packet(self, pkttype: int, pktid: int, packet: SSHPacket) -> Any:
        if pkttype == MSG_USERAUTH_REQUEST:
            self._attempts += 1
            if self._attempts > MAX_LOGIN_ATTEMPTS:
                raise asyncssh.PermissionDenied(tr("Too many attempts: offer one key, or none."))
        elif pkttype == MSG_CHANNEL_OPEN and _max_packet_size(packet) < MIN_PACKET_BYTES:
            raise asyncssh.ProtocolError(tr("This door needs larger packets."))
        try:
            return super().process_packet(pkttype, pktid, packet)
        except asyncssh.IllegalUserName:
            message = tr("That name cannot be read: connect as guest, or by another plain name.")
            raise asyncssh.IllegalUserName(message) from None

    def _process_slice(self) -> None:
        self._next_slice = None
        if self._socket.is_closing() or not self._transport:
            return
        if not self._unread:
            self._socket.resume_reading()
            return
        piece = bytes(self._unread[:SLICE_BYTES])
        del self._unread[:SLICE_BYTES]
        began = time.perf_counter()
        super().data_received(piece)
        if self._is_over_limits():
            self.disconnect(DISC_BY_APPLICATION, tr("Your ssh has sent too many requests."))
        wait = max(self.charge(time.perf_counter() - began), len(piece) / BYTES_PER_SECOND)
        self._next_slice = self._loop.call_later(wait, self._process_slice)

    def _is_over_limits(self) -> bool:
        channels: dict[int, asyncssh.SSHServerChannel[bytes]] = vars(self)["_channels"]
        for channel in channels.values():
            variables = channel.get_environment_bytes()
            size = sum(len(name) + len(value) for name, value in variables.items())
            if len(variables) > MAX_VARIABLES or size > MAX_VARIABLE_BYTES:
                return True
        return len(self._deferred_packets) > MAX_DEFERRED_PACKETS


def _max_packet_size(opening: SSHPacket) -> int:
    """Read the client's maximum packet size, which follows the channel's type, id and window."""
    fields = SSHPacket(opening.get_remaining_payload())
    fields.get_string()
    fields.get_bytes(8)
    return fields.get_uint32()
