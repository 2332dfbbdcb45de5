"""A real hall on a real socket, inside the test's own event loop."""

import pytest

from cardhall.server.serve import open_hall
from cardhall.server.settings import Settings


@pytest.fixture
async def address(tmp_path):
    async with open_hall(Settings(), tmp_path / "inside", "127.0.0.1", 0) as hall:
        yield f"127.0.0.1:{hall.port}"
