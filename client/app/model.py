"""What one player knows, without any widget. The full screen and plain mode both show it."""

from collections.abc import Callable
from time import monotonic
from typing import Literal, NamedTuple

from ...engine.game import Action
from ...language import tr
from ...protocol.messages import Proof, RoomInfo, State
from ..games.presenter import GamePresenter
from ..games.registry import PRESENTERS
from ..games.scene import Scene
from ..games.voice import Voice
from ..net.deal_check import DealChecked
from ..net.reconnect import Push
from .news import is_ours, news_of


class Note(NamedTuple):
    """A line of the log."""

    kind: Literal["move", "chat", "news", "warning"]
    text: str


class Model:
    """`symbols`: write 7♥ and ×, not 7H and *. `you`: call this player so, not by name."""

    def __init__(self, symbols: bool, you: bool, now: Callable[[], float] = monotonic) -> None:
        self.symbols = symbols
        self.you = you
        self.now = now
        self.rooms: list[RoomInfo] = []
        self.room: RoomInfo | None = None
        # The game that is running, or the last one.
        self.state: State | None = None
        self.game_options: dict[str, object] = {}
        self.proof: Proof | None = None
        self.deal: DealChecked | None = None
        # Why the connection is down, and why the player is no longer in a room.
        self.down = ""
        self.put_out = ""
        # The prompt that a move is on its way for.
        self.answered: int | None = None
        self._state_at = 0.0

    @property
    def presenter(self) -> type[GamePresenter]:
        assert self.room
        return PRESENTERS[self.room["game"]]

    @property
    def scene(self) -> Scene:
        assert self.room and self.state
        view, seats = self.state["view"], self.room["seats"]
        return Scene(view, self.legal, self.voice, self.game_options, self.prompt, seats)

    @property
    def voice(self) -> Voice:
        assert self.state
        return Voice(self.state["names"], self.seat if self.you else None, self.symbols)

    @property
    def seat(self) -> int | None:
        return self.state["view"].get("seat") if self.state else None

    @property
    def playing(self) -> bool:
        return bool(self.room and self.state and not self.state.get("result"))

    @property
    def owns(self) -> bool:
        return bool(self.room and is_ours(self.room))

    @property
    def prompt(self) -> int | None:
        return self.state.get("prompt") if self.state else None

    @property
    def legal(self) -> list[Action]:
        deciding = self.prompt not in (None, self.answered) and not self.down
        return self.state["legal"] if self.state and deciding else []

    def clock(self) -> float | None:
        """The seconds left now. Without a connection there is no knowing."""
        if self.down or not (self.room and self.state) or (left := self.state.get("clock")) is None:
            return None
        return left if self.room.get("paused") else max(0, left - (self.now() - self._state_at))

    def leave_room(self) -> None:
        self.room = self.state = self.proof = self.deal = self.answered = None

    def take(self, push: Push) -> list[Note]:
        """Learn from a message, and return what the log should say of it."""
        match push["type"]:
            case "rooms":
                self.rooms = push["rooms"]
            case "room" if push["game"] in PRESENTERS:
                before, self.room = self.room, push
                return [Note("news", text) for text in news_of(before, push)] if before else []
            case "state" if self.room:
                return self._take_state(push, self.room)
            case "proof":
                self.proof = push
            case "deal_check" if self.seat is None and push["verdict"] == "not_checked":
                pass  # a watcher has no part in the shuffle, so nothing is amiss
            case "deal_check":
                self.deal = push
                return [Note("warning" if push["verdict"] == "failed" else "news", push["message"])]
            case "chat":
                return [Note("chat", tr("{name}: {text}", name=push["name"], text=push["text"]))]
            case "left":
                self.leave_room()
                self.put_out = push["message"]
            case "link":
                self.down, self.answered = "" if push["up"] else push["message"], None
                return [Note("news" if push["up"] else "warning", push["message"])]
            case _:
                pass
        return []

    def _take_state(self, state: State, room: RoomInfo) -> list[Note]:
        if self.state and not self.playing:
            if state.get("result"):
                return []  # the same end again, after coming back
            self.proof = self.deal = None
        self.state, self._state_at, self.game_options = state, self.now(), room["options"]
        lines = [self.presenter.told(event, self.voice) for event in state["events"]]
        if result := state.get("result"):
            lines.append(self.presenter.outcome(result, self.voice))
        return [Note("move", line) for line in lines if line]
