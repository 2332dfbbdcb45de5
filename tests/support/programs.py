"""Real cardhall processes, on loopback only."""

import re
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from threading import Condition, Thread

import pytest

from support.clients import SocketClient

CARDHALL = [sys.executable, "-P", "-m", "cardhall.cli"]
PATIENCE = 15  # seconds before a test gives up on something that should have happened


class Program:
    """A process, with all that it has printed on either stream."""

    def __init__(self, command, **how):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen([*map(str, command)], encoding="utf-8", **pipes, **how)
        self.output = ""
        self._ended = False
        self._grown = Condition()
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            with self._grown:
                self.output += line
                self._grown.notify_all()
        with self._grown:
            self._ended = True
            self._grown.notify_all()

    def wait_for(self, pattern, after=0, due=0):
        """`due`: in how many seconds it should come."""
        with self._grown:
            self._grown.wait_for(
                lambda: re.search(pattern, self.output[after:]) or self._ended, due + PATIENCE
            )
            found = re.search(pattern, self.output[after:])
        assert found, f"no {pattern!r} in:\n{self.output}"
        return found

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()

    def finish(self):
        """Wait for its end, and return its exit status."""
        try:
            self.process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            raise AssertionError(f"it did not end:\n{self.output}") from None
        self._reader.join(PATIENCE)
        return self.process.returncode

    def close(self):
        """As `kill -9` does."""
        self.process.kill()
        self.process.wait()


class Programs:
    def __init__(self):
        self._started = ExitStack()
        self.close = self._started.close

    def keep(self, thing):
        return self._started.enter_context(closing(thing))

    def start(self, *arguments, **how):
        return self.keep(Program([*CARDHALL, *arguments], **how))

    def run(self, *arguments, input="", **how):
        return subprocess.run(
            [*CARDHALL, *map(str, arguments)],
            input=input,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
            **how,
        )

    def serve(self, *arguments, port=0, **how):
        """A hall, with its `port` and `address`."""
        hall = self.start("serve", "--bind", "127.0.0.1", "--port", port, *arguments, **how)
        hall.port = int(hall.wait_for(r"open on 127\.0\.0\.1:(\d+)")[1])
        hall.address = f"127.0.0.1:{hall.port}"
        return hall

    def client(self, hall, name=None, **hello):
        client = self.keep(SocketClient(hall.port))
        return client.hello(name, **hello) if name else client


def children_of(pid):
    """The ids of its living children. Only Linux tells."""
    if sys.platform != "linux":
        pytest.skip("there is no /proc here")
    found = (int(folder.name) for folder in Path("/proc").glob("[0-9]*"))
    return [each for each in found if _parent_of(each) == pid]


def is_alive(pid):
    return _parent_of(pid) is not None


def _parent_of(pid):
    with suppress(OSError):
        state, parent, *_ = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return None if state == "Z" else int(parent)
    return None


def eventually(happened):
    """For what nothing announces, such as the end of a process that is not our child."""
    deadline = time.monotonic() + PATIENCE
    while not (found := happened()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found
