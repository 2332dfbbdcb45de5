"""A headless bot's patience: with people, and with a connection that keeps failing."""

import asyncio

import pytest

from cardhall.client import HallError
from cardhall.client.bots import headless
from cardhall.client.bots.headless import HeadlessBot, Orders
from cardhall.client.net.endpoint import Endpoint
from cardhall.launch.bots import send_bots

RETRIES = [1, 2, 4, 8, 8, 8]


class Enough(Exception):
    pass


class ScriptedHall:
    """Gives the bot its pushes, refuses what is in `refusing`, and notes all that happens."""

    def __init__(self, monkeypatch, pushes, refusing=None):
        self.room, self.happened = "ROOM", []
        self._pushes, self._refusing = pushes, refusing or {}
        self._sleep = asyncio.sleep
        monkeypatch.setattr(headless.asyncio, "sleep", self._pause)

    async def _pause(self, seconds):
        if seconds:
            self.happened.append(seconds)
        await self._sleep(0)

    async def __aiter__(self):
        for push in self._pushes:
            self.room = None if push["type"] == "left" else self.room
            yield push
            for _ in range(10):
                await self._sleep(0)

    def __getattr__(self, request):
        async def ask(*_, **__):
            self.happened.append(request)
            if len(self.happened) > 30:
                raise Enough
            if code := self._refusing.get(request):
                raise HallError(code, "No.")
            return []

        return ask

    async def played(self):
        await HeadlessBot(self, "easy", Orders(game="quick-match"), print, print).play()


def room(status, other, bot=False):
    seats = [{"name": "Bot", "bot": True}, {"name": other, "bot": bot}]
    return {
        "type": "room",
        "room": "ROOM",
        "game": "quick-match",
        "status": status,
        "seats": seats,
        "owner": 0,
        "you": 0,
    }


@pytest.mark.parametrize(
    ("after", "then"),
    [
        (room("over", "Ann"), ["chat", headless.PAUSE_FOR_THE_RESULT, "start"]),
        (room("over", "Bob"), [headless.PAUSE_AMONG_PEOPLE, "start"]),
        (room("over", "Ann", bot=True), [headless.PAUSE_AMONG_BOTS, "start"]),
    ],
)
async def test_a_rematch_waits_until_people_have_read_their_result(monkeypatch, after, then):
    end = {"type": "state", "view": {}, "names": ["Bot", "Ann"], "result": {"winners": [1]}}
    hall = ScriptedHall(monkeypatch, [room("playing", "Ann"), end, after], {"chat": "chat_off"})
    await hall.played()
    assert hall.happened == then


@pytest.mark.parametrize("code", ["disconnected", "shutdown", "rate_limited"])
@pytest.mark.parametrize("request_", ["rooms", "sit"])
async def test_sitting_down_again_backs_off(monkeypatch, request_, code):
    hall = ScriptedHall(monkeypatch, [{"type": "left", "code": "away"}], {request_: code})
    with pytest.raises(Enough):
        await hall.played()
    assert [each for each in hall.happened if each not in ("rooms", "sit")][:6] == RETRIES


async def test_starting_backs_off(monkeypatch):
    hall = ScriptedHall(monkeypatch, [room("waiting", "Ann")], {"start": "disconnected"})
    await hall.played()
    assert hall.happened[2::2][:6] == RETRIES


async def test_many_bots_try_each_name_once(programs, monkeypatch):
    hall, tried, enter = programs.serve(), [], Endpoint.enter
    programs.client(hall, "Easy 2")

    def noted(self, name, **how):
        tried.append(name)
        return enter(self, name, **how)

    async def no_play(bots):
        assert len(bots) == 12

    monkeypatch.setattr(Endpoint, "enter", noted)
    monkeypatch.setattr("cardhall.launch.bots.play_all", no_play)
    flags = {"password": None, "name": None, "strategy": None, "accept_key": None}
    await send_bots(
        hall.address, level="easy", count=12, game="twenty-four", room_password=None, **flags
    )
    assert tried == ["Easy", *(f"Easy {number}" for number in range(2, 14))]
