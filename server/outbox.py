"""All that the hall sends waits here, in order, until the moves that it tells of are stored."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

from ..engine.game import Refused
from ..language import Phrase
from ..protocol.errors import ProtocolError
from .link import Encoder, Link

log = logging.getLogger(__name__)


class Shared:
    """A message for many links, which is encoded once for each of their encodings."""

    __slots__ = ("_frames", "_message")

    def __init__(self, message: Mapping[str, Any]) -> None:
        self._message = message
        self._frames: dict[Encoder, bytes] = {}

    def frame_for(self, link: Link) -> bytes:
        if link.encode not in self._frames:
            self._frames[link.encode] = link.encode(self._message)
        return self._frames[link.encode]


class Outbox:
    def __init__(self) -> None:
        self.frames: list[tuple[Link, bytes]] = []
        self._closing: list[Link] = []
        # Where the frames start that hang on the next commit, and the requests among them.
        self._held_from = 0
        self._asked: list[tuple[Link, int | None]] = []

    def send(self, link: Link | None, message: Mapping[str, Any]) -> None:
        if link:
            self.frames.append((link, link.encode(message)))

    def send_shared(self, link: Link, message: Shared) -> None:
        self.frames.append((link, message.frame_for(link)))

    def send_to_all(self, links: Iterable[Link | None], message: Mapping[str, Any]) -> None:
        shared = Shared(message)
        self.frames += [(link, shared.frame_for(link)) for link in links if link]

    def explain(self, link: Link | None, message: Mapping[str, Any], why: Phrase) -> None:
        """Send it with `why` as its `message`, in the reader's language."""
        if link:
            self.send(link, {**message, "message": why.translate(link.language)})

    def accept(self, link: Link, number: int | None, fields: Mapping[str, Any] | None) -> None:
        self._asked.append((link, number))
        if number is not None:
            self.frames.append((link, link.encode({"type": "ok", "id": number, **(fields or {})})))

    def refuse(self, link: Link, number: int | None, why: Refused | ProtocolError) -> None:
        self._asked.append((link, number))
        error: dict[str, Any] = {"type": "error", "code": why.code, "message": why.message}
        if number is not None:
            error["id"] = number
        if isinstance(why, Refused) and why.reason:
            error["reason"] = why.reason
        self.send(link, error)

    def hang_up(self, link: Link) -> None:
        """Close it after what it is owed."""
        self._closing.append(link)

    def hold(self) -> None:
        """What is sent from now on is true only if the next commit succeeds."""
        self._held_from = len(self.frames)
        self._asked.clear()

    def take_back(self, code: str, why: Phrase) -> None:
        """The commit has failed: unsay all that was held, and refuse its requests."""
        del self.frames[self._held_from :]
        asked, self._asked = self._asked, []
        for link, number in asked:
            self.refuse(link, number, Refused(code, why.translate(link.language)))

    def deliver(self) -> None:
        """One write for each connection, because writing is the dearest part of a move."""
        frames_of: dict[Link, list[bytes]] = {}
        for link, frame in self.frames:
            if link in frames_of:
                frames_of[link].append(frame)
            else:
                frames_of[link] = [frame]
        closing, self._closing = self._closing, []
        self.frames.clear()
        self._asked.clear()
        for link, frames in frames_of.items():
            try:
                link.write(frames)
            except Exception:
                _drop(link)
        for link in closing:
            try:
                link.close()
            except Exception:
                _drop(link)


def _drop(link: Link) -> None:
    """End a link that has raised, so that its fault costs no other link its messages."""
    log.exception("Sending to %s failed", link.address)
    link.abort()
