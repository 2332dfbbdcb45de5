"""How a player gets onto another device: by a code from the old one, or by the host's yes."""

import secrets
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from ...engine.game import Refused
from ...language import Phrase, tr
from ...protocol import limits
from ...protocol.meets import Claim, Claimed
from ...protocol.text import lookalike_key
from ..clock import Clock
from .hosts import Hosts
from .passwords import GuessLimiter

CODE_DIGITS = 8
# Further claims wait their turn. So a flood from one address neither buries nor blocks the others.
MAX_CLAIMS_PER_ADDRESS = 3
MAX_CLAIMS = 30


class Move(NamedTuple):
    """The player whom a device may become, and the name under which they come in."""

    player: str
    name: str


class Candidate(NamedTuple):
    """A player whom a claim may mean. `note` helps the host to tell namesakes apart."""

    player: str
    name: str
    note: Phrase


class MoveCodes:
    """The codes that players have asked for. Each player has one at most."""

    def __init__(self, clock: Clock, guess_limiter: GuessLimiter) -> None:
        self._clock = clock
        self._guess_limiter = guess_limiter
        # By their digits, each with its expiry time.
        self._codes: dict[str, tuple[Move, float]] = {}

    def make(self, move: Move) -> str:
        self.drop([move.player])
        while (code := f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}") in self._codes:
            pass
        self._codes[code] = move, self._clock.now() + limits.MOVE_CODE_SECONDS
        return f"{code[: CODE_DIGITS // 2]} {code[CODE_DIGITS // 2 :]}"

    def check(self, typed: str, address: str) -> Move:
        """Return what a code stands for, or raise `Refused` or `MustWait`."""
        self._guess_limiter.check_limit(address)
        digits = "".join(str(unicodedata.decimal(char, "")) for char in typed)
        move, expires = self._codes.get(digits, (None, 0))
        if move and self._clock.now() < expires:
            return move
        self._guess_limiter.record_failure(address)
        message = tr("That code is wrong, used or too old: check it, or get a new one.")
        raise Refused("wrong_code", message)

    def drop(self, players: Collection[str]) -> None:
        """Drop the codes of these players, and all that have expired."""
        now = self._clock.now()
        self._codes = {
            code: (move, expires)
            for code, (move, expires) in self._codes.items()
            if now < expires and move.player not in players
        }


@dataclass
class _Claim:
    # Shown to both sides, so that the host can check who is asking.
    number: str
    address: str
    name_key: str
    candidates: list[Candidate]
    expires: float
    answered: bool = False
    granted: Move | None = None


class Claims:
    """The devices that ask to be a player whose token they lack.

    A device repeats its `hello` until the host has answered, so a claim outlasts a lost connection.
    """

    def __init__(self, clock: Clock, hosts: Hosts) -> None:
        self._clock = clock
        self._hosts = hosts
        self._by_device: dict[str, _Claim] = {}
        # A random start, so that an answer from before a restart is unlikely to fit a new claim.
        self._numbers = count(100 + secrets.randbelow(800))

    def check(
        self, device: str, address: str, name: str, find: Callable[[], list[Candidate]]
    ) -> Move:
        """Return what the host has granted this device. Until then, raise `Refused`."""
        self._drop_expired()
        claim = self._by_device.get(device)
        if not claim or claim.name_key != lookalike_key(name):
            claim = self._add(device, address, name, find())
        if claim.granted:
            return claim.granted
        if claim.answered:
            raise Refused("kicked", tr("The host has said no."))
        claim.expires = self._clock.now() + limits.READMIT_SECONDS
        if self._hosts.links():
            message = tr("The host has been asked. Your number is {number}.", number=claim.number)
        else:
            message = tr("No host is here now. Wait for one, or use a code from your other device.")
        raise Refused("wait_for_host", message)

    def waiting(self) -> list[Claim]:
        self._drop_expired()
        return [
            Claim(
                claim=claim.number,
                name=claim.candidates[0].name,
                players=[
                    Claimed(player=player, name=name, note=str(note))
                    for player, name, note in claim.candidates
                ],
            )
            for claim in self._by_device.values()
            if not claim.answered
        ]

    def answer(self, number: str, player: str | None) -> None:
        """Grant a claim to be `player`, or refuse it if that is None."""
        self._drop_expired()
        claim = next((claim for claim in self._by_device.values() if claim.number == number), None)
        if not claim or claim.answered:
            raise Refused("stale", tr("That question is no longer open."))
        moves = {each.player: Move(each.player, each.name) for each in claim.candidates}
        if player is not None and player not in moves:
            raise Refused("no_such_player", tr("That player is not one of those asked for."))
        claim.answered, claim.granted = True, moves.get(player or "")
        claim.expires = self._clock.now() + limits.READMIT_SECONDS

    def drop_granted(self, move: Move) -> None:
        """A yes is good for one `hello`."""
        self._by_device = {
            device: claim for device, claim in self._by_device.items() if claim.granted is not move
        }

    def drop(self, players: Collection[str]) -> None:
        self._by_device = {
            device: claim
            for device, claim in self._by_device.items()
            if not any(candidate.player in players for candidate in claim.candidates)
        }

    def _add(self, device: str, address: str, name: str, candidates: list[Candidate]) -> _Claim:
        self._by_device.pop(device, None)
        addresses = [claim.address for claim in self._by_device.values()]
        if len(addresses) >= MAX_CLAIMS or addresses.count(address) >= MAX_CLAIMS_PER_ADDRESS:
            raise Refused("wait_for_host", tr("Others are asking the host too. Wait your turn."))
        claim = _Claim(str(next(self._numbers)), address, lookalike_key(name), candidates, 0)
        self._by_device[device] = claim
        self._hosts.notify_waiting(candidates[0].name)
        return claim

    def _drop_expired(self) -> None:
        now = self._clock.now()
        self._by_device = {
            device: claim for device, claim in self._by_device.items() if now < claim.expires
        }
