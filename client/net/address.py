"""Where a hall is, as people write it."""

import re
import unicodedata
from typing import NamedTuple

from ...language import tr
from ...protocol import PORT
from ..errors import HallError


class Address(NamedTuple):
    host: str
    port: int = PORT

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == PORT else f"{host}:{self.port}"


def read_address(text: str) -> Address:
    """Read `HOST`, `HOST:PORT` or `[IPV6]:PORT`, even with the whole join line pasted in."""
    tidy = unicodedata.normalize("NFKC", text).strip().replace("。", ".")
    tidy = re.sub(r"^(.*\bjoin\s+|\w+://)|/$", "", tidy, flags=re.IGNORECASE)
    parts = (
        re.fullmatch(r"([\w.-]+)(?:\s*[:\s]\s*(\d{1,5}))?", tidy)
        or re.fullmatch(r"\[([\w:.%]+)\](?::(\d{1,5}))?", tidy)
        or re.fullmatch(r"(\w*:\w*:[\w:.%]*)()", tidy)
    )
    if not parts or not 0 < int(parts[2] or PORT) < 65536:
        problem = tr(
            "{text!r} is no address: write it like 192.168.1.20 or 192.168.1.20:2424.",
            text=text[:60],
        )
        raise HallError("bad_address", problem)
    return Address(parts[1], int(parts[2] or PORT))
