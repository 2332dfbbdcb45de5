"""Full screens in the test's own process, at a real hall.

A `Person` has no terminal: keys go in, and each frame is kept as text. An `EmulatedTerminal` reads
the screen's real output with pyte, and is used like the `Terminal` of a real process.
"""

import asyncio
from contextlib import AsyncExitStack

import pyte

from cardhall.client import connect
from cardhall.client.app.flows import entering, lobby
from cardhall.client.app.session import Session
from cardhall.client.frontends.terminal.canvas import Canvas
from cardhall.client.frontends.terminal.frontend import FullScreen
from cardhall.client.frontends.terminal.tty.frames import Frame
from cardhall.client.frontends.terminal.tty.keyboard import Clicked, Paste
from cardhall.client.frontends.terminal.tty.terminal import RemoteTerminal
from cardhall.client.net.address import parse_address
from cardhall.client.net.endpoint import Endpoint
from cardhall.engine.cards import card_values
from cardhall.engine.twenty_four.solver import solve
from cardhall.server.serve import open_hall
from cardhall.server.settings import Settings
from support.sessions import seat
from support.terminal import TerminalUser
from support.wifi import Wifi


class Person:
    def __init__(self, address, language, size, frames, clock):
        self.size, self.frames, self.language, self.clock = size, frames, language, clock
        self.frontend = FullScreen(ascii_only=False, colour=True)
        self.session = Session(Endpoint.to(parse_address(address)), True, self.frontend.changed)
        self.wifi = Wifi(self.session.endpoint)
        self.task = self._drawn = None

    async def run(self, flow):
        async def in_language():
            self.frontend.set_language(self.language)
            return await flow(self.frontend, self.session)

        self.task = asyncio.create_task(in_language())
        await self.settle()
        return self

    @property
    def screen(self):
        return self.frontend._screen

    @property
    def model(self):
        return self.session.model

    @property
    def text(self):
        display = self.frontend.display
        self._drawn = Frame(*self.size, self._drawn)  # it reuses the last one's measurements
        canvas = Canvas(self._drawn, 0, 0, *self.size)
        display._context.copy().run(display._render, canvas)
        text = "\n".join("".join([cell for cell, _ in row]) for row in self._drawn.rows)
        return text.replace("\N{NO-BREAK SPACE}", " ")

    async def until(self, happened):
        """Wait for a text on the screen, or until a function returns true."""
        seen = happened if callable(happened) else lambda: self.screen and happened in self.text
        await self.clock.wait_for(lambda: seen() or self.task.done())
        assert seen(), self.task.result() if self.task.done() else self.text
        await self.settle()

    async def settle(self):
        """Wait until the hall has answered and the same screen has stayed up, then record it."""
        while True:
            await asyncio.sleep(0)
            assert await self.clock.wait_for(lambda: self.screen or self.task.done()), self.text
            screen = self.screen
            if self.session.players and not (self.task.done() or self.model.offline_message):
                await self.session.connection.request("ping")
            await asyncio.sleep(0)
            if self.screen is screen:
                break
        if self.task.done():
            self.task.result()
        else:
            self.frames.append(self.text)

    async def press(self, *keys):
        for key in keys:
            # A click on nothing comes first, or the same key again would be taken for a double.
            self.frontend.display._handle_events([Clicked(0, 0), key])
            await self.settle()

    async def press_twice(self, key):
        """Press a key, and again as soon as the hall has answered."""
        await self.press(key)
        self.frontend.display._handle_events([key])
        await self.settle()

    async def drop(self):
        await self.wifi.cut()
        await self.until(lambda: self.model.offline_message)

    async def come_back(self):
        self.wifi.restore()
        await self.until(lambda: not self.model.offline_message)

    async def type(self, text):
        await self.press(Paste(text), "enter")

    async def choose(self, *words):
        """Choose in menus by plain mode's words. Each choice is selected once on the way."""
        for word in words:
            await self.until(lambda word=word: word in self._words)
            for key in ["home", *["down"] * self._words.index(word)]:
                self.frontend.display._handle_events([key])
                self.frames.append(self.text)
            await self.press("enter")

    async def solve(self):
        await self.until(lambda: self.model.legal)
        if not self.model.state["view"]["cards"]:
            await self.press("enter")
        await self.until(lambda: self.model.legal and self.model.state["view"]["cards"])
        await self.type(solve(card_values(self.model.state["view"]["cards"])))

    @property
    def _words(self):
        return [choice.word for choice in getattr(self.screen, "choices", [])]


