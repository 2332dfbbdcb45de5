"""An evening in plain mode, for a person and for a script."""

import asyncio

import pytest

from cardhall.client.app.flows import entering, lobby
from cardhall.client.app.session import Session
from cardhall.client.frontends.plain.frontend import PlainFrontend
from cardhall.client.net.address import parse_address
from cardhall.client.net.endpoint import Endpoint
from cardhall.engine.cards import card_values
from cardhall.engine.twenty_four.solver import solve
from support.wifi import Wifi


class Typist:
    """Someone in a hall's lobby in plain mode."""

    def __init__(self, address, clock, name, piped):
        self.printed, self._typed, self._clock = [], asyncio.Queue(), clock
        frontend = PlainFrontend(ascii_only=False)
        frontend.piped = frontend.lines.piped = piped
        frontend.lines.read = lambda _: self._typed.get()
        frontend.lines.say = lambda *lines: self.printed.extend(lines)
        self.session = Session(Endpoint.to(parse_address(address)), False, frontend.changed)
        self.wifi = Wifi(self.session.endpoint)

        async def visit():
            async with self.session:
                await entering.enter_hall(frontend, self.session, name)
                await lobby.run_lobby(frontend, self.session)

        self.task = asyncio.create_task(visit())

    def type(self, *lines):
        for line in lines:
            self._typed.put_nowait(f"{line}\n")

    def count(self, text):
        return sum(text in line for line in self.printed)

    async def until(self, text, times=1):
        await self._clock.wait_for(lambda: self.count(text) >= times or self.task.done())
        assert self.count(text) >= times, (
            self.task.result() if self.task.done() else "\n".join(self.printed)
        )


@pytest.fixture
async def come(skipping_clock, address):
    typists = []

    async def come(name, piped=False):
        typists.append(typist := Typist(address, skipping_clock, name, piped))
        await typist.until("Lobby")
        return typist

    yield come
    for typist in typists:
        typist.task.cancel()
    await asyncio.gather(*(typist.task for typist in typists), return_exceptions=True)


async def with_a_sleeper(come, piped):
    ann, bob = await come("Ann", piped), await come("Bob")
    ann.type("create 24 rounds 1 done")
    await ann.until("Seats")
    bob.type(f"join {ann.session.connection.room}")
    await bob.until("Seats")
    await bob.wifi.cut()
    await ann.until("Bob is away")
    return ann, bob


async def test_a_person_is_asked_about_a_sleeper_who_is_told_of_the_next_game(come):
    ann, bob = await with_a_sleeper(come, piped=False)
    ann.type("start", "no", "start", "yes")
    await ann.until("type draw")
    assert ann.count("Start without them?") == 2
    bob.wifi.restore()
    await bob.until("You play in the next one")
    ann.type("draw", "pass")
    await bob.until("Seats: Ann (owner), Bob (you).", times=2)


async def test_a_script_is_told_of_a_sleeper_and_not_asked(come):
    ann, _ = await with_a_sleeper(come, piped=True)
    ann.type("start", "draw")
    await ann.until("Make 24")
    assert ann.count("Bob sits this game out") == 1
    assert not ann.count("?")


async def test_lines_typed_offline_are_for_the_hand_that_was_seen(come):
    ann = await come("Ann")
    ann.type("create 24 rounds 2 done", "start", "draw")
    await ann.until("Make 24")
    values = card_values(ann.session.model.state["view"]["cards"])
    await ann.wifi.cut()
    await ann.until("Reconnecting")
    wrong = "+".join(map(str, values)) if sum(values) != 24 else "{}+{}+{}-{}".format(*values)
    ann.type(wrong, solve(values), "pass")
    await ann.until("will be sent", times=3)
    ann.wifi.restore()
    await ann.until("Round 2 of 2 is next")
    ann.type("draw")
    await ann.until("Make 24", times=2)
    assert (ann.count("not 24"), ann.count("You took"), ann.count("You gave up")) == (1, 1, 0)


def test_a_script_does_not_wait_for_players_who_cannot_come(commands):
    script = "draw\npass\ngame quick-match\nstart\nbot easy\nstart\n"
    shown = commands.run("play", "24", "--seed", "1", "--rounds", "1", input=script).stdout
    assert "Your turn: draw" in shown


def test_a_game_that_has_no_presenter_is_refused_in_a_sentence(commands, monkeypatch):
    monkeypatch.setattr("cardhall.launch.play.PRESENTERS", {})
    refused = commands.run("play", "quick-match", "--name", "Ann")
    assert "Quick Match cannot be shown in a terminal." in refused.stderr


def test_help_offers_no_chat_where_it_is_off(commands):
    hall = commands.serve(chat=False)
    shown = commands.run("join", hall.address, "--name", "Ann", input="play 1\nhelp\n").stdout
    assert "Also: hint" in shown
    assert "say" not in shown


@pytest.mark.parametrize("piped", [False, True])
async def test_only_a_persons_room_rotates_and_a_script_keeps_its_numbers(come, piped):
    ann = await come("Ann", piped)
    ann.type("play 2", "game")
    await ann.until("[rotate]")
    assert ann.session.model.room.get("rotate", False) != piped
    (entry,) = (line for line in ann.printed if "[rotate]" in line)
    assert entry.startswith("3." if piped else "7.")


async def test_a_match_a_head_start_and_more_seats_are_typed_in_a_line_each(come):
    mum, kid = await come("Mum"), await come("Kid")
    mum.type("create 24 rounds 1 done", "match 99", "1", "seats 6")
    await mum.until("Seats: 6")
    await mum.until("whole number from 0 to 20")
    kid.type(f"join {mum.session.connection.room}")
    await mum.until("Kid sat down")
    mum.type("headstart kid 45", "start", "draw"), kid.type("draw")
    await mum.until("Head start for Kid")
    await kid.until("Head start! Round 1")
    kid.type(solve(card_values(kid.session.model.state["view"]["cards"])))
    await mum.until("First to 1 win: Kid 1, Mum 0. Kid wins the match!")
    await mum.until("Type start for a new match.")


async def test_start_offers_bots_for_the_missing_seats(come):
    ann = await come("Ann")
    ann.type("play hearts", "start")
    await ann.until("Hearts needs 4 at the table")
    ann.type("easy")
    await ann.until("Your hand")
    assert ann.count("sat down") == 3
