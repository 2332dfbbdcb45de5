"""Clients that speak the protocol message by message, and keep all that they were sent."""

import json
import socket
from functools import cache
from itertools import count

import msgpack

from cardhall.engine.cards import card_values
from cardhall.engine.registry import GAMES
from cardhall.engine.twenty_four.solver import solve
from cardhall.protocol import limits
from cardhall.protocol.schema import schema


def frame(message):
    body = msgpack.packb(message)
    return len(body).to_bytes(4) + body


@cache
def _definitions():
    return schema()["$defs"]


@cache
def _validator(side, kind):
    """Each shape of a side requires its own `type`, so trying the other shapes only takes time."""
    from jsonschema import Draft202012Validator

    definitions = _definitions()

    def has_this_type(shape):
        return kind in definitions[shape["$ref"].rpartition("/")[2]]["properties"]["type"]["enum"]

    shapes = definitions[side]["oneOf"]
    fitting = [*filter(has_this_type, shapes)]
    return Draft202012Validator({"oneOf": fitting or shapes, "$defs": definitions})


def check_message(message, side="FromHall"):
    """It must be plain JSON with small integers, fit in a frame, and fit the schema."""

    def small(digits):
        assert abs(int(digits)) < 2**53, message
        return int(digits)

    assert json.loads(json.dumps(message, allow_nan=False), parse_int=small) == message
    assert len(frame(message)) - 4 <= limits.MAX_REPLY_BYTES
    _validator(side, str(message.get("type"))).validate(message)


class Client:
    """A subclass has `send(message)`, and `receive()`, which puts more into `heard`."""

    def __init__(self):
        self.heard = []
        self._unread = b""
        self._numbers = count(1)

    def take(self, data):
        self._unread += data
        while len(self._unread) >= (end := 4 + int.from_bytes(self._unread[:4])):
            self.heard.append(msgpack.unpackb(self._unread[4:end]))
            self._unread = self._unread[end:]

    def ask(self, type, **fields):
        """The reply to a request, whether `ok` or `error`."""
        number, seen = next(self._numbers), len(self.heard)
        self.send({"type": type, "id": number, **fields})
        while not (replies := [m for m in self.heard[seen:] if m.get("id") == number]):
            self.receive()
        (reply,) = replies
        return reply

    def ok(self, type, **fields):
        reply = self.ask(type, **fields)
        assert reply["type"] == "ok", reply
        return reply

    def refused(self, type, **fields):
        """The code with which a request is refused."""
        reply = self.ask(type, **fields)
        assert reply["type"] == "error", reply
        return reply["code"]

    def hello(self, name, **fields):
        welcome = self.ok("hello", protocol=1, name=name, **fields)
        self.name, self.token, self.id = welcome["name"], welcome["token"], welcome["player"]
        return self

    def all(self, type):
        return [message for message in self.heard if message["type"] == type]

    def last(self, type):
        return next((message for message in reversed(self.heard) if message["type"] == type), None)

    @property
    def room(self):
        return self.last("room")

    @property
    def state(self):
        return self.last("state")

    @property
    def view(self):
        return self.state["view"]

    def act(self, type, **fields):
        return self.ask("act", prompt=self.state["prompt"], action={"type": type, **fields})

    def move(self):
        """Make the move that a time-out would."""
        return self.act(**GAMES[self.view["game"]].fallback(self.view, self.state["legal"]))

    def solution(self):
        return {"type": "answer", "text": solve(card_values(self.view["cards"]))}

    def answer(self):
        """Solve the round of 24 Points."""
        return self.act(**self.solution())

    def miss(self, stated=""):
        """Give a wrong answer that is marked as a try, and return its text.

        `stated` is a number to put after `=`, by which tries can be told apart or made long.
        """
        text = "-".join(map(str, card_values(self.view["cards"])))
        text += "" if stated == "" else f"={stated}"
        assert self.act("answer", text=text)["reason"] == "not_24"
        return text


class SocketClient(Client):
    def __init__(self, port):
        super().__init__()
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=30)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def send(self, message):
        self.socket.sendall(frame(message))

    def receive(self):
        if not (data := self.socket.recv(65536)):
            raise ConnectionError("the hall has closed the connection")
        self.take(data)

    def until(self, happened):
        while not happened():
            self.receive()

    def farewell(self):
        """Read until the hall closes the connection, and return the code of its `bye`."""
        while data := self.socket.recv(65536):
            self.take(data)
        assert self.heard[-1]["type"] == "bye", self.heard[-1]
        return self.heard[-1]["code"]

    def close(self):
        self.socket.close()


def seat_together(clients, game="quick-match", start=True, **options):
    code = clients[0].ok("create", game=game, options=options)["room"]
    for client in clients[1:]:
        client.ok("join", room=code)
    if start:
        clients[0].ok("start")
    return code


def play_out(clients):
    """Finish a game by time-out moves. It is for clients that hear everything at once."""
    while not clients[0].state["result"]:
        reply = next(client for client in clients if client.state["prompt"]).move()
        assert reply["type"] == "ok", reply
