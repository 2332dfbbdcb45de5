"""A hall without sockets, in which each pass of the event loop can be timed by itself."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from time import perf_counter, thread_time, time
from types import SimpleNamespace

import msgpack

from cardhall.protocol import limits
from cardhall.protocol.frames import FrameReader
from cardhall.server.hall import Hall
from cardhall.server.link import Link
from cardhall.server.settings import Settings
from cardhall.server.storage.journal import Journal


class TimedHall:
    """A hall and its clock. No timer fires, and ten seconds pass with each request."""

    wall = staticmethod(time)
    stopwatch = staticmethod(perf_counter)

    def __init__(self, folder: Path) -> None:
        self.seconds = 0.0
        self.pending: list[Callable[[], None]] = []
        self.soon = self.pending.append
        self.names = count()
        self.journal = Journal(folder)
        self.hall = Hall(Settings(), self.journal, self)
        self.hall.warm_up()

    def now(self) -> float:
        return self.seconds

    def later(self, seconds: float, callback: Callable[[], None]) -> SimpleNamespace:
        return SimpleNamespace(cancel=lambda: None)

    def longest_pass(self, first: Callable[[], None]) -> float:
        """Run `first` and all that follows from it, and return the longest pass in milliseconds.

        It measures CPU time, so that the machine's other work does not count.
        """
        self.seconds += 10
        longest, began = 0.0, thread_time()
        first()
        while self.pending:
            self.pending.pop(0)()
            longest, began = max(longest, thread_time() - began), thread_time()
        return 1000 * longest

    def player(self) -> "TimedClient":
        client = TimedClient(self)
        client.ok("hello", protocol=1, name=f"Player {next(self.names)}")
        return client

    def close(self) -> None:
        self.journal.close()


class TimedClient(Link):
    """A client of that hall, which is also its own link."""

    def __init__(self, timed_hall: TimedHall) -> None:
        super().__init__("127.0.0.1")
        self.timed_hall = timed_hall
        self.reader = FrameReader(limits.MAX_REQUEST_BYTES)
        self.unread: list[bytes] = []
        self.last: dict[str, dict] = {}
        self.blocked_ms = timed_hall.longest_pass(lambda: timed_hall.hall.admit(self))

    def ask(self, kind: str, /, **fields: object) -> dict:
        """Return the reply, or the `bye`. `blocked_ms` is then the request's longest pass."""
        body = msgpack.packb({"type": kind, "id": 1, **fields})
        assert len(body) <= limits.MAX_REQUEST_BYTES, kind
        self.reader.feed(len(body).to_bytes(4) + body)
        self.blocked_ms = self.timed_hall.longest_pass(lambda: self.timed_hall.hall.wake(self))
        return self.read_messages()

    def ok(self, kind: str, /, **fields: object) -> dict:
        reply = self.ask(kind, **fields)
        assert reply["type"] == "ok", reply
        return reply

    def read_messages(self) -> dict:
        """Parse what the hall has sent, and return the last message."""
        message: dict = {}
        for frame in self.unread:
            message = msgpack.unpackb(frame[4:])
            self.last[message["type"]] = message
        self.unread.clear()
        return message

    def state(self) -> dict:
        self.read_messages()
        return self.last["state"]

    def act(self, **action: object) -> dict:
        return self.ask("act", prompt=self.state()["prompt"], action=action)

    def read(self) -> dict | None:
        return self.reader.next()

    def has_input(self) -> bool:
        return bool(self.reader.unread)

    def write(self, frames: list[bytes]) -> None:
        self.unread += frames

    def close(self) -> None:
        pass

    pause = resume = abort = close
