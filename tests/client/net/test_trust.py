"""What a man in the middle can see, and what an impostor can get."""

import asyncio
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import replace

import pytest

from cardhall.client import HallError, connect
from cardhall.client.errors import UntrustedHall
from cardhall.client.net.address import Address, parse_address
from cardhall.client.net.endpoint import Endpoint
from cardhall.client.net.handshake import Login
from cardhall.protocol.identity import format_fingerprint
from cardhall.server.handlers.dispatcher import Dispatcher
from cardhall.server.serve import open_hall
from cardhall.server.settings import Settings
from support.doors import next_push

PASSWORD = "open sesame"


@pytest.fixture
def hellos(monkeypatch):
    """Each `hello` that any hall has got."""
    got, take = [], Dispatcher._dispatch

    def note(self, link, message):
        got.extend([message] if message["type"] == "hello" else [])
        take(self, link, message)

    monkeypatch.setattr(Dispatcher, "_dispatch", note)
    return got


@pytest.fixture
def halls(tmp_path):
    """Opens the hall of a folder, and gives its endpoint on one guest's computer."""

    @asynccontextmanager
    async def opened(folder, port=0, plain=False, password=PASSWORD):
        settings = Settings(password=password)
        async with open_hall(settings, tmp_path / folder, "127.0.0.1", port, private=plain) as hall:
            endpoint = Endpoint.to(Address("127.0.0.1", hall.port), tmp_path / "keys", password)
            endpoint.port, endpoint.fingerprint = hall.port, hall.fingerprint
            yield endpoint

    return opened


def copy_without_its_key(tmp_path, folder, to):
    """A hall with that one's id and players, which will make a key of its own."""
    shutil.copytree(tmp_path / folder, tmp_path / to)
    (file,) = (tmp_path / to).glob("*.db")
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("DELETE FROM identity")


async def visit(endpoint, name="Ann", **how):
    async with endpoint.enter(name, **how) as hall:
        return hall


@asynccontextmanager
async def relay_to(address, seen):
    async def pump(reader, writer):
        with suppress(ConnectionError), closing(writer):
            while data := await reader.read(65536):
                seen.extend(data)
                writer.write(data)

    async def relay(reader, writer):
        from_hall, to_hall = await asyncio.open_connection(*parse_address(address))
        await asyncio.gather(pump(reader, to_hall), pump(from_hall, writer))

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as server:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}"


@pytest.mark.parametrize("plain", [False, True])
async def test_a_relay_sees_everything_of_a_plain_hall_and_nothing_of_another(halls, plain):
    seen = bytearray()
    async with (
        halls("hall", plain=plain) as endpoint,
        relay_to(endpoint.label, seen) as address,
        connect(address, "Annabel", password=PASSWORD) as ann,
    ):
        await ann.create("quick-match", password="back room")
        await ann.add_bot("easy")
        await ann.chat("between ourselves")
        await ann.start()
        hand = (await next_push(ann, "state"))["view"]["hand"]
    words = ["Annabel", PASSWORD, "back room", "between ourselves", ann.token, ann.hall["id"]]
    cards = b"".join(bytes([0xA0 + len(card)]) + card.encode() for card in hand)
    assert [secret in seen for secret in (cards, *map(str.encode, words))] == [plain] * 7
    assert ann.hall.get("fingerprint") == endpoint.fingerprint


@pytest.mark.parametrize("plain", [False, True])
async def test_a_listener_that_claims_the_halls_id_gets_nothing(halls, hellos, tmp_path, plain):
    async with halls("hall") as endpoint:
        ann = await visit(endpoint)
    copy_without_its_key(tmp_path, "hall", "impostor")
    hellos.clear()
    async with halls("impostor", plain=plain) as impostor:
        without_files = connect(impostor.label, "Ann", token=ann.token, password=PASSWORD)
        for attempt in (impostor.enter("Ann"), impostor.enter("Newcomer"), without_files):
            with pytest.raises(HallError, match="pretending") as refusal:
                await attempt.__aenter__()
            assert refusal.value.code == "key_changed"
        shutil.rmtree(tmp_path / "keys" / "halls")
        with pytest.raises(UntrustedHall):
            await visit(impostor)
    assert hellos == []


@pytest.mark.parametrize("plain", [False, True])
async def test_nor_does_one_that_takes_its_place_during_a_visit(halls, hellos, tmp_path, plain):
    async with halls("hall") as endpoint:
        visiting = connect(endpoint.label, "Ann", password=PASSWORD)
        ann = await visiting.__aenter__()
    copy_without_its_key(tmp_path, "hall", "impostor")
    hellos.clear()
    async with halls("impostor", endpoint.port, plain):
        with pytest.raises(UntrustedHall):
            await next_push(ann, "never")
        with pytest.raises(HallError):
            await ann.chat("Is that you?")
    await visiting.__aexit__(None, None, None)
    assert hellos == []


async def test_blocking_tls_on_the_way_does_not_make_a_pinned_hall_plain(halls, hellos):
    async with halls("hall") as endpoint:
        await visit(endpoint)
        hellos.clear()

        async def dial():
            reader, writer = await endpoint.dial()
            write = writer.write
            writer.write = lambda data: write(b"\xff" * 4 if data[:1] == b"\x16" else data)
            return reader, writer

        with pytest.raises(HallError, match="No encrypted connection"):
            await visit(replace(endpoint, dial=dial))
    assert hellos == []


