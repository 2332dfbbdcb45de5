"""The addresses at which guests can reach the hall, and the one to which they are invited."""

from collections.abc import Callable

from ...engine.game import Refused
from ...language import join_or, tr


class GuestAddresses:
    def __init__(self) -> None:
        # Guests are invited to the first: the host's choice, or else the likeliest.
        self.listed: list[str] = []
        # Callbacks that run when `listed` has changed.
        self.on_change: list[Callable[[], None]] = []
        self._ranked: list[str] = []
        self._chosen: str | None = None

    def update(self, ranked: list[str]) -> None:
        """Take the machine's present addresses, the likeliest first."""
        self._ranked = ranked
        if self._chosen not in ranked:
            self._chosen = None
        listed = sorted(ranked, key=lambda address: address != self._chosen)
        if listed != self.listed:
            self.listed = listed
            for callback in self.on_change:
                callback()

    def choose(self, address: str) -> None:
        """Invite guests to this address for as long as the machine has it, or raise `Refused`."""
        if not self.listed:
            raise Refused("bad_request", tr("This hall is not open to a network."))
        if address not in self._ranked:
            message = tr(
                "This machine does not have that address: choose {addresses}.",
                addresses=join_or(self.listed),
            )
            raise Refused("bad_request", message)
        self._chosen = address
        self.update(self._ranked)
