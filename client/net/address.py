"""Parsing a hall's address as people type or paste it."""

import re
import unicodedata
from typing import NamedTuple

from ...language import tr
from ...protocol import PORT
from ..errors import HallError

MAX_ADDRESS_LENGTH = 400
# What a sentence or a chat message puts around an address.
SURROUNDING_PUNCTUATION = " \t\r\n.,;!?\"'`<>()«»“”‘’"
_PORT = r"(?:\s*[:\s]\s*(\d{1,5}))?"
_IPV6 = r"[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*(?:%[\w.-]+)?"
_PATTERNS = (
    # IPv4. Many countries' number pads have a comma, and phones add a space after a full stop.
    rf"(\d+(?:[.,] ?\d+){{3}})\.?{_PORT}",
    rf"([\w.-]+){_PORT}",
    rf"\[({_IPV6})\]{_PORT}",
    rf"({_IPV6})(?:\s+(\d{{1,5}}))?",
)


class Address(NamedTuple):
    host: str
    port: int = PORT

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == PORT else f"{host}:{self.port}"


def parse_address(text: str) -> Address:
    """Parse `HOST`, `HOST:PORT` or `[IPV6]:PORT`, also inside `cardhall join ...` or a URL."""
    address = _extract_address(text) if len(text) <= MAX_ADDRESS_LENGTH else ""
    for pattern in _PATTERNS:
        if match := re.fullmatch(pattern, address):
            host, port = _normalise_ipv4(match[1]), int(match[2] or PORT)
            if host and 0 < port < 65536:
                return Address(host, port)
    message = tr(
        "{text!r} is no address: write it like 192.168.1.20 or 192.168.1.20:2424.", text=text[:60]
    )
    raise HallError("bad_address", message)


def _extract_address(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).replace("。", ".")
    text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    text = re.sub(r"^.*\bjoin\s+", "", text.strip(), flags=re.IGNORECASE).strip(
        SURROUNDING_PUNCTUATION
    )
    return re.sub(r"^\w+://|/\w*/?$", "", text)


def _normalise_ipv4(host: str) -> str | None:
    """Return four plain numbers, or None if `host` is a bad IPv4 address. A name is unchanged.

    The system would read 020 as octal, and 192.168.1 as 192.168.0.1, and reach the wrong machine.
    """
    if not re.fullmatch(r"[\d., ]+", host):
        return host
    numbers = [int(number) for number in re.findall(r"\d+", host)]
    complete = len(numbers) == 4 or numbers == [127, 1]
    return ".".join(map(str, numbers)) if complete and max(numbers) < 256 else None
