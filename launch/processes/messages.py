"""What a hall's process and its children say to each other: a line of JSON each."""

import json
from typing import Any

import msgspec

# In a child's environment: the port at which its parent waits, and the word that it must say.
CALL_BACK = "CARDHALL_PARENT"


class Message(msgspec.Struct, tag=True):
    pass


class Way(msgspec.Struct):
    """How a child reaches the hall."""

    host: str
    port: int
    encrypt: bool


class Invite(Message):
    """How guests come in. A `notice` is shown on whatever screen is up."""

    lines: list[str]
    banner: str
    page_url: str | None
    notice: str


class ShowScreen(Message):
    """`ahead` is the rest of a line that was typed at the menu.

    `meet` has the fields of a meet to open, or the code of one that an earlier screen has opened.
    """

    way: Way
    password: str | None
    host_key: str | None
    language: str | None
    meet: dict[str, Any] | str | None
    name: str
    invite: Invite
    plain: bool
    piped: bool
    ascii: bool
    ahead: list[str]


class OpenDoor(Message):
    way: Way
    secret: str
    bind: str
    port: int
    folder: str


class Interrupt(Message):
    """Ctrl-C."""


class Line(Message):
    """The answer to `WantLine`; "" at the end of the input."""

    text: str


class Playing(Message):
    """The answer to `WhoPlays`."""

    names: list[str]


class Listening(Message):
    port: int


class Entered(Message):
    name: str
    player: str


class Opened(Message):
    meet: str


class WantLine(Message):
    secret: bool


class WhoPlays(Message):
    """Who has a seat, apart from the host?"""


class Done(Message):
    """The host has finished. With `linger` the hall stays open until the others have."""

    ahead: list[str]
    linger: bool


class Failed(Message):
    """It cannot go on, and starting it again would not help."""

    sentence: str


class Logged(Message):
    text: str


class Faulted(Message):
    """It is ending by a fault of ours, so it may well run if it is started again."""

    sentence: str


ToChild = ShowScreen | OpenDoor | Invite | Interrupt | Line | Playing
ToParent = Listening | Entered | Opened | WantLine | WhoPlays | Done | Failed | Logged | Faulted


def encode(message: Message) -> bytes:
    # Python's own JSON, which can carry a folder whose name is not Unicode.
    return json.dumps(msgspec.to_builtins(message)).encode() + b"\n"


def decode(line: bytes, kinds: Any) -> Any:
    """None for the end of the stream, also if that comes in the middle of a line."""
    return msgspec.convert(json.loads(line), kinds) if line.endswith(b"\n") else None
