"""Command lines and halls in the test's own process, without the cost of starting Python.

    assert commands.run("solve", 3, 3, 8, 8).stdout == "8 / (3 - 8 / 3)\\n"
    hall = commands.serve(password="sesame")
    commands.run("join", hall.address, "--password", "sesame", input="quit\\n")

A command runs its own event loop and handles signals, so call `run` from a test that is not async.
Signals, closed streams, terminals and what gets imported need a real process: see programs.py.
"""

import _thread
import asyncio
import contextvars
import gc
import logging
import os
import signal
import sys
from concurrent.futures import Future
from contextlib import ExitStack, chdir, closing, contextmanager, suppress
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryFile
from threading import Event, Thread, Timer, get_ident
from unittest.mock import patch

from cardhall import client
from cardhall.cli import main
from cardhall.server.serve import open_hall
from cardhall.server.settings import Settings
from support.clients import SocketClient
from support.programs import PATIENCE

PAGE = Path(client.__file__).with_name("web")
SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if name in dir(signal)]


def run(*arguments, input="", env=None, cwd=".", one_stream=False):
    """Run a command line with `input` in a pipe. Return its `stdout`, `stderr` and `returncode`.

    `input` is text or bytes. `env` is the whole environment, as for `subprocess.run`. With
    `one_stream`, errors go to `stdout` too.
    """
    arguments = [*map(str, arguments)]
    with TemporaryFile() as stdout, TemporaryFile() as stderr:
        with (
            patch.dict(os.environ, dict(os.environ if env is None else env), clear=True),
            chdir(cwd),
            _process_state_restored(),
            _pipe_holding(input.encode() if isinstance(input, str) else input) as stdin,
            _redirect(0, "stdin", stdin),
            _redirect(1, "stdout", stdout),
            _redirect(2, "stderr", stdout if one_stream else stderr),
            _interrupt_after(PATIENCE) as timed_out,
        ):
            try:
                # An empty context has the default language, and keeps the command's to itself.
                status = contextvars.Context().run(main.run, arguments)
            except SystemExit as exit:
                status = exit.code or 0
        result = CompletedProcess(arguments, status, _read_text(stdout), _read_text(stderr))
    assert not timed_out.is_set(), f"it did not end:\n{result.stdout}{result.stderr}"
    return result


class ServedHall:
    """A hall on a loopback socket, in a thread. It has a `port`, an `address` and a `folder`."""

    def __init__(self, folder, port=0, **settings):
        self.folder = Path(folder)
        opened = Future()
        serving = self._serve(Settings(**{"page": PAGE, **settings}), port, opened)
        self._thread = Thread(target=asyncio.run, args=[serving], daemon=True)
        self._thread.start()
        hall = self._opened = opened.result(PATIENCE)
        self.port, self.fingerprint = hall.port, hall.fingerprint
        self.address = f"127.0.0.1:{self.port}"

    async def _serve(self, settings, port, opened):
        self._loop, self._closing = asyncio.get_running_loop(), asyncio.Event()
        try:
            async with open_hall(settings, self.folder, "127.0.0.1", port) as hall:
                opened.set_result(hall)
                await self._closing.wait()
        except Exception as error:
            if opened.done():
                raise
            opened.set_exception(error)

    def change(self, function):
        """Call `function` with the `Hall`, in the hall's thread, and wait for it."""

        async def call():
            function(self._opened.hall)

        asyncio.run_coroutine_threadsafe(call(), self._loop).result(PATIENCE)

    def close(self):
        """Close the hall as Ctrl-C would, and release its folder."""
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join(PATIENCE)
        assert not self._thread.is_alive(), "the hall did not close"


class Commands:
    """The in-process counterpart of `Programs`. It closes its halls and clients after the test."""

    run = staticmethod(run)

    def __init__(self, home):
        self._home = home
        self._opened = ExitStack()
        self.close = self._opened.close

    def serve(self, folder=None, port=0, **settings):
        """Open a hall. `settings` are fields of the server's `Settings`."""
        hall = ServedHall(folder or self._home / "hall", port, **settings)
        return self._opened.enter_context(closing(hall))

    def client(self, hall, name=None, **hello):
        client = self._opened.enter_context(closing(SocketClient(hall.port)))
        return client.hello(name, **hello) if name else client


@contextmanager
def _pipe_holding(data):
    reading_end, writing_end = os.pipe()

    def write():  # in a thread, since a pipe holds only so much
        with suppress(OSError), open(writing_end, "wb") as pipe:
            pipe.write(data)

    Thread(target=write, daemon=True).start()
    with open(reading_end, "rb") as pipe:
        yield pipe


@contextmanager
def _redirect(descriptor, name, file):
    """Redirect the descriptor as well as `sys.<name>`: plain mode and child processes use it."""
    saved = os.dup(descriptor)
    os.dup2(file.fileno(), descriptor)
    try:
        mode = "w" if descriptor else "r"
        with (
            open(descriptor, mode, encoding="utf-8", errors="replace", closefd=False) as stream,
            patch.object(sys, name, stream),
        ):
            yield
    finally:
        os.dup2(saved, descriptor)
        os.close(saved)


def _read_text(file):
    file.seek(0)
    return file.read().decode().replace("\r\n", "\n")


@contextmanager
def _interrupt_after(seconds):
    timed_out = Event()
    timer = Timer(seconds, lambda: (timed_out.set(), _thread.interrupt_main()))
    timer.start()
    try:
        yield timed_out
    finally:
        timer.cancel()


@contextmanager
def _process_state_restored():
    """Undo what a command does to signal handlers, logging and the garbage collector."""
    with ExitStack() as undo:
        for number in SIGNALS:
            undo.callback(signal.signal, number, signal.getsignal(number))
        for name in ("cardhall", "cardhall.server.storage.upgrade"):
            undo.callback(logging.getLogger(name).setLevel, logging.getLogger(name).level)
        # Without pytest's handlers a warning goes to stderr, as in a process of its own. Those of
        # a hall in another thread are not the command's.
        undo.enter_context(patch.object(logging.getLogger(), "handlers", []))
        thread = get_ident()
        only_ours = [lambda record: record.thread == thread]
        undo.enter_context(patch.object(logging.lastResort, "filters", only_ours))
        if gc.get_freeze_count():
            undo.callback(lambda: gc.get_freeze_count() or gc.freeze())
        yield
