"""The page's address and its QR code on the full screen, and a notice for the host."""

import asyncio

import pytest

from cardhall.client.app.flows import lobby
from cardhall.client.frontends.terminal.canvas import Canvas
from cardhall.client.frontends.terminal.frontend import FullScreen
from cardhall.client.qr import qr_rows
from support.sessions import seat

PAGE = "http://192.168.1.20:2424/"


class FakeDisplay:
    """In place of a display: it holds the screen that is up, for the test to paint."""

    def __init__(self):
        self.screens = asyncio.Queue()

    async def show(self, screen):
        closed = asyncio.get_running_loop().create_future()
        screen.close, screen.ring_bell = closed.set_result, lambda: None
        self.screens.put_nowait(screen)
        return await closed

    def changed(self):
        pass


def rendered(screen, columns=80, rows=24):
    screen.refresh()
    screen.render(canvas := Canvas.blank(columns, rows), "")
    return "\n".join("".join(cluster for cluster, _ in row) for row in canvas.frame.rows)


def shows_code(text, url):
    return all(row in text for row in qr_rows(url))


@pytest.fixture
async def host(keyboards):
    session, frontend = await keyboards.of("Ann"), FullScreen(ascii_only=False, colour=True)
    session.connection.hall["page"] = {"url": PAGE, "version": "1"}
    session.invitation = ["Guests type:  cardhall join 192.168.1.20"]
    frontend.display = FakeDisplay()
    staying = asyncio.create_task(lobby.run_lobby(frontend, session))
    yield session, frontend, frontend.display.screens
    staying.cancel()


@pytest.mark.parametrize("in_a_room", [False, True])
async def test_the_code_is_beside_the_words_and_one_key_shows_it_in_any_window(host, in_a_room):
    session, _, screens = host
    screen, url = await screens.get(), PAGE
    if in_a_room:
        url += await seat([session], "quick-match", start=False)
        screen.refresh()
        screen = await screens.get()
    text = rendered(screen)
    assert shows_code(text, url)
    assert url in text
    assert "192.168.1.20 " in text
    assert url in rendered(screen, 60, 18)
    screen.press("q")
    code = await screens.get()
    for size in [(60, 18), (80, 24), (200, 60)]:
        assert shows_code(rendered(code, *size), url)
        assert url in rendered(code, *size)


async def test_the_code_follows_a_change_of_address(host):
    session, _, screens = host
    (await screens.get()).press("q")
    code = await screens.get()
    session.connection.hall["page"]["url"] = "http://10.0.0.7:2424/"
    assert shows_code(rendered(code), "http://10.0.0.7:2424/")


async def test_a_notice_is_shown_until_it_is_taken_back(host):
    _, frontend, screens = host
    screen = await screens.get()
    frontend.notify("Nobody has come yet.")
    assert "Nobody has come yet." in rendered(screen)
    frontend.notify("")
    assert "Nobody" not in rendered(screen)
