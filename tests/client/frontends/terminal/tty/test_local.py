"""This process's own terminal: one that goes away, and a stand-in for a Windows console."""

import asyncio
from types import SimpleNamespace

import pytest
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from cardhall.client.frontends.terminal.dialogs import Waiting
from cardhall.client.frontends.terminal.display import Display
from cardhall.client.frontends.terminal.tty import local
from cardhall.client.frontends.terminal.tty.terminal import Listener

pytest.importorskip("termios", reason="the stand-ins are pipes")


async def test_the_flow_ends_when_its_terminal_has_gone():
    async def flow(keys):
        display = Display(False, True, str)
        async with display.running(local.PosixTerminal(keys, DummyOutput())):
            keys.close()
            await display.show(Waiting(""))

    with create_pipe_input() as keys:
        task = asyncio.create_task(flow(keys))
        await asyncio.wait([task], timeout=60)
        assert task.cancelled()


async def test_a_console_passes_on_keys_a_lone_esc_and_a_new_size(monkeypatch):
    monkeypatch.setattr(local, "SIZE_POLL_SECONDS", 0.001)
    heard, output = asyncio.Queue(), SimpleNamespace(get_size=lambda: (24, 80))
    listener = Listener(heard.put_nowait, lambda: heard.put_nowait("resized"), print)
    with create_pipe_input() as keys, local.WindowsConsole(keys, output).attached(listener):
        async with asyncio.timeout(60):
            for sent in ("a\x1b[A", "\x1b"):
                keys.send_text(sent)
                assert await heard.get() == sent
            output.get_size = lambda: (30, 100)
            assert await heard.get() == "resized"
