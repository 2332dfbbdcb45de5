"""Whatever one SSH guest sends, the door keeps little of it and goes on serving the others."""

import asyncio
import gc
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import pytest

asyncssh = pytest.importorskip("asyncssh")

from cardhall.client.frontends.ssh import channel, connection, server  # noqa: E402
from cardhall.client.frontends.ssh.channel import guest_charset  # noqa: E402
from cardhall.client.frontends.ssh.server import CPU_BUDGET, CpuShares  # noqa: E402
from cardhall.client.net.address import Address  # noqa: E402
from cardhall.client.net.endpoint import Endpoint  # noqa: E402
from cardhall.server.serve import open_hall  # noqa: E402
from cardhall.server.settings import Settings  # noqa: E402
from support.programs import PATIENCE  # noqa: E402

pytestmark = pytest.mark.filterwarnings("ignore")


class Screen(asyncssh.SSHClientSession):
    def __init__(self):
        self.raw = b""

    def connection_made(self, chan):
        self.type = chan.write
        self.channel = chan

    def data_received(self, data, datatype):
        self.raw += data

    async def shows(self, text):
        await until(lambda: text in self.raw)
        self.raw = self.raw.partition(text)[2]


async def until(happened):
    async with asyncio.timeout(PATIENCE):
        while not happened():
            await asyncio.sleep(0.01)


@pytest.fixture(scope="module")
def keys(tmp_path_factory):
    return tmp_path_factory.mktemp("keys")


@pytest.fixture
async def visit(tmp_path, keys):
    """The hall and its door in this process, where what they keep can be counted."""
    settings = Settings(ssh_secret="secret")
    async with open_hall(settings, tmp_path, "127.0.0.1", 0, private=True) as hall:
        endpoint = Endpoint.to(Address("127.0.0.1", hall.port))
        endpoint.encrypt = False
        listener = socket.create_server(("127.0.0.1", 0))
        port = listener.getsockname()[1]

        @asynccontextmanager
        async def visit(name, source="127.0.0.1", **session):
            client = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
            client |= {"username": name, "password": "", "local_addr": (source, 0)}
            async with asyncssh.connect("127.0.0.1", port, **client) as link:
                wishes = {"term_type": "xterm", "term_size": (80, 24), "encoding": None, **session}
                yield (await link.create_session(Screen, **wishes))[1]

        visit.hall = hall
        with listener:
            async with server.serve_ssh(listener, keys, endpoint, "secret"):
                yield visit


@pytest.mark.parametrize(
    "typed",
    [
        b"\x1b[" + b"1" * 4000 + b"m",
        b"\x1b[200~" + b"x" * 6000 + b"\x1b[201~",
        b"\xe2\x99",
        b"\xff",
    ],
    ids=["long escape", "long paste", "half a character", "no character"],
)
async def test_the_keyboard_works_after_odd_input(visit, typed):
    async with visit("Ann") as ann:
        await ann.shows(b"Lobby")
        ann.type(typed + b"x6")
        await ann.shows(b"rated")


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (2**32 - 1, 2**32 - 1)])
async def test_any_window_size_is_borne(visit, size):
    async with visit("Ann", term_size=size) as ann:
        await ann.shows(b"\x1b[?2026l")
        assert len(ann.raw) < 200_000
        for _ in range(300):
            ann.channel.change_terminal_size(*size)
        ann.channel.change_terminal_size(81, 24)
        await ann.shows(b"Leaderboard")


@pytest.mark.parametrize(
    "session",
    [
        {"env": {f"NAME{number}": "x" for number in range(1000)}},
        {"env": {"NAME": "x" * 40_000, "OTHER": "x" * 2000}},
        {"max_pktsize": 1},
    ],
    ids=["many variables", "a long variable", "tiny packets"],
)
async def test_requests_beyond_reason_end_only_that_visit(visit, session):
    async with visit("Ann") as ann:
        with pytest.raises((asyncssh.Error, OSError)):
            async with visit("Eve", **session):
                pass
        ann.type(b"6")
        await ann.shows(b"rated")


