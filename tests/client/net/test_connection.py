"""The public library: refusals, coming back, and noticing a hall that has gone silent."""

import asyncio
from contextlib import closing, suppress

import msgpack
import pytest

from cardhall.client import HallError, connect
from cardhall.client.app.session import Session
from cardhall.client.net.address import Address, parse_address
from cardhall.client.net.endpoint import Endpoint
from cardhall.client.net.stream import dial_address
from cardhall.protocol import limits
from support.clients import frame
from support.doors import next_push
from support.programs import PATIENCE


async def test_a_refusal_carries_its_code_and_reason_and_the_connection_goes_on(address):
    async with connect(address, " Ann ") as ann:
        assert ann.name == "Ann"
        await ann.create("24")
        await ann.start()
        await ann.act((await next_push(ann, "state"))["prompt"], {"type": "draw"})
        prompt = (await next_push(ann, "state"))["prompt"]
        with pytest.raises(HallError) as refusal:
            await ann.act(prompt, {"type": "answer", "text": "2**3"})
        assert (refusal.value.code, refusal.value.reason) == ("wrong_answer", "not_allowed")
        with pytest.raises(HallError, match="may hold 65,536 bytes"):
            await ann.chat("x" * limits.MAX_REQUEST_BYTES)
        for unsendable in ("\udc80", {1: 2}, object(), 2**70):
            with pytest.raises(HallError, match="cannot be sent"):
                await ann.chat(unsendable)
        await ann.leave()
        assert ann.room is None
        assert await ann.rooms() == []


async def test_one_that_is_replaced_stays_away(address):
    async with connect(address, "Ann") as old, connect(address, "Ann", token=old.token) as new:
        with pytest.raises(HallError) as end:
            await next_push(old, "never")
        assert end.value.code == "replaced"
        assert new.player == old.player
        await new.rooms()


async def test_it_comes_back_to_its_seat_and_still_checks_the_deal(programs, commands):
    hall = programs.serve()  # a real process, so that it can be killed
    async with connect(hall.address, "Ann") as ann:
        await ann.create("24", {"rounds": 1})
        await ann.start()
        before = await next_push(ann, "state")
        hall.close()
        assert not (await next_push(ann, "link"))["up"]
        with pytest.raises(HallError) as lost:
            await ann.act(before["prompt"], {"type": "draw"})
        assert lost.value.code == "disconnected"
        commands.serve(port=hall.port)
        assert await next_push(ann, "state") == before
        await ann.act(before["prompt"], {"type": "draw"})
        await ann.act((await next_push(ann, "state"))["prompt"], {"type": "pass"})
        assert (await next_push(ann, "deal_check"))["verdict"] == "checked"


async def test_it_says_when_its_place_was_lost_while_it_was_away(commands):
    hall = commands.serve()
    async with connect(hall.address, "Ann") as ann:
        await ann.create("24")
        hall.close()
        commands.serve(port=hall.port)
        assert (await next_push(ann, "left"))["code"] == "away"
        assert ann.room is None


async def test_a_game_whose_end_was_lost_on_the_way_is_over_and_nobody_is_accused(address):
    """The network swallows the end of a game, and Ann is back before the hall has missed her."""
    lines, changed = [], asyncio.Event()

    async def dial():
        lines.append(await dial_address(parse_address(address)))
        return lines[-1]

    async with Session(Endpoint(dial, address, encrypt=False), True, changed.set) as ann:
        await ann.enter("Ann")
        await ann.connection.create("24", {"rounds": 1})
        await ann.start()
        await ann.act(ann.model, ann.model.prompt, {"type": "draw"})
        reader, writer = lines[0]
        swallowed = asyncio.Queue()
        reader.feed_data = swallowed.put_nowait
        writer.write(frame({"type": "act", "prompt": ann.model.prompt, "action": {"type": "pass"}}))
        await swallowed.get()
        with writer.get_extra_info("socket").dup():
            reader.feed_eof()
            while ann.model.playing:
                changed.clear()
                await asyncio.wait_for(changed.wait(), PATIENCE)
        assert ann.model.state["result"]["reason"] == "house"
        assert ann.deal["verdict"] == "not_checked"
        await ann.start()
        for move in ("draw", "pass"):
            await ann.act(ann.model, ann.model.prompt, {"type": move})
        assert ann.deal["verdict"] == "checked"


