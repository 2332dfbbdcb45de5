"""What a host is told about how guests come in, kept true while the hall is open."""

import asyncio
from collections.abc import Awaitable, Callable

from ...client.net.address import Address
from ...language import join_commas, tr
from ...protocol.identity import format_fingerprint
from ...server.serve import OpenHall
from ..halls import addresses_in
from ..remote import is_loopback

PATIENCE = 45  # seconds
NOTICE_SECONDS = 30
OTHER_ADDRESSES = 3


class Invitation:
    def __init__(self, hall: OpenHall, ssh_port: int | None) -> None:
        self._hall = hall
        self._ssh_port = ssh_port
        # What the host should hear of at once, wherever they are.
        self.notice = ""
        self.changed: Callable[[], None] = lambda: None
        hall.on_moved.append(self._moved)

    @property
    def command(self) -> str:
        return f"cardhall join {Address(self._hall.addresses[0], self._hall.port)}"

    @property
    def lines(self) -> list[str]:
        lines = self._ways_in()
        if fingerprint := self._hall.fingerprint:
            lines.append(
                tr("Fingerprint:  {fingerprint}", fingerprint=format_fingerprint(fingerprint))
            )
        return [*lines, *self._hall.warnings]

    async def advise_if_nobody_comes(
        self, sleep: Callable[[float], Awaitable[None]] = asyncio.sleep
    ) -> None:
        """A firewall, or a network that keeps devices apart, fails in silence."""
        if is_loopback(self._hall.own_address) and is_loopback(self._hall.addresses[0]):
            return
        waited = 0
        while not self._has_a_guest():
            if waited == PATIENCE:
                self._notify(self._what_to_try())
            await sleep(1)
            waited += 1
        if self.notice:
            self._notify("")

    def tell(self, notice: str) -> None:
        """For a while."""
        self._notify(notice)
        asyncio.get_running_loop().call_later(NOTICE_SECONDS, self._take_back, notice)

    def _ways_in(self) -> list[str]:
        first, *others = self._hall.addresses
        lines = [tr("Guests type:  {command}", command=self.command)]
        if url := self._hall.page_url:
            lines.append(tr("In a browser:  {url}", url=url))
        if self._ssh_port is not None:
            command = f"ssh -p {self._ssh_port} NAME@{first}"
            lines.append(tr("Without cardhall:  {command}", command=command))
        if others:
            also = join_commas(others[:OTHER_ADDRESSES])
            lines.append(tr("This machine is also {addresses}.", addresses=also))
        return lines

    def _moved(self) -> None:
        moved = tr("The hall's address has changed. Guests type:  {command}", command=self.command)
        self.tell(moved)

    def _take_back(self, notice: str) -> None:
        if self.notice == notice:
            self._notify("")

    def _notify(self, notice: str) -> None:
        self.notice = notice
        self.changed()

    def _has_a_guest(self) -> bool:
        """One from another machine: the host's own bots prove nothing about the network."""
        others = addresses_in(self._hall) - set(self._hall.addresses)
        return not all(map(is_loopback, others))

    def _what_to_try(self) -> str:
        if is_loopback(self._hall.addresses[0]):
            return tr("Nobody can come: this machine is on no network. Connect it to one.")
        ports = [self._hall.port] if self._ssh_port is None else [self._hall.port, self._ssh_port]
        return tr(
            "Nobody has come yet. Are guests on the same Wi-Fi? Let Python through the firewall "
            "(TCP {ports}). Guest networks often keep devices apart: try a phone's hotspot.",
            ports=join_commas(map(str, ports)),
        )
