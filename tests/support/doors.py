"""One guest for each door of a hall's port, built on other code than the hall's own."""

import asyncio
import json
import ssl
from contextlib import asynccontextmanager

import msgpack
from websockets.asyncio.client import connect

from cardhall.server.scheduler import Task
from support.clients import frame

DOORS = ("plain", "tls", "web")


def any_certificate():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


class Guest:
    """A subclass has `send(message)` and `receive()`."""

    async def ask(self, type, **fields):
        await self.send({"type": type, "id": 1, **fields})
        return await self.until("ok", "error", "bye")

    async def hello(self, name, **fields):
        return await self.ask("hello", protocol=1, name=name, **fields)

    async def until(self, *types):
        async with asyncio.timeout(30):
            while (message := await self.receive())["type"] not in types:
                pass
        return message


class FrameGuest(Guest):
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    async def send(self, message):
        self.writer.write(frame(message))

    async def receive(self):
        length = int.from_bytes(await self.reader.readexactly(4))
        return msgpack.unpackb(await self.reader.readexactly(length))


class WebGuest(Guest):
    def __init__(self, socket):
        self.socket = socket

    async def send(self, message):
        await self.socket.send(json.dumps(message))

    async def receive(self):
        return json.loads(await self.socket.recv())


@asynccontextmanager
async def guest(door, port, **how):
    if door == "web":
        async with connect(f"ws://127.0.0.1:{port}/ws", proxy=None, **how) as socket:
            yield WebGuest(socket)
        return
    context = any_certificate() if door == "tls" else None
    reader, writer = await asyncio.open_connection("127.0.0.1", port, ssl=context, **how)
    try:
        yield FrameGuest(reader, writer)
    finally:
        writer.transport.abort()


async def exchange(port, *pieces):
    """Send bytes, and return all that comes until the hall hangs up."""
    async with guest("plain", port) as raw, asyncio.timeout(30):
        for piece in pieces:
            raw.writer.write(piece)
            await asyncio.sleep(0)
        return await raw.reader.read()


def time_out_links(hall):
    """Let every link's deadline pass, without waiting for it or for the hall's next tick."""
    for link in hall.admission.links:
        link.deadline = 0
    hall.scheduler.run(Task(hall.admission.tick, hall.scheduler.hall_account))


async def next_push(hall, kind):
    """For a connection of the library."""
    async with asyncio.timeout(60):
        async for push in hall:
            if push["type"] == kind:
                return push
    return None
