"""What a host may ask of a hall, and what anyone may ask about a meet."""

from typing import Annotated, Literal

from msgspec import Meta, field

from .. import limits
from ..meets import Format, Pace
from .base import Integer, Map, Offset, Request, Text

Label = Annotated[str, Meta(max_length=limits.TITLE)]


class ListPeople(Request, tag="people"):
    """List everyone in the hall, and the bans."""


class Kick(Request, tag="kick"):
    """Send a guest away. They may come back."""

    player: Text


class BanPlayer(Request, tag="ban"):
    """Send a guest away for good, and with `address` all who come from their machine."""

    player: Text
    address: bool | None = None
    confirm: bool | None = None


class Unban(Request, tag="unban"):
    """Lift a ban."""

    player: Text


class Rename(Request, tag="rename"):
    """Give a guest another name, also in the record."""

    player: Text
    name: Text


class Lock(Request, tag="lock"):
    """Make newcomers to the hall, or to a meet, wait for the host's yes."""

    on: bool
    meet: Text | None = None


class LetIn(Request, tag="let_in"):
    """Say yes to someone who waits."""

    player: Text


class Readmit(Request, tag="readmit"):
    """Let the next to come under this player's name be that player."""

    player: Text


class Tell(Request, tag="tell"):
    """Put a notice on every screen."""

    text: Annotated[str, Meta(max_length=limits.CHAT_LINE)]


class Close(Request, tag="close"):
    """End a room and its game."""

    room: Text


class HostLink(Request, tag="host_link"):
    """Make a link to the host's page, which works once."""


class OpenMeet(Request, tag="open_meet"):
    """Open a lesson or a tournament."""

    format: Format
    game: Text
    options: Map | None = None
    title: Label | None = None
    class_: Label | None = field(default=None, name="class")
    roster: list[Text] | None = None
    pace: Pace | None = None
    minutes: float | None = None
    hints: bool | None = None
    table: Integer | None = None
    games: Integer | None = None


class Steer(Request, tag="steer"):
    """Start, pause, resume, move on or end a meet."""

    meet: Text
    do: Literal["start", "pause", "resume", "next", "end"]


class FreeName(Request, tag="free_name"):
    """Take a name of the roster from the pupil who has picked it."""

    meet: Text
    player: Text


class Tries(Request, tag="tries"):
    """Fetch one pupil's work so far."""

    meet: Text
    player: Text


class ListMeets(Request, tag="meets"):
    """List the meets, the latest first."""

    class_: Label | None = field(default=None, name="class")
    offset: Offset | None = None


class ShowReport(Request, tag="report"):
    """Fetch a page of a meet's report: this one's, or the latest's."""

    meet: Text | None = None
    offset: Offset | None = None


class Progress(Request, tag="progress"):
    """Fetch a page of a class's marks, lesson by lesson."""

    class_: Label = field(name="class")
    offset: Offset | None = None


class ReadRoster(Request, tag="read_roster"):
    """Read a class list: pasted `text`, or a file in pieces of base64, all but the last `more`."""

    text: str | None = None
    name: Text | None = None
    data: str | None = None
    offset: Offset | None = None
    more: bool | None = None
    class_: Label | None = field(default=None, name="class")


class Sheet(Request, tag="sheet"):
    """Fetch a piece of a file with a meet's report, or with a class's progress."""

    kind: Literal["xlsx", "csv"]
    meet: Text | None = None
    class_: Label | None = field(default=None, name="class")
    rows: Label | None = None
    offset: Offset | None = None


class ShowBoard(Request, tag="board"):
    """Fetch a meet's board, and start or stop following it. Guests get the public one."""

    meet: Text
    follow: bool | None = None
    public: bool | None = None


class FreeNames(Request, tag="roster"):
    """List the names of a meet's roster that nobody has picked. Guests may ask too."""

    meet: Text
