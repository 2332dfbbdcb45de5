"""A real hall with all three doors, inside the test's own event loop."""

import pytest

from cardhall.server.serve import open_hall
from cardhall.server.settings import Settings


@pytest.fixture
def page(tmp_path):
    folder = tmp_path / "page"
    (folder / "games").mkdir(parents=True)
    (folder / "index.html").write_text("<title>{{version}}</title>")
    (folder / "games" / "table.js").write_text("export const seats = 4;\n" * 100)
    (folder / "types.d.ts").write_text("secret")
    (folder / ".hidden.js").write_text("secret")
    (tmp_path / "outside.js").write_text("secret")
    return folder


@pytest.fixture
def opening(tmp_path, page):
    def open_with(**settings):
        return open_hall(Settings(page=page, **settings), tmp_path / "hall", "127.0.0.1", 0)

    return open_with


@pytest.fixture
async def opened(opening):
    async with opening() as hall:
        yield hall
