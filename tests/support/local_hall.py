"""A real hall and a real journal, but no sockets, and a clock that the test moves."""

import os
from collections import deque
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import msgpack

from cardhall.engine.thinking import think_at_once
from cardhall.server.hall import Hall
from cardhall.server.link import Link
from cardhall.server.players import host_key
from cardhall.server.settings import Settings
from cardhall.server.storage.journal import Journal
from support.clients import Client, seat_together


@dataclass(eq=False)
class Alarm:
    at: float
    callback: object
    alarms: list = field(repr=False)

    def cancel(self):
        if self in self.alarms:
            self.alarms.remove(self)


class HandClock:
    def __init__(self):
        self.time = 1000.0
        self.epoch = 1_800_000_000.0
        self.alarms = []
        self.pending = []
        # The seconds of work that a test has made the hall seem to do.
        self.worked = 0.0

    def now(self):
        return self.time

    def wall(self):
        return self.epoch + self.time

    def stopwatch(self):
        return self.time + self.worked

    def soon(self, callback):
        self.pending.append(callback)

    def later(self, seconds, callback):
        self.alarms.append(Alarm(self.time + seconds, callback, self.alarms))
        return self.alarms[-1]

    def in_thread(self, work, then):
        work()
        self.soon(then)

    def one_pass(self):
        due, self.pending = self.pending, []
        for callback in due:
            callback()

    def end_pass(self):
        while self.pending:
            self.pending.pop(0)()

    def advance(self, seconds):
        end = self.time + seconds
        self.end_pass()
        while (alarm := min(self.alarms, key=lambda a: a.at, default=None)) and alarm.at <= end:
            alarm.cancel()
            self.time = max(self.time, alarm.at)
            alarm.callback()
            self.end_pass()
        self.time = end


class LocalClient(Client):
    def __init__(self, hall, clock, address):
        super().__init__()
        self.hall, self.clock = hall, clock
        self.closed = False
        self.link = LocalLink(self, address)
        hall.admit(self.link)
        clock.end_pass()

    def send(self, message):
        """The pass goes on, so that several requests can share it."""
        self.link.unread.append(msgpack.unpackb(msgpack.packb(message)))
        self.hall.wake(self.link)

    def receive(self):
        assert self.clock.pending, "no reply is coming"
        self.clock.end_pass()

    def drop(self):
        self.closed = True
        self.link.unread.append(EOFError)
        self.hall.wake(self.link)
        self.clock.end_pass()


class LocalLink(Link):
    def __init__(self, client, address):
        super().__init__(address)
        self.client = client
        self.unread = deque()

    def read(self):
        if (message := self.unread.popleft()) is EOFError:
            raise EOFError
        return message

    def has_input(self):
        return bool(self.unread)

    def pause(self):
        """What a test sends is all in memory already."""

    resume = pause

    def write(self, frames):
        if not self.client.closed:
            self.client.take(b"".join(frames))

    def close(self):
        self.client.closed = True

    def abort(self):
        self.client.closed = True
        self.unread.append(EOFError)
        self.client.clock.soon(lambda: self.client.hall.wake(self))


class LocalHall:
    def __init__(self, folder, thinker=think_at_once, **settings):
        self.folder, self.thinker = folder, thinker
        self.settings = Settings(**settings)
        self.clock = HandClock()
        self._open()

    def _open(self):
        self.journal = Journal(self.folder)
        # No test cuts the power, so none needs to wait for the disk.
        self.journal.db.execute("PRAGMA synchronous = OFF")
        self.hall = Hall(self.settings, self.journal, self.clock, thinker=self.thinker)

    def restart(self, after=0, **settings):
        """As after a kill: nothing is said or saved, and the next run counts from another zero."""
        self.journal.close()
        wall, self.clock = self.clock.wall() + after, HandClock()
        self.clock.time = 50.0
        self.clock.epoch = wall - self.clock.time
        self.settings = replace(self.settings, **settings)
        self._open()

    def close(self):
        self.journal.close()

    def fill_disk(self, full=True):
        """Make every write to the journal fail, or work again."""
        self.journal.db.execute(f"PRAGMA query_only = {int(full)}")

    def skip(self, seconds):
        """Let the time go by at once, and then wait for the hall to notice."""
        self.clock.time += seconds - 1
        self.wait(1)

    def wait(self, seconds):
        self.clock.advance(seconds)

    def connect(self, address="127.0.0.1"):
        return LocalClient(self.hall, self.clock, address)

    def player(self, name, address="127.0.0.1", **hello):
        return self.connect(address).hello(name, **hello)

    def host(self, name="Teacher", **hello):
        return self.player(name, host_key=host_key.read(self.folder), **hello)

    def back(self, client, **hello):
        return self.player(client.name, token=client.token, **hello)

    def table(self, names="Ann Bob", game="quick-match", start=True, **options):
        clients = [self.player(name) for name in names.split()]
        seat_together(clients, game, start, **options)
        return clients


@contextmanager
def scratch_hall(**settings):
    """For a test that opens hundreds. Its folder is in memory, if the system has such a place."""
    memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
    with (
        TemporaryDirectory(dir=memory) as folder,
        closing(LocalHall(Path(folder), **settings)) as hall,
    ):
        yield hall
