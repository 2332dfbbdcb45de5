"""A class of 200 browsers behind one address, on real sockets."""

import asyncio
import re
import sys
from contextlib import AsyncExitStack

import pytest

from cardhall.protocol import limits
from cardhall.server.players import admission
from cardhall.server.serve import open_hall
from cardhall.server.settings import Settings
from support.doors import guest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs more loopback addresses")
SCHOOL = {"local_addr": ("127.0.0.2", 0)}
REQUEST = b"GET /static/games/table.js HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"


@pytest.fixture(autouse=True)
def school_is_another_machine(monkeypatch):
    monkeypatch.setattr(admission, "is_loopback", lambda address: address == "127.0.0.1")


async def fetch(connection):
    connection.writer.write(REQUEST)
    head = await connection.reader.readuntil(b"\r\n\r\n")
    await connection.reader.readexactly(int(re.search(rb"Content-Length: (\d+)", head)[1]))
    return int(head.split()[1])


async def open_browser(stack, port, name, token):
    """As Chromium does: six connections, of which one stays spare, and then a WebSocket."""
    opening = [stack.enter_async_context(guest("plain", port, **SCHOOL)) for _ in range(6)]
    *used, _ = await asyncio.gather(*opening)
    assert await asyncio.gather(*map(fetch, used)) == [200] * 5
    page = await stack.enter_async_context(guest("web", port, **SCHOOL))
    if not token:
        assert (await page.hello(name, password=f"{name}?"))["code"] == "wrong_password"
    return (await page.hello(name, password="sesame", token=token))["token"]


@pytest.mark.long
async def test_200_browsers_come_in_at_once_and_again_after_a_restart(tmp_path, page, monkeypatch):
    # The browsers share the hall's thread, so on a slow machine they would be late themselves.
    monkeypatch.setattr(limits, "HELLO_TIMEOUT_SECONDS", 120)
    settings, runs = Settings(page=page, password="sesame"), [[None] * 200]
    for _ in range(2):
        async with (
            open_hall(settings, tmp_path / "hall", "127.0.0.1", 0) as opened,
            AsyncExitStack() as stack,
        ):
            browsers = [
                open_browser(stack, opened.port, f"Pupil {number}", token)
                for number, token in enumerate(runs[-1])
            ]
            runs.append(await asyncio.gather(*browsers))
            assert len(opened.hall.admission.links) == 200 * 7
    assert runs[1] == runs[2]


@pytest.fixture
def small_hall(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 40)


async def test_one_address_leaves_space_for_others_even_in_a_small_hall(small_hall, opened):
    async with AsyncExitStack() as stack:
        statuses = [
            await fetch(await stack.enter_async_context(guest("plain", opened.port, **SCHOOL)))
            for _ in range(40)
        ]
        assert statuses == [200] * 30 + [503] * 10
        async with guest("web", opened.port, local_addr=("127.0.0.3", 0)) as ann:
            assert (await ann.hello("Ann"))["type"] == "ok"


def skip(opened, seconds):
    """Bring every link's deadline so much nearer, and have the hall look at them."""
    for link in opened.hall.admission.links:
        link.deadline -= seconds
    opened.hall.admission.tick()
    opened.hall.committer.flush()


async def test_a_kept_alive_connection_lasts_while_it_is_used(opened):
    async with guest("plain", opened.port) as browser:
        for _ in range(3):
            assert await fetch(browser) == 200
            skip(opened, 100)
        skip(opened, 21)
        assert await browser.reader.read() == b""


async def test_idle_connections_go_sooner_when_the_hall_is_crowded(small_hall, opened):
    async with AsyncExitStack() as stack:
        for _ in range(30):
            await fetch(await stack.enter_async_context(guest("plain", opened.port, **SCHOOL)))
        skip(opened, limits.HELLO_TIMEOUT_SECONDS)
        assert len(opened.hall.admission.links) == 15
