"""Where a hall is, as people write it."""

import re
import unicodedata
from typing import NamedTuple

from ...language import tr
from ...protocol import PORT
from ..errors import HallError

LONGEST = 400
# What a sentence or a chat message puts around an address.
PUNCTUATION = " \t\r\n.,;!?\"'`<>()«»“”‘’"
_PORT = r"(?:\s*[:\s]\s*(\d{1,5}))?"
_IPV6 = r"[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*(?:%[\w.-]+)?"
_FORMS = (
    # A number pad has a comma in many countries, and a phone puts a space after a full stop.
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


def read_address(text: str) -> Address:
    """Read `HOST`, `HOST:PORT` or `[IPV6]:PORT`, even in the join line or the page's address."""
    tidy = _tidy(text) if len(text) <= LONGEST else ""
    for form in _FORMS:
        if parts := re.fullmatch(form, tidy):
            host, port = _decimal(parts[1]), int(parts[2] or PORT)
            if host and 0 < port < 65536:
                return Address(host, port)
    problem = tr(
        "{text!r} is no address: write it like 192.168.1.20 or 192.168.1.20:2424.", text=text[:60]
    )
    raise HallError("bad_address", problem)


def _tidy(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).replace("。", ".")
    text = "".join(each for each in text if unicodedata.category(each) != "Cf")
    text = re.sub(r"^.*\bjoin\s+", "", text.strip(), flags=re.IGNORECASE).strip(PUNCTUATION)
    return re.sub(r"^\w+://|/\w*/?$", "", text)


def _decimal(host: str) -> str | None:
    """The system would read 020 as 16, and 192.168.1 as 192.168.0.1: other machines than meant."""
    if not re.fullmatch(r"[\d., ]+", host):
        return host
    numbers = [int(number) for number in re.findall(r"\d+", host)]
    complete = len(numbers) == 4 or numbers == [127, 1]
    return ".".join(map(str, numbers)) if complete and max(numbers) < 256 else None
