"""A full screen without a terminal, at a real hall: keys go in, and each frame is kept as text."""

import asyncio
from contextlib import AsyncExitStack, suppress

from cardhall.client.app.flows import entering, lobby
from cardhall.client.app.session import Session
from cardhall.client.frontends.terminal.canvas import Canvas
from cardhall.client.frontends.terminal.frontend import FullScreen
from cardhall.client.frontends.terminal.tty.keyboard import Paste
from cardhall.client.net.address import read_address
from cardhall.client.net.endpoint import Endpoint
from cardhall.engine.cards import card_values
from cardhall.engine.twenty_four.solver import solve


class Person:
    def __init__(self, address, language, size, frames):
        self.size, self.frames, self.language = size, frames, language
        self.frontend = FullScreen(ascii_only=False, colour=True)
        self.session = Session(Endpoint.to(read_address(address)), True, self.frontend.changed)
        self.task = None

    async def run(self, flow):
        async def speaking():
            self.frontend.speak(self.language)
            return await flow(self.frontend, self.session)

        self.task = asyncio.create_task(speaking())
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
        display, canvas = self.frontend.display, Canvas.blank(*self.size)
        display._context.copy().run(display._screen.render, canvas, "")
        text = "\n".join("".join(cell for cell, _ in row) for row in canvas.sheet.rows)
        return text.replace("\N{NO-BREAK SPACE}", " ")

    async def until(self, happened):
        """Of a text on the screen, or of anything else."""
        seen = happened if callable(happened) else lambda: self.screen and happened in self.text
        with suppress(TimeoutError):
            async with asyncio.timeout(10):
                while not (seen() or self.task.done()):
                    await asyncio.sleep(0.005)
        assert seen(), self.task.result() if self.task.done() else self.text
        await self.settle()

    async def settle(self):
        """Until the hall has answered, and the next screen is up."""
        for _ in range(3):
            await asyncio.sleep(0)
            while not (self.screen or self.task.done()):
                await asyncio.sleep(0.001)
            if self.session.players and not self.task.done():
                await self.session.hall.request("ping")
        if self.task.done():
            self.task.result()
        else:
            self.frames.append(self.text)

    async def press(self, *keys):
        for key in keys:
            self.frontend.display._handle_events([key])
            await self.settle()

    async def type(self, text):
        await self.press(Paste(text), "enter")

    async def choose(self, *words):
        """In a menu, by the words of plain mode. Each choice is marked once on the way."""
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
    def __init__(self, address, host_key, language="en", size=(80, 24)):
        self.address, self.host_key, self.language, self.size = address, host_key, language, size
        self.frames = []
        self.stack = AsyncExitStack()

    async def run(self, flow, host=False):
        person = Person(self.address, self.language, self.size, self.frames)
        person.session.endpoint.host_key = self.host_key if host else None
        await self.stack.enter_async_context(person.session)
        self.stack.push_async_callback(_stop, person)
        return await person.run(flow)

    async def come(self, name, host=False):
        """Into the lobby."""

        async def visit(frontend, session):
            await entering.come_in(frontend, session, name)
            await lobby.stay(frontend, session)

        return await self.run(visit, host)


async def _stop(person):
    person.task.cancel()
    await asyncio.gather(person.task, return_exceptions=True)
