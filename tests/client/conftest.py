"""A real hall on a real socket, inside the test's own event loop."""

from pathlib import Path

import pytest

from cardhall.protocol import limits
from cardhall.server.players import host_key
from cardhall.server.serve import open_hall
from cardhall.server.settings import Settings
from support.screens import People

PAGE = Path(__file__).parents[2] / "client" / "web"


@pytest.fixture
async def address(tmp_path):
    async with open_hall(Settings(), tmp_path / "inside", "127.0.0.1", 0) as hall:
        yield f"127.0.0.1:{hall.port}"


@pytest.fixture
async def people(tmp_path, monkeypatch):
    """Full screens without terminals, at a hall with a page."""
    monkeypatch.setattr(limits, "REQUEST_BURST", 10_000)  # they ping after every key
    folder = tmp_path / "inside"
    async with open_hall(Settings(page=PAGE), folder, "127.0.0.1", 0) as hall:
        made = People(f"127.0.0.1:{hall.port}", host_key.read(folder))
        async with made.stack:
            yield made
