"""Holds outgoing messages, in order, until the moves that they report have been committed."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

from ..engine.game import Refused
from ..language import Phrase
from ..protocol.errors import ProtocolError
from .link import Encoder, Link

log = logging.getLogger(__name__)


class SharedMessage:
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
    """The messages that the next `deliver` will write to their links.

    The `send` and `reply` methods only queue a message. The committer calls `deliver` after each
    pass's commit, so no player sees a move that a crash could lose.
    """

    def __init__(self) -> None:
        self.frames: list[tuple[Link, bytes]] = []
        self._closing: list[Link] = []
        # The index of the first frame that depends on the next commit, and the requests (link and
        # id) that have been answered since.
        self._first_uncommitted = 0
        self._answered: list[tuple[Link, int | None]] = []

    def send(self, link: Link | None, message: Mapping[str, Any]) -> None:
        if link:
            self.frames.append((link, link.encode(message)))

    def send_shared(self, link: Link, message: SharedMessage) -> None:
        self.frames.append((link, message.frame_for(link)))

    def send_to_all(self, links: Iterable[Link | None], message: Mapping[str, Any]) -> None:
        shared = SharedMessage(message)
        self.frames += [(link, shared.frame_for(link)) for link in links if link]

    def send_translated(self, link: Link | None, message: Mapping[str, Any], text: Phrase) -> None:
        """Send a message whose `message` field is `text`, in the link's language."""
        if link:
            self.send(link, {**message, "message": text.translate(link.language)})

    def reply_ok(
        self, link: Link, request_id: int | None, fields: Mapping[str, Any] | None
    ) -> None:
        """Send `ok` with these fields, unless the request had no id."""
        self._answered.append((link, request_id))
        if request_id is not None:
            reply = {"type": "ok", "id": request_id, **(fields or {})}
            self.frames.append((link, link.encode(reply)))

    def reply_error(
        self, link: Link, request_id: int | None, refusal: Refused | ProtocolError
    ) -> None:
        self._answered.append((link, request_id))
        reply: dict[str, Any] = {"type": "error", "code": refusal.code, "message": refusal.message}
        if request_id is not None:
            reply["id"] = request_id
        if isinstance(refusal, Refused) and refusal.reason:
            reply["reason"] = refusal.reason
        self.send(link, reply)

    def close_after_delivery(self, link: Link) -> None:
        self._closing.append(link)

    def mark_uncommitted(self) -> None:
        """Note that everything sent from here on is valid only if the next commit succeeds."""
        self._first_uncommitted = len(self.frames)
        self._answered.clear()

    def discard_uncommitted(self, code: str, message: Phrase) -> None:
        """Discard the messages that depended on a failed commit, and refuse their requests."""
        del self.frames[self._first_uncommitted :]
        answered, self._answered = self._answered, []
        for link, request_id in answered:
            self.reply_error(link, request_id, Refused(code, message.translate(link.language)))

    def deliver(self) -> None:
        """Write everything, with one write per link: writing is the costliest part of a move."""
        frames_by_link: dict[Link, list[bytes]] = {}
        for link, frame in self.frames:
            if link in frames_by_link:
                frames_by_link[link].append(frame)
            else:
                frames_by_link[link] = [frame]
        closing, self._closing = self._closing, []
        self.frames.clear()
        self._answered.clear()
        for link, frames in frames_by_link.items():
            try:
                link.write(frames)
            except Exception:
                _abort(link)
        for link in closing:
            try:
                link.close()
            except Exception:
                _abort(link)


def _abort(link: Link) -> None:
    """Abort a link that has raised, so that the other links still get their messages."""
    log.exception("Sending to %s failed", link.address)
    link.abort()
