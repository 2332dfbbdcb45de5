"""How long a headless bot waits for people, how it retries, and how it finds a name."""

import asyncio

import pytest

from cardhall.client import HallError, connect
from cardhall.client.bots import headless
from cardhall.client.bots.headless import BotSettings, HeadlessBot
from cardhall.client.net.address import parse_address
from cardhall.client.net.endpoint import Endpoint
from cardhall.launch.bots import BotGroup, seat_bots

RETRIES = [1, 2, 4, 8, 8, 8]


class TooManyRequests(Exception):
    pass


class ScriptedHall:
    """Gives the bot its pushes, refuses what is in `refusing`, and notes all that happens."""

    def __init__(self, pushes, refusing=None):
        self.room, self.happened = "ROOM", []
        self._pushes, self._refusing = pushes, refusing or {}

    async def _record_sleep(self, seconds):
        if seconds:
            self.happened.append(seconds)
        await asyncio.sleep(0)

    async def __aiter__(self):
        for push in self._pushes:
            self.room = None if push["type"] == "left" else self.room
            yield push
            for _ in range(10):
                await asyncio.sleep(0)

    def request(self, type, **fields):
        return getattr(self, type)(**fields)

    def __getattr__(self, request):
        async def ask(*_, **__):
            self.happened.append(request)
            if len(self.happened) > 30:
                raise TooManyRequests
            if code := self._refusing.get(request):
                raise HallError(code, "No.")
            return []

        return ask

    async def play(self):
        settings = BotSettings(game="quick-match")
        await HeadlessBot(self, "easy", settings, print, print, sleep=self._record_sleep).play()


def room(status, other, bot=False, connected=True):
    seats = [
        {"name": "Bot", "bot": True, "connected": True},
        {"name": other, "bot": bot, "connected": connected},
    ]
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
        (room("over", "Ann"), ["chat", headless.REMATCH_DELAY_SECONDS, "start"]),
        (room("over", "Bob"), [headless.START_DELAY_WITH_PEOPLE_SECONDS, "start"]),
        (room("over", "Ann", bot=True), [headless.START_DELAY_WITH_BOTS_SECONDS, "start"]),
        (room("over", "Cy", True, False), [headless.START_DELAY_WITH_ABSENT_SECONDS, "start"]),
    ],
)
async def test_a_rematch_waits_until_people_have_read_their_result(after, then):
    end = {"type": "state", "view": {}, "names": ["Bot", "Ann"], "result": {"winners": [1]}}
    hall = ScriptedHall([room("playing", "Ann"), end, after], {"chat": "chat_off"})
    await hall.play()
    assert hall.happened == then


@pytest.mark.parametrize("code", ["disconnected", "shutdown", "rate_limited"])
@pytest.mark.parametrize("request_", ["rooms", "sit"])
async def test_sitting_down_again_backs_off(request_, code):
    hall = ScriptedHall([{"type": "left", "code": "away"}], {request_: code})
    with pytest.raises(TooManyRequests):
        await hall.play()
    assert [each for each in hall.happened if each not in ("rooms", "sit")][:6] == RETRIES


async def test_it_announces_no_winner_if_all_have_passed_every_hand(capsys):
    end = {"type": "state", "view": {}, "names": ["Bot", "Ann"]}
    end["result"] = {"winners": [0, 1], "scores": [0, 0]}
    verdict = {"type": "deal_check", "verdict": "checked", "message": "Deal checked."}
    await ScriptedHall([{**room("playing", "Ann"), "game": "twenty-four"}, end, verdict]).play()
    assert capsys.readouterr().out == "game over, won by nobody. Deal checked.\n"


async def test_starting_backs_off():
    hall = ScriptedHall([room("waiting", "Ann")], {"start": "disconnected"})
    await hall.play()
    assert hall.happened[2::2][:6] == RETRIES


async def test_many_bots_try_each_name_once(address):
    tried = []

    class RecordingEndpoint(Endpoint):
        def enter(self, name, **how):
            tried.append(name)
            return super().enter(name, **how)

    endpoint, group = RecordingEndpoint.to(parse_address(address)), BotGroup(level="easy", count=12)
    async with (
        connect(address, "Easy 2"),
        seat_bots(endpoint, group, BotSettings(game="twenty-four")) as bots,
    ):
        assert len(bots) == 12
    assert tried == ["Easy", *(f"Easy {number}" for number in range(2, 14))]