async def test_a_changed_key_is_accepted_by_its_fingerprint_alone(halls, hellos, tmp_path):
    async with halls("hall") as endpoint:
        ann = await visit(endpoint)
    copy_without_its_key(tmp_path, "hall", "restored")
    async with halls("restored") as endpoint:
        shown = format_fingerprint(endpoint.fingerprint)
        for wrong in ("yes", "none", "", shown[:4]):
            with pytest.raises(UntrustedHall) as warning:
                await visit(replace(endpoint, accept_key=wrong))
        assert shown in warning.value.explanation
        assert f"--accept-key {shown.replace(' ', '')}" in warning.value.message
        hellos.clear()
        await visit(replace(endpoint, accept_key=shown.upper()))
        await visit(endpoint)
    assert ann.token not in [hello["token"] for hello in hellos]
    async with halls("hall") as endpoint:
        assert (await visit(endpoint)).player == ann.player


async def test_a_hall_that_was_accepted_as_plain_is_held_to_its_key_once_it_has_it(halls):
    async with halls("hall") as endpoint:
        await visit(endpoint)
    async with halls("hall", plain=True) as endpoint:
        with pytest.raises(UntrustedHall) as warning:
            await visit(endpoint)
        endpoint.trust(warning.value)
        await visit(endpoint)
        await visit(replace(endpoint, accept_key=None))
    async with halls("hall") as endpoint:
        await visit(endpoint)
    async with halls("hall", plain=True) as endpoint:
        with pytest.raises(UntrustedHall):
            await visit(endpoint)


async def test_a_token_from_before_the_certificate_still_works(halls):
    async with halls("hall", plain=True) as endpoint:
        before = await visit(endpoint)
    async with halls("hall") as endpoint:
        assert (await visit(endpoint)).player == before.player
        async with connect(endpoint.label, "Ann", token=before.token, password=PASSWORD) as ann:
            assert ann.player == before.player


async def test_of_another_hall_at_the_address_a_person_is_told_and_a_script_is_not(halls, hellos):
    async with halls("hall") as first:
        ann = await visit(first)
    hellos.clear()
    async with halls("other", first.port, password=None) as endpoint:
        await visit(replace(endpoint, warn_if_hall_changed=True))
    async with halls("other", first.port) as endpoint:
        screen = replace(endpoint, warn_if_hall_changed=True)
        with pytest.raises(UntrustedHall, match="Another hall") as warning:
            await visit(screen)
        assert [hello["password"] for hello in hellos] == [None]
        screen.trust(warning.value)
        await visit(screen)
        await visit(replace(endpoint, warn_if_hall_changed=True))
    async with halls("third", first.port) as endpoint:
        await visit(endpoint)
        await visit(endpoint, token=ann.token)
    assert ann.token not in [hello["token"] for hello in hellos]


@pytest.mark.parametrize("same_address", [False, True])
async def test_the_seats_at_a_hall_and_at_its_copy_are_both_kept(halls, tmp_path, same_address):
    async with halls("hall") as endpoint:
        port = endpoint.port if same_address else 0
    shutil.copytree(tmp_path / "hall", tmp_path / "copy")
    seats = {}
    for folder in ("hall", "copy"):
        async with halls(folder, port) as endpoint, endpoint.enter("Ann") as ann:
            seats[folder] = ann.player, await ann.create("24")
            await ann.start()
    for folder in ("hall", "copy", "hall"):
        async with halls(folder, port) as endpoint, endpoint.enter("Ann") as ann:
            assert (ann.player, ann.room) == seats[folder]


@pytest.mark.parametrize(
    ("damage", "same_player"),
    [
        (lambda token: b"\xef\xbb\xbf" + token + b"\r\n", True),
        (lambda token: b"x" * 70_000, False),
        (lambda token: b"\xff\0" * 9, False),
        (lambda token: b"", False),
    ],
)
async def test_a_damaged_key_file_is_set_aside(halls, tmp_path, damage, same_player):
    async with halls("hall") as endpoint:
        ann = await visit(endpoint)
        (others,) = (tmp_path / "keys").glob("*.all")
        others.unlink()
        file = others.with_suffix("")
        assert file.read_text() == ann.token
        file.write_bytes(damaged := damage(ann.token.encode()))
        again = await visit(endpoint)
        assert (again.player == ann.player) == same_player
        assert same_player or file.with_suffix(".damaged").read_bytes() == damaged
        assert (await visit(endpoint)).player == again.player


async def test_a_door_vouches_for_its_guest_on_each_dial(tmp_path):
    async with open_hall(Settings(ssh_secret="ours"), tmp_path, "127.0.0.1", 0) as opened:
        endpoint = replace(
            Endpoint.to(Address("127.0.0.1", opened.port)), vouch=("ours", "10.0.0.9")
        )
        login = Login(endpoint, "Ann", "made by the door", bot=False, hold=False)
        for _ in range(2):
            assert (await login.log_in(lambda _: None))["token"] == "made by the door"
            assert {link.address for link in opened.hall.admission.links} == {"10.0.0.9"}
            await login.close()
