"""A real hall on a real socket, inside the test's own event loop."""

import time
from contextlib import closing

import pytest

from cardhall.protocol import limits
from cardhall.server.players import host_key
from cardhall.server.serve import open_hall
from cardhall.server.settings import Settings
from support.commands import PAGE
from support.screens import People, Screens
from support.sessions import SkippingClock


@pytest.fixture
async def address(tmp_path):
    async with open_hall(Settings(), tmp_path / "inside", "127.0.0.1", 0) as hall:
        yield f"127.0.0.1:{hall.port}"


@pytest.fixture
def skipping_clock(monkeypatch):
    """The time of the event loop and of a hall. Ask for it before the hall."""
    clock = SkippingClock()
    monkeypatch.setattr(time, "monotonic", clock.now)
    return clock


@pytest.fixture
def screens(tmp_path, skipping_clock):
    """Full screens on emulated terminals, and their hall, for tests that are not async."""
    with closing(Screens(tmp_path / "inside", skipping_clock)) as screens:
        yield screens


@pytest.fixture
def hall_seed():
    """The seed of the hall of `people`. A test sets it with `parametrize`."""
    return


@pytest.fixture
async def people(tmp_path, monkeypatch, skipping_clock, hall_seed):
    """Full screens without terminals, at a hall with a page."""
    monkeypatch.setattr(limits, "REQUEST_BURST", 10_000)  # they ping after every key
    folder = tmp_path / "inside"
    async with open_hall(Settings(page=PAGE, seed=hall_seed), folder, "127.0.0.1", 0) as hall:
        people = People(f"127.0.0.1:{hall.port}", host_key.read(folder), skipping_clock)
        people.hall = hall.hall
        async with people.stack:
            yield people