async def test_a_guest_over_the_limit_is_told_why_and_another_address_gets_in(visit, monkeypatch):
    monkeypatch.setattr(server, "GUESTS_PER_ADDRESS", 1)
    monkeypatch.setattr(server, "MAX_GUESTS", 2)
    async with visit("Ann"), visit("Bob") as bob, visit("Cy", "127.0.0.2") as cy:
        await bob.shows(b"from your address")
        await cy.shows(b"Lobby")
        assert "127.0.0.2" in {link.address for link in visit.hall.hall.players.by_link}
        async with visit("Di", "127.0.0.3") as di:
            await di.shows(b"all the ssh guests")


async def test_a_latin_1_terminal_reads_and_types_its_own_letters(visit):
    async with visit("Jürgen", env={"LANG": "de_DE.ISO-8859-1"}) as guest:
        await guest.shows(b"\xfc")
        guest.type(b"3\xdf\xe9\r")
        for part in (b"no room", b"\xdf", b"\xe9"):
            await guest.shows(part)


async def test_guests_take_no_thread_and_leave_nothing_behind(visit, monkeypatch):
    monkeypatch.setattr(server, "SWEEP_DELAY_SECONDS", 0.5)
    monkeypatch.setattr(channel, "CLOSE_DELAY_SECONDS", 0)
    # The test's own clients use this pool, which otherwise grows by chance on a busy machine.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(max_workers=1))

    def kept():
        kinds = (channel.Channel, connection.Connection, channel.FullScreen)
        return [each for each in gc.get_objects() if type(each) in kinds]

    def count_threads():
        """The database's one thread starts with its first sync, whenever that is."""
        return sum(not each.name.startswith("wal") for each in threading.enumerate())

    gc.collect()
    before = len(kept())
    async with visit("Ann") as ann:
        await ann.shows(b"Lobby")
        threads = count_threads()
        async with visit("Bob") as bob, visit("Cy") as cy:
            await bob.shows(b"Lobby")
            await cy.shows(b"Lobby")
            assert count_threads() == threads
            assert len(kept()) == before + 9
    gc.disable()
    try:
        await until(lambda: len(kept()) <= before)
    finally:
        gc.enable()


@pytest.mark.parametrize(
    ("environment", "encoding", "symbols"),
    [
        ({}, "utf-8", True),
        ({"LC_CTYPE": "UTF-8", "LANG": "C"}, "utf-8", True),
        ({"LC_ALL": "C", "LANG": "en_GB.utf8"}, "utf-8", False),
        ({"LANG": "de_DE"}, "iso8859-1", False),
        ({"LANG": "fr_FR@euro"}, "iso8859-15", False),
        ({"LANG": "ru_RU.KOI8-R"}, "koi8-r", False),
        ({"LANG": "x.punycode"}, "utf-8", False),
        ({"LANG": "x.ISO-8859-99"}, "utf-8", False),
    ],
)
def test_the_locale_gives_the_character_set(environment, encoding, symbols):
    assert guest_charset(environment) == (encoding, symbols)


def test_busy_addresses_get_equal_parts_of_the_budget_however_many_guests_they_bring():
    now = 0
    shares = CpuShares(lambda: now)
    costs = {("crowd", number): 0.02 for number in range(20)} | {("Ann", 0): 0.002}
    due, used = dict.fromkeys(costs, 0), {"crowd": 0, "Ann": 0}
    while now < 60:
        guest = min(due, key=due.get)
        now = max(now, due[guest]) + costs[guest]
        used[guest[0]] += costs[guest]
        due[guest] = now + shares.charge(*guest, costs[guest])
    assert sum(used.values()) == pytest.approx(60 * CPU_BUDGET, rel=0.1)
    assert used["Ann"] == pytest.approx(used["crowd"], rel=0.25)
    now += 10
    assert shares.charge("Ann", 0, 0.002) == pytest.approx(0.002 / CPU_BUDGET)