async def test_it_pings_and_gives_up_on_a_silent_hall_but_keeps_its_token_from_another(monkeypatch):
    monkeypatch.setattr(limits, "PING_INTERVAL_SECONDS", 0.01)
    monkeypatch.setattr(limits, "HEARTBEAT_TIMEOUT_SECONDS", 0.5)
    heard, halls = [], iter(["first", "second"])

    async def deaf_to_pings(reader, writer):
        hall = {"id": next(halls, "later"), "title": ""}
        with suppress(asyncio.IncompleteReadError, ConnectionError), closing(writer):
            while True:
                length = int.from_bytes(await reader.readexactly(4))
                if length > limits.MAX_REQUEST_BYTES:
                    return
                heard.append(request := msgpack.unpackb(await reader.readexactly(length)))
                welcome = {"hall": hall, "player": "p", "name": "Ann", "token": "secret"}
                if request["type"] != "ping":
                    writer.write(frame({"type": "news"}))
                    writer.write(frame({"type": "ok", "id": request["id"], **welcome}))

    async with await asyncio.start_server(deaf_to_pings, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        async with connect(f"127.0.0.1:{port}", "Ann") as ann:
            assert [(await next_push(ann, "link"))["up"] for _ in range(2)] == [False, True]
    hellos = [request for request in heard if request["type"] == "hello"]
    assert [(hello["heartbeat"], hello["token"]) for hello in hellos] == [(True, None)] * 2
    assert any(request["type"] == "ping" for request in heard)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("kitchen.local", ("kitchen.local", 2424)),
        (" 10.0.0.2 : 99 ", ("10.0.0.2", 99)),
        ("10.0.0.2 99", ("10.0.0.2", 99)),
        ("１０。０。０。２：９９", ("10.0.0.2", 99)),
        ("cardhall join 10.0.0.2:99", ("10.0.0.2", 99)),
        ("tcp://10.0.0.2:99/", ("10.0.0.2", 99)),
        ("[::1]:99", ("::1", 99)),
        ("::1", ("::1", 2424)),
        ("192.168.001.020", ("192.168.1.20", 2424)),
        ("192.168.1.20.", ("192.168.1.20", 2424)),
        ("\u200e192.168.1.20:99\u200b", ("192.168.1.20", 99)),
        ("192,168,1,20", ("192.168.1.20", 2424)),
        ("192. 168. 1. 20 99", ("192.168.1.20", 99)),
        ("١٩٢.١٦٨.١.٢٠:٩٩", ("192.168.1.20", 99)),
        ("“10.0.0.2:99”.", ("10.0.0.2", 99)),
        ("Guests type:  cardhall join 10.0.0.2\n", ("10.0.0.2", 2424)),
        ("http://10.0.0.2:99/KQZT", ("10.0.0.2", 99)),
        ("http://[fd00::2]:99/", ("fd00::2", 99)),
        ("kitchen.local.", ("kitchen.local", 2424)),
        ("[::1] 2500", ("::1", 2500)),
        ("fd00::2 2500", ("fd00::2", 2500)),
        ("[fe80::1%br-lan]:2500", ("fe80::1%br-lan", 2500)),
        ("fe80::1%eth0.2", ("fe80::1%eth0.2", 2424)),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, meant):
    assert parse_address(typed) == meant
    assert parse_address(str(Address(*meant))) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "host:",
        "host:0",
        "host:70000",
        "a b c",
        "host:port",
        "192.168.1",
        "192.168.1.256",
        "10.0.0.2.2424",
        "2424",
        "9" * 5000,
        "[::1",
    ],
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(HallError, match="is no address"):
        parse_address(typed)
