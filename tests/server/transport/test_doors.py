"""One port with three doors, behind which everything is alike."""

import asyncio
import socket
import ssl
import struct
import sys
from contextlib import AsyncExitStack
from pkgutil import resolve_name

import pytest
from websockets.exceptions import InvalidStatus

from cardhall.client import HallError, connect
from cardhall.protocol import limits
from cardhall.protocol.identity import certificate_fingerprint
from cardhall.server.accounts import Account
from cardhall.server.serve import CannotListen, open_hall
from cardhall.server.settings import Settings
from cardhall.server.transport import sockets
from support.clients import frame
from support.doors import DOORS, any_certificate, exchange, guest, time_out_links

each_door = pytest.mark.parametrize("door", DOORS)


async def test_guests_of_all_three_doors_share_a_room(opened):
    async with AsyncExitStack() as stack:
        guests = [await stack.enter_async_context(guest(door, opened.port)) for door in DOORS]
        for each, door in zip(guests, DOORS, strict=True):
            await each.hello(door)
            await each.ask("sit", game="quick-match", seats=3)
        await guests[2].send({"type": "chat", "text": "שלום 🂡"})
        heard = [await each.until("chat") for each in guests]
    assert heard == [{"type": "chat", "name": "web", "text": "שלום 🂡", "number": 1}] * 3


