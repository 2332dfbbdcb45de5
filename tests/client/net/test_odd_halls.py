"""The library at halls that are newer, broken or gone."""

import asyncio

import pytest

from cardhall.client import HallError, connect
from cardhall.client.net import reconnect
from cardhall.client.net.address import parse_address
from cardhall.client.net.endpoint import Endpoint
from cardhall.client.net.handshake import Login
from cardhall.client.net.stream import Stream
from cardhall.engine.registry import GAMES
from cardhall.server.serve import open_hall
from cardhall.server.settings import Settings
from support.programs import PATIENCE


@pytest.fixture
def changing(monkeypatch):
    """Lets a function change each message on its way from the hall."""
    handle = Stream._handle_message

    def install(change):
        def changed(stream, message):
            change(message)
            handle(stream, message)

        monkeypatch.setattr(Stream, "_handle_message", changed)

    return install


async def verdict_at(address):
    async with asyncio.timeout(PATIENCE), connect(address, "Ann") as ann:
        await ann.create("24", {"rounds": 1})
        await ann.request("ping")
        await ann.start()
        async for push in ann:
            if push["type"] == "state" and push["prompt"]:
                await ann.act(push["prompt"], {"type": "pass" if push["view"]["cards"] else "draw"})
            elif push["type"] == "deal_check":
                return push["verdict"]
    return None


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        (lambda message: message.get("options", {}).update(jokers=2), "not_checked"),
        (lambda message: message.get("options", {}).update(mode="teams"), "not_checked"),
        (lambda message: (message.get("result") or {}).update(reason="resigned"), "not_checked"),
        (lambda message: message.update(rules=99), "not_checked"),
        (lambda message: (message.get("result") or {}).update(reason="tie"), "failed"),
        (lambda message: message.update(colour="green"), "checked"),
        (lambda message: message.get("events", []).append({"type": "cheered"}), "checked"),
        (lambda message: [message.pop(key, None) for key in ("clock", "paused")], "checked"),
    ],
)
async def test_a_newer_hall_is_not_accused(address, changing, change, verdict):
    changing(change)
    assert await verdict_at(address) == verdict


def drop(value, field):
    if isinstance(value, dict):
        value.pop(field, None)
        value = [*value.values()]
    for inner in value if isinstance(value, list) else []:
        drop(inner, field)


@pytest.mark.parametrize(
    "field",
    [
        *("token", "title", "room", "status", "seats", "connected", "mode", "view", "names"),
        *("legal", "scores", "cards", "winners", "secret", "salts", "action"),
    ],
)
async def test_a_field_that_is_left_out_is_named_as_the_halls_fault(address, changing, field):
    changing(lambda message: drop(message, field))
    with pytest.raises(HallError, match=f"The hall is not working properly.*'{field}'"):
        await verdict_at(address)


@pytest.mark.parametrize("game", GAMES)
async def test_no_choice_of_any_option_is_taken_for_a_fault(address, game):
    async with connect(address, "Ann") as ann:
        await ann.create(game)
        for name, declared in GAMES[game].declared_options().items():
            for value in declared.option.choices:
                await ann.set_options({name: value})
                assert (await ann.rooms())[0]["options"].get(name, value) == value


async def test_a_field_of_the_wrong_kind_fails_only_its_request(address, changing):
    changing(lambda message: message.update(rooms=[None]))
    async with connect(address, "Ann") as ann:
        with pytest.raises(HallError, match="no usable 'rooms'"):
            await ann.rooms()
        await ann.create("24")


@pytest.mark.parametrize("text", ["Anyone there?", object()])
async def test_a_request_that_cannot_be_sent_lets_other_tasks_run(tmp_path, text):
    async with open_hall(Settings(), tmp_path, "127.0.0.1", 0) as hall:
        visiting = connect(f"127.0.0.1:{hall.port}", "Ann")
        ann = await visiting.__aenter__()
    failures = set()
    for _ in range(3):
        others = asyncio.create_task(asyncio.sleep(0.001))
        with pytest.raises(HallError) as failure:
            await ann.chat(text)
        failures.add(failure.value)
        assert others.done()
    assert len(failures) == 3
    await visiting.__aexit__(None, None, None)


async def test_the_backoff_grows_at_a_hall_that_hangs_up_after_each_hello(address):
    backoffs, pushes = [], asyncio.Queue()

    async def sleep(seconds):
        backoffs.append(seconds / reconnect.MIN_BACKOFF_SECONDS)

    login = Login(Endpoint.to(parse_address(address)), "Ann", None, bot=True, hold=False)
    reconnector = reconnect.Reconnector(login, pushes.put_nowait, clock=lambda: 0, sleep=sleep)
    task = await reconnector.open()
    for _ in range(4):
        await login.stream.close()
        assert [(await pushes.get())["up"] for _ in range(2)] == [False, True]
    task.cancel()
    await login.close()
    # Jitter takes up to half off each.
    assert all(full / 2 <= got <= full for got, full in zip(backoffs, [1, 2, 4, 8], strict=True))
