"""What `serve` and `host` tell their host, and the flags that choose the doors."""

import asyncio
import http.client
import re
from contextlib import closing
from types import SimpleNamespace

import pytest

from cardhall.client.qr import qr_lines
from cardhall.launch.hosting.invitation import ADVICE_DELAY_SECONDS, Invitation
from support.programs import eventually
from support.terminal import cardhall


def page_of(hall):
    with closing(http.client.HTTPConnection("127.0.0.1", hall.port, timeout=30)) as browser:
        browser.request("GET", "/")
        return browser.getresponse().read()


def test_serve_shows_the_page_and_the_fingerprint_but_no_code_in_a_pipe(programs):
    hall = programs.serve()
    assert hall.wait_for(r"In a browser:  (\S+)")[1] == f"http://{hall.address}/"
    shown = hall.wait_for(r"Fingerprint:  (.*)")[1].replace(" ", "").lower()
    assert programs.client(hall).ok("about")["hall"]["fingerprint"].startswith(shown)
    assert b"<html" in page_of(hall)
    assert "\x1b" not in hall.output


def test_at_a_terminal_serve_draws_the_pages_code(programs):
    hall = cardhall(programs, "serve", "--bind", "127.0.0.1", "--port", 0, size=(80, 40))
    code = "\r\n".join(qr_lines(hall.wait_for(r"In a browser:  (\S+/) ")[1]))
    eventually(lambda: code.encode() in hall.raw)


@pytest.mark.parametrize("flag", ["--no-page", "--encrypted-only"])
def test_without_the_page(programs, flag):
    hall = programs.serve(flag)
    hall.wait_for("Fingerprint")
    assert "browser" not in hall.output
    with pytest.raises((http.client.HTTPException, OSError)):
        page_of(hall)


def test_the_host_of_an_encrypted_hall_gets_in(commands):
    flags = ["--bind", "127.0.0.1", "--port", 0, "--encrypted-only", "--password", "x"]
    assert "Lobby of" in commands.run("host", *flags).stdout


@pytest.fixture
def hall():
    """A stand-in for a hall on a network, which no test may open."""
    links = [SimpleNamespace(address=address) for address in ("127.0.0.1", "192.0.2.1")]
    return SimpleNamespace(
        addresses=["192.0.2.1"],
        own_address="127.0.0.1",
        port=2424,
        page_url="http://192.0.2.1:2424/",
        fingerprint=None,
        warnings=["A warning."],
        on_address_change=[],
        hall=SimpleNamespace(players=SimpleNamespace(by_link=links)),
    )


async def test_a_new_address_is_told(hall):
    invitation, news = Invitation(hall, 2422), []
    invitation.on_change = lambda: news.append(invitation.notice)
    hall.addresses, hall.page_url = ["192.0.2.9"], "http://192.0.2.9:2424/"
    for moved in hall.on_address_change:
        moved()
    assert news == ["The hall's address has changed. Guests type:  cardhall join 192.0.2.9"]
    assert re.findall(r"192\.0\.2\.\d", " ".join(invitation.lines)) == ["192.0.2.9"] * 3
    assert invitation.lines[-1] == "A warning."


async def test_a_vpn_that_comes_up_is_no_news(hall):
    invitation, news = Invitation(hall, None), []
    invitation.on_change = lambda: news.append(invitation.notice)
    hall.addresses = ["192.0.2.1", "10.8.0.2"]
    for moved in hall.on_address_change:
        moved()
    assert news == [""]
    assert "This machine is also 10.8.0.2." in invitation.lines


@pytest.mark.parametrize(
    ("arrives", "advised"), [(ADVICE_DELAY_SECONDS, []), (100, [ADVICE_DELAY_SECONDS])]
)
async def test_the_host_is_advised_until_a_guest_comes_from_elsewhere(hall, arrives, advised):
    invitation, now, told = Invitation(hall, 2422), 0, []

    def changed():
        if invitation.notice:
            told.append(now)
            assert "firewall (TCP 2424, 2422)" in invitation.notice
            assert "http://, not https://" in invitation.notice

    async def sleep(seconds):
        nonlocal now
        now += seconds
        if now == arrives:
            hall.hall.players.by_link.append(SimpleNamespace(address="192.0.2.7"))

    invitation.on_change = changed
    await asyncio.wait_for(invitation.advise_if_nobody_comes(sleep), 10)
    assert told == advised
    assert invitation.notice == ""