async def test_wrong_passwords_are_counted_across_the_doors(opening, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_PASSWORD_BURST", 3)
    monkeypatch.setattr(limits, "WRONG_PASSWORDS_PER_MINUTE", 1)
    monkeypatch.setattr("cardhall.server.players.passwords.MAX_WAIT_SECONDS", 0)
    async with opening(password="sesame") as hall:
        codes = []
        for attempt, door in enumerate(DOORS * 2):
            async with guest(door, hall.port) as ann:
                codes.append((await ann.hello("Ann", password=f"guess {attempt}"))["code"])
    assert codes == ["wrong_password"] * 3 + ["rate_limited"] * 3


@each_door
async def test_a_message_may_be_large_but_not_too_large(opened, door):
    async with guest(door, opened.port) as ann:
        assert (await ann.ask("about", padding="x" * 65_000))["type"] == "ok"
        assert (await ann.ask("about", padding="x" * limits.MAX_REQUEST_BYTES))[
            "code"
        ] == "too_large"


@each_door
async def test_a_burst_is_answered_in_order_and_within_the_rate(opened, door):
    async with guest(door, opened.port) as ann:
        for number in range(1000):
            await ann.send({"type": "about", "id": number})
        replies = [await ann.until("ok", "error") for _ in range(1000)]
    assert [reply["id"] for reply in replies] == [*range(1000)]
    assert "rate_limited" in [reply.get("code") for reply in replies]


@each_door
async def test_one_who_says_no_hello_is_sent_away(opened, door):
    async with guest(door, opened.port) as ann:
        await ann.ask("about")
        time_out_links(opened.hall)
        assert (await ann.until("bye"))["code"] == "no_hello"


@pytest.fixture
def no_room(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 0)


async def test_a_full_hall_says_so_at_each_door(no_room, opened):
    assert b"hall_full" in await exchange(opened.port)
    assert b"hall_full" in await exchange(opened.port, frame({"type": "about"}))
    with pytest.raises(HallError, match="full"):
        await connect(f"127.0.0.1:{opened.port}", "Ann").__aenter__()
    with pytest.raises(InvalidStatus) as refusal:
        await guest("web", opened.port).__aenter__()
    assert refusal.value.response.status_code == 503
    assert b"full" in refusal.value.response.body


@pytest.mark.parametrize(
    ("door", "work"), [("tls", "codecs.Tunnel.decrypt"), ("web", "site._is_own_host")]
)
async def test_a_handshake_is_charged_to_its_connection(opened, door, work, monkeypatch):
    path = f"cardhall.server.transport.{work}"
    real, now, charged = resolve_name(path), [0.0], {}

    def takes_a_second(*arguments):
        now[0] += 1
        return real(*arguments)

    monkeypatch.setattr(path, takes_a_second)
    monkeypatch.setattr(opened.hall.clock, "stopwatch", lambda: now[0])
    monkeypatch.setattr(opened.hall.scheduler, "_stopwatch", lambda: now[0])
    monkeypatch.setattr(
        Account, "charge", lambda self, cost, _: charged.setdefault(id(self), []).append(cost)
    )
    async with guest(door, opened.port) as ann:
        await ann.ask("about")
        (link,) = opened.hall.admission.links
        assert sum(charged[id(link.account)]) >= now[0] >= 1


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a second loopback address")
@pytest.mark.parametrize(("address", "waits"), [("127.0.0.2", [1, 2, 3]), ("127.0.0.1", [])])
async def test_an_addresss_handshakes_are_spaced_out(opened, address, waits, monkeypatch):
    clock, waited = opened.hall.clock, []
    opened.hall.admission.addresses.get(address).handshake_limit.burst = 2
    opened.hall.admission.addresses.get(address).link_count += 1  # so that it is not forgotten
    later, now = clock.later, clock.now()
    monkeypatch.setattr(clock, "now", lambda: now)
    monkeypatch.setattr(clock, "later", lambda wait, do: waited.append(wait) or later(wait, do))
    async with AsyncExitStack() as stack:
        for _ in range(2 + 3):
            ann = await stack.enter_async_context(
                guest("tls", opened.port, local_addr=(address, 0))
            )
            assert (await ann.ask("about"))["type"] == "ok"
    assert [round(wait * limits.HANDSHAKES_PER_SECOND) for wait in waited if 0 < wait < 1] == waits


async def test_the_certificate_is_made_once_and_needs_no_cryptography_later(opening, monkeypatch):
    async with opening() as first:
        pass
    monkeypatch.setitem(sys.modules, "cryptography", None)
    async with opening() as second, guest("tls", second.port) as ann:
        tls = ann.writer.get_extra_info("ssl_object")
        assert tls.version() == "TLSv1.3"
        assert (
            certificate_fingerprint(tls.getpeercert(True))
            == first.fingerprint
            == second.fingerprint
        )
        assert (await ann.ask("about"))["hall"]["fingerprint"] == first.fingerprint


async def test_without_cryptography_the_hall_is_unencrypted_and_says_so(opening, monkeypatch):
    monkeypatch.setitem(sys.modules, "cryptography", None)
    async with opening() as hall, connect(f"127.0.0.1:{hall.port}", "Ann") as ann:
        assert "fingerprint" not in ann.hall
        assert "not encrypted" in hall.warnings[0]
    with pytest.raises(CannotListen, match="pip install cryptography"):
        await opening(encrypted_only=True).__aenter__()


async def test_a_private_hall_makes_no_certificate(tmp_path):
    async with open_hall(Settings(), tmp_path, "127.0.0.1", 0, private=True) as hall:
        assert (hall.fingerprint, hall.warnings) == (None, [])
        assert b"too_large" in await exchange(hall.port, b"\x16\x03\x01\x00")


async def test_encrypted_only_shuts_the_other_doors(opening):
    async with opening(encrypted_only=True) as hall:
        async with guest("plain", hall.port) as ann:
            assert (await ann.hello("Ann"))["code"] == "encrypted_only"
        assert b"encrypted_only" in await exchange(hall.port, b"GET / HTTP/1.1\r\n\r\n")
        async with connect(f"127.0.0.1:{hall.port}", "Ann") as ann:
            assert "page" not in ann.hall


async def test_old_or_broken_tls_is_turned_away_without_a_fault(opened, caplog):
    context = any_certificate()
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    with pytest.raises((ssl.SSLError, ConnectionError)):
        await asyncio.open_connection("127.0.0.1", opened.port, ssl=context)
    await exchange(opened.port, b"\x16" + bytes(range(256)))
    async with guest("tls", opened.port) as ann:
        await ann.hello("Ann")
        with ann.writer.get_extra_info("socket").dup() as beneath:
            beneath.sendall(b"\x17\x03\x03\x00\x20" + bytes(32))
        with pytest.raises((ssl.SSLError, ConnectionError, EOFError)):
            await ann.until("never")
    assert not opened.hall.admission.links
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


async def test_a_goodbye_in_tls_ends_the_visit(opened):
    async with guest("tls", opened.port) as ann:
        await ann.hello("Ann")
        ann.writer.close()
        await asyncio.wait_for(ann.writer.wait_closed(), 30)
    assert not opened.hall.admission.links


async def test_a_reset_during_accept_does_not_stop_the_listening(opening, monkeypatch):
    """A stand-in for Windows, where accepting fails so."""
    accept = socket.socket.accept
    resets = [ConnectionResetError(), OSError(64, "The network name is no longer available")]

    def reset_at_first(listening):
        if resets:
            raise resets.pop()
        return accept(listening)

    monkeypatch.setattr(sockets, "ACCEPT_IN_THREAD", True)
    monkeypatch.setattr(socket.socket, "accept", reset_at_first)
    async with opening() as hall:
        with socket.create_connection(("127.0.0.1", hall.port)) as hasty:
            hasty.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        async with guest("plain", hall.port) as ann:
            assert (await ann.hello("Ann"))["type"] == "ok"
    assert not resets
