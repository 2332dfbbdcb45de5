"""Wherever the connection is cut, no flow spins, and Ctrl-C ends it."""

import asyncio
from contextlib import suppress

import pytest

from cardhall.client import HallError, connect
from cardhall.client.app.flows import entering, lobby
from cardhall.client.app.session import Session
from cardhall.client.errors import Quit
from cardhall.client.frontends.plain.frontend import PlainFrontend
from cardhall.client.net.address import parse_address
from cardhall.client.net.endpoint import Endpoint
from cardhall.client.net.stream import dial_address
from cardhall.protocol import limits

FLOWS = {
    "records": ["history", "1", "done", "back", "leaderboard", "fingerprint"],
    "play now": ["play 1", "say hi", "leave"],
    "guest": ["join {code}", "leave", "watch {code}", "leave"],
    "owner": ["create 1 done", "bot easy", "options seconds 0 done", "remove robo", "leave"],
    "game": ["create 24 rounds 1 done", "start", "draw", "hint", "pass", "review", "leave"],
}
# Far more than any of these needs. A loop that never yields would get past any time limit.
MAX_CHECKS = 500


class CutLine:
    """A connection that breaks at one request: before it is sent, or before its answer."""

    def __init__(self, address, at=None, delivered=False, for_good=False):
        self.address, self.at, self.delivered, self.for_good = address, at, delivered, for_good
        self.requests = 0
        self.cut = asyncio.Event()

    async def dial(self):
        if self.cut.is_set() and self.for_good:
            raise HallError("no_hall", "There is no hall.")
        reader, writer = await dial_address(parse_address(self.address))
        send = writer.write

        def write(frame):
            self.requests += 1
            if self.requests != self.at or self.delivered:
                send(frame)
            if self.requests == self.at:
                writer.transport.abort()
                self.cut.set()

        writer.write = write
        return reader, writer


class CountingSession(Session):
    checks = 0

    def raise_if_ended(self):
        self.checks += 1
        assert self.checks < MAX_CHECKS, "it spins"
        super().raise_if_ended()


async def visit(line, name, script, frontends):
    async def read(secret):
        return f"{script.pop(0)}\n" if script else ""

    frontends.append(frontend := PlainFrontend(ascii_only=False))
    frontend.lines.read, frontend.piped = read, False
    endpoint = Endpoint(line.dial, "the hall", encrypt=False)
    with suppress(Quit):
        async with CountingSession(endpoint, False, frontend.changed) as session:
            try:
                await entering.enter_hall(frontend, session, name)
            except HallError:
                assert line.cut.is_set()
                return
            await lobby.run_lobby(frontend, session)


async def visit_until_ctrl_c(clock, line, name, flow):
    """Run a flow beside another player's room. Press Ctrl-C a while after the cut."""
    frontends = []
    neighbour = Endpoint(CutLine(line.address).dial, "the hall", encrypt=False)
    async with neighbour.enter(f"Neighbour of {name}") as owner:
        code = await owner.create("24")
        script = [typed.format(code=code) for typed in FLOWS[flow]]
        task = asyncio.create_task(visit(line, name, script, frontends))
        assert await clock.wait_for(lambda: task.done() or line.cut.is_set())
        await clock.wait_for(task.done, seconds=0.7)
        frontends[0].interrupt()
        ended = await clock.wait_for(task.done)
    assert ended, f"Ctrl-C was ignored after a cut at request {line.at}"
    if not task.cancelled():
        task.result()


@pytest.mark.parametrize("flow", FLOWS)
async def test_after_a_cut_at_any_request_nothing_spins_and_ctrl_c_works(
    skipping_clock, address, flow, capsys
):
    async with connect(address, "Ann") as ann:
        await ann.create("24")
        await ann.start()
        await ann.leave()
    await visit_until_ctrl_c(skipping_clock, whole := CutLine(address), "Whole", flow)
    assert "is not on the list" not in capsys.readouterr().out
    lines = [
        CutLine(address, at, delivered, for_good)
        for at in range(1, whole.requests + 1)
        for delivered, for_good in [(False, True), (False, False), (True, False)]
    ]
    for number, line in enumerate(lines):
        await visit_until_ctrl_c(skipping_clock, line, f"Guest {number}", flow)
        assert line.cut.is_set()
        skipping_clock.skip(
            limits.SEAT_HOLD_SECONDS
        )  # or held seats would fill the lobby with rooms


async def test_ctrl_c_ends_a_request_that_the_hall_never_answers(skipping_clock, address):
    class SwallowingLine(CutLine):
        async def dial(self):
            reader, writer = await super().dial()
            send = writer.write
            writer.write = lambda frame: self.cut.set() if b"history" in frame else send(frame)
            return reader, writer

    line, frontends = SwallowingLine(address), []
    task = asyncio.create_task(visit(line, "Ann", ["history"], frontends))
    await line.cut.wait()
    frontends[0].interrupt()
    await skipping_clock.wait_for(task.done)
    assert task.cancelled()


async def test_pauses_grow_to_a_limit_until_the_player_has_answered(monkeypatch):
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    backoff = lobby.Backoff()
    for _ in range(9):
        await backoff.pause()
    backoff.reset()
    await backoff.pause()
    assert pauses == [0, 0.05, 0.1, 0.2, 0.4, 0.8, 1.6, 2, 2, 0]
