"""All that the hall sends waits here, in order, until the moves that it tells of are stored."""

from collections.abc import Mapping
from typing import Any

from ...engine.game import Refused
from ...protocol.errors import ProtocolError
from ...protocol.frames import pack
from .link import Link


class Outbox:
    def __init__(self) -> None:
        self.frames: list[tuple[Link, bytes]] = []
        self._closing: list[Link] = []
        # Where the frames start that hang on the next commit, and the requests among them.
        self._held_from = 0
        self._asked: list[tuple[Link, int | None]] = []

    def send(self, link: Link | None, message: Mapping[str, Any]) -> None:
        if link:
            self.frames.append((link, pack(message)))

    def accept(self, link: Link, number: int | None, fields: Mapping[str, Any] | None) -> None:
        self._asked.append((link, number))
        if number is not None:
            self.frames.append((link, pack({"type": "ok", "id": number, **(fields or {})})))

    def refuse(self, link: Link, number: int | None, why: Refused | ProtocolError) -> None:
        self._asked.append((link, number))
        error: dict[str, Any] = {"type": "error", "code": why.code, "message": why.message}
        if number is not None:
            error["id"] = number
        if isinstance(why, Refused) and why.reason:
            error["reason"] = why.reason
        self.frames.append((link, pack(error)))

    def say_bye(self, link: Link, code: str, message: str) -> None:
        self.send(link, {"type": "bye", "code": code, "message": message})
        self._closing.append(link)

    def hold(self) -> None:
        """What is sent from now on is true only if the next commit succeeds."""
        self._held_from = len(self.frames)
        self._asked.clear()

    def take_back(self, why: Refused) -> None:
        """The commit has failed: unsay all that was held, and refuse its requests."""
        del self.frames[self._held_from :]
        asked, self._asked = self._asked, []
        for link, number in asked:
            self.refuse(link, number, why)

    def deliver(self) -> None:
        """One write for each connection, because writing is the dearest part of a move."""
        data: dict[Link, bytes] = {}
        for link, frame in self.frames:
            data[link] = data[link] + frame if link in data else frame
        closing, self._closing = self._closing, []
        self.frames.clear()
        self._asked.clear()
        for link, frames in data.items():
            link.write(frames)
        for link in closing:
            link.close()