class People:
    def __init__(self, address, host_key, clock, language="en", size=(80, 24)):
        self.clock = clock
        self.address, self.host_key, self.language, self.size = address, host_key, language, size
        self.frames = []
        # The server's `Hall`, if the test needs to reach into it.
        self.hall = None
        self.stack = AsyncExitStack()

    async def run(self, flow, host=False):
        person = Person(self.address, self.language, self.size, self.frames, self.clock)
        person.session.endpoint.host_key = self.host_key if host else None
        await self.stack.enter_async_context(person.session)
        self.stack.push_async_callback(_stop, person)
        return await person.run(flow)

    async def come(self, name, host=False):
        """Enter the lobby."""

        async def visit(frontend, session):
            await entering.enter_hall(frontend, session, name)
            await lobby.run_lobby(frontend, session)

        return await self.run(visit, host)


class EmulatedTerminal(TerminalUser):
    """A full screen on pyte. The event loop only runs while a test waits for something."""

    def __init__(self, run, clock, size):
        self.screen = pyte.Screen(*size)
        # The text of the last frame, and of every frame.
        self.text, self.frames = "", []
        self.task = None
        self._run, self._clock = run, clock
        self._stream = pyte.Stream(self.screen)
        self._frontend = FullScreen(ascii_only=False, colour=True)
        self._terminal = RemoteTerminal(self._show, self._size)

    async def start(self, flow):
        async def show():
            async with self._frontend.display.running(self._terminal):
                await flow(self._frontend)

        self.task = asyncio.create_task(show())

    @property
    def cells(self):
        rows, columns = self.screen.buffer, range(self.screen.columns)
        return [[rows[y][x] for x in columns] for y in range(self.screen.lines)]

    def until(self, happened):
        """Wait until `happened(text)` is true of the screen, and return its value."""
        self._run(self._clock.wait_for(lambda: happened(self.text) or self.task.done()))
        if self.task.done():
            self.task.result()
        found = happened(self.text)
        assert found, f"it never came; the screen is:\n{self.text}"
        return found

    def send(self, keys):
        self._call(self._terminal.feed, keys)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.screen.erase_in_display(2)
        self.text = ""
        self._call(self._frontend.changed)
        self.until(bool)

    def _call(self, function, *arguments):
        async def on_the_loop():
            function(*arguments)

        self._run(on_the_loop())

    def _size(self):
        return self.screen.columns, self.screen.lines

    def _show(self, output):
        self._stream.feed(output)
        self.text = "\n".join("".join([cell.data for cell in row]) for row in self.cells)
        self.frames.append(self.text)


class Screens:
    """One hall and its emulated terminals, on an event loop of their own."""

    def __init__(self, folder, clock):
        self.address = None
        self._folder, self._clock = folder, clock
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._stack = AsyncExitStack()

    def open_hall(self, **settings):
        opening = open_hall(Settings(**settings), self._folder, "127.0.0.1", 0)
        hall = self._runner.run(self._stack.enter_async_context(opening))
        self.address = f"127.0.0.1:{hall.port}"

    def show(self, flow, size=(80, 24)):
        """Return a terminal on which `flow(frontend)` runs."""
        terminal = EmulatedTerminal(self._runner.run, self._clock, size)
        self._runner.run(terminal.start(flow))
        self._stack.push_async_callback(_stop, terminal)
        return terminal

    def join(self, name, size=(80, 24)):
        """Enter the hall's lobby, as `cardhall join` does."""

        async def visit(frontend):
            async with self._session(frontend) as session:
                await entering.enter_hall(frontend, session, name)
                await lobby.run_lobby(frontend, session)

        return self.show(visit, size)

    def play(self, game, names, seed, bots=0, **options):
        """Start a game at one keyboard in a hall of its own, as `cardhall play` does."""

        async def play(frontend):
            async with self._session(frontend) as session:
                session.private = True
                for name in names:
                    await session.enter(name, shared=len(names) > 1)
                await seat([session], game, start=False, **options)
                for _ in range(bots):
                    await session.connection.add_bot("normal")
                await session.start()
                await frontend.show_room(session)

        self.open_hall(seed=str(seed))
        return self.show(play)

    def only_record(self):
        """Return the record of the one game that has been played in the hall."""

        async def fetch():
            async with connect(self.address, "Historian") as hall:
                (game,) = await hall.history()
                return await hall.replay(game["id"])

        return self._runner.run(fetch())

    def close(self):
        with self._runner:
            self._runner.run(self._stack.aclose())

    def _session(self, frontend):
        return Session(Endpoint.to(parse_address(self.address)), True, frontend.changed)


async def _stop(person):
    person.task.cancel()
    await asyncio.gather(person.task, return_exceptions=True)
