"""The messages on the control socket between the hall's process and a child: a JSON line each."""

import json
from typing import TYPE_CHECKING, Any

import msgspec

if TYPE_CHECKING:
    from ...client.net.endpoint import Endpoint

# In a child's environment: the port of the control socket, and the token that the child must send.
PARENT_VARIABLE = "CARDHALL_PARENT"


class HallAddress(msgspec.Struct):
    """Where a process on the hall's own machine connects to the hall."""

    host: str
    port: int
    encrypt: bool

    def endpoint(self) -> "Endpoint":
        from ...client.net.address import Address  # here, since a thinker needs neither
        from ...client.net.endpoint import Endpoint

        endpoint = Endpoint.to(Address(self.host, self.port))
        endpoint.encrypt = self.encrypt
        return endpoint


class Message(msgspec.Struct, tag=True):
    pass


# From the parent to a child.


class ShowInvitation(Message):
    """How guests can join. A `notice` is shown at once, whatever the host is looking at."""

    lines: list[str]
    banner: str
    page_url: str | None
    notice: str


class StartScreen(Message):
    """The first message to the child that shows the host's screen."""

    hall: HallAddress
    password: str | None
    host_key: str | None
    name: str
    # The fields of an `open_meet` request, if a lesson or tournament is to be opened.
    meet_fields: dict[str, Any] | None
    # The code of that meet, if the screen has been restarted since it opened it.
    meet_code: str | None
    invitation: ShowInvitation
    language: str | None
    plain: bool
    piped: bool
    ascii: bool
    # What was typed at the menu and has not been used yet.
    pending_input: list[str]


class StartSshServer(Message):
    """The first message to the child that runs the SSH server."""

    hall: HallAddress
    # With this secret the hall believes what the SSH server says about a guest's address.
    secret: str
    bind: str
    port: int
    folder: str


class Think(Message):
    """Every message to a thinker: the fields of a `Question`, and the share of its budget."""

    question: dict[str, Any]
    share: float


class Interrupt(Message):
    """The host has pressed Ctrl-C."""


class InputLine(Message):
    """The reply to `ReadLine`. Its text is empty at the end of the input."""

    text: str


class OtherPlayers(Message):
    """The reply to `ListOtherPlayers`."""

    names: list[str]


# From a child to the parent.


class HostEntered(Message):
    """The host is in the hall, with this name and player id."""

    name: str
    player: str


class MeetOpened(Message):
    code: str


class ReadLine(Message):
    """Ask for the next line of input. A `secret` one is not echoed."""

    secret: bool


class ListOtherPlayers(Message):
    """Ask who has a seat, apart from the host."""


class Finished(Message):
    """The host has quit, or their input has ended."""

    pending_input: list[str]
    # Whether the hall stays open until the other players have left.
    wait_for_others: bool


class SshListening(Message):
    port: int


class Thinking(Message):
    """The search has begun, so the game may be to blame if the thinker dies now."""


class Thought(Message):
    """The fields of a `Plan`, or None if the thinker lacks the game."""

    plan: tuple[dict[str, Any], float] | None


class LogLine(Message):
    text: str


class FatalError(Message):
    """The child cannot go on, and restarting it would not help."""

    message: str


class RetryableError(Message):
    """The child is stopping, after a bug for example, but may work if it is restarted."""

    message: str


ToChild = (
    StartScreen | StartSshServer | Think | ShowInvitation | Interrupt | InputLine | OtherPlayers
)
ToParent = (
    HostEntered
    | MeetOpened
    | ReadLine
    | ListOtherPlayers
    | Finished
    | SshListening
    | Thinking
    | Thought
    | LogLine
    | FatalError
    | RetryableError
)


def encode(message: Message) -> bytes:
    # Unlike msgspec's JSON, Python's can carry a folder name that is not valid Unicode.
    return json.dumps(msgspec.to_builtins(message)).encode() + b"\n"


def decode(line: bytes, message_types: Any) -> Any:
    """Return None at the end of the stream, even if it ends in the middle of a line."""
    return msgspec.convert(json.loads(line), message_types) if line.endswith(b"\n") else None
