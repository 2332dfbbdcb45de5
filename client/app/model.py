"""What one player knows of the hall and their room. The full screen and plain mode both show it."""

from collections.abc import Callable, Iterator
from time import monotonic
from typing import Literal, NamedTuple

from ...engine.game import Action, Options, Result
from ...language import tr
from ...protocol.meets import Board, MeetTag
from ...protocol.messages import Left, Notice, Proof, RoomInfo, SeatInfo, State
from ..games.presenter import Formatter, GamePresenter, SeatView
from ..games.registry import PRESENTERS
from ..net.deal_check import DealChecked
from ..net.reconnect import Push

# JOINED


class LiveBoard(NamedTuple):
    """`run` is how long the meet has run since the board was sent."""

    board: Board
    run: float

    def left(self, sent: float | None) -> float | None:
        return None if sent is None else max(0, sent - self.run)

    @property
    def clock(self) -> float | None:
        return self.left(self.board.get("clock"))


class Boards:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._latest: dict[tuple[str, bool], tuple[Board, float]] = {}

    def take(self, board: Board) -> None:
        self._latest[board["meet"], board["public"]] = board, self._now()

    def get(self, meet: str, public: bool = True) -> LiveBoard | None:
        if not (found := self._latest.get((meet, public))):
            return None
        board, at = found
        return LiveBoard(board, self._now() - at if board["status"] == "running" else 0)


# JOINED


def news_of(before: RoomInfo, room: RoomInfo) -> Iterator[str]:
    if room["room"] != before["room"]:
        return
    yield from _comings_and_goings(before["seats"], room["seats"])
    presenter = PRESENTERS[room["game"]]
    if room["game"] != before["game"]:
        yield tr("The next game is {game}", game=presenter.game.title)
    elif room["options"] != before["options"]:
        yield tr("New options: {settings}", settings=presenter.settings(room["options"]))
    if room.get("rotate") and not before.get("rotate"):
        yield tr("The first turn will go round")
    elif before.get("rotate") and not room.get("rotate"):
        yield tr("The first turn will stay where it is")
    if not before.get("beaten"):
        yield from (best["message"] for best in room.get("beaten") or [])
    if is_ours(room) and not is_ours(before):
        yield tr("You own the room now")
    elif is_ours(room):
        watched = before.get("watching") or []
        for name in room.get("watching") or []:
            if name not in watched:
                yield tr("{name} is watching", name=name)
    if room.get("paused") != before.get("paused") and room["status"] == before["status"]:
        yield tr("The game is paused") if room.get("paused") else tr("The game goes on")


def is_ours(room: RoomInfo) -> bool:
    return room.get("you") is not None and room["you"] == room.get("owner")


def _comings_and_goings(before: list[SeatInfo], after: list[SeatInfo]) -> Iterator[str]:
    was = {seat["name"]: seat["connected"] for seat in before if not seat.get("left")}
    now = {seat["name"]: seat["connected"] for seat in after if not seat.get("left")}
    yield from (tr("{name} left", name=name) for name in was if name not in now)
    for name, connected in now.items():
        if name not in was:
            yield tr("{name} sat down", name=name)
        elif connected != was[name]:
            yield tr("{name} is back", name=name) if connected else tr("{name} is away", name=name)


# JOINED


class Note(NamedTuple):
    """A line of the log."""

    kind: Literal["move", "chat", "news", "notice", "warning"]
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
        # Of each game that this room has been set to, for when it is switched back.
        self.last_options: dict[str, Options] = {}
        self.proof: Proof | None = None
        self.deal: DealChecked | None = None
        # Why the connection is down, and why the player is no longer in a room.
        self.down = ""
        self.put_out = ""
        # The prompt that a move is on its way for.
        self.answered: int | None = None
        self.boards = Boards(now)
        # The last board of the meet that has just ended under this player, until it is shown.
        self.podium: Board | None = None
        # How often the connection has come back, and the host has said yes.
        self.returns = 0
        self.yeses = 0
        self._state_at = 0.0
        # Whether the hall has said that another table comes next.
        self._moving = False

    @property
    def meet(self) -> MeetTag | None:
        return self.room.get("meet") if self.room else None

    @property
    def board(self) -> LiveBoard | None:
        return self.boards.get(self.meet["meet"]) if self.meet else None

    @property
    def presenter(self) -> type[GamePresenter]:
        assert self.room
        return PRESENTERS[self.room["game"]]

    @property
    def scene(self) -> SeatView:
        assert self.room and self.state
        view, seats = self.state["view"], self.room["seats"]
        return SeatView(view, self.legal, self.voice, self.game_options, self.prompt, seats)

    @property
    def voice(self) -> Formatter:
        assert self.state
        return Formatter(self.state["names"], self.seat if self.you else None, self.symbols)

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
        self.room, self._moving, self.last_options = None, False, {}
        self._forget_game()

    def outcome(self, result: Result) -> str:
        """A pupil plays against nobody, so the house does not win."""
        scores = self.presenter.game.scores_of(result)
        if self.meet and self.meet["format"] == "lesson" and scores:
            return tr("You have finished, with {points} points.", points=scores[0])
        return self.presenter.outcome(result, self.voice)

    def take(self, push: Push) -> list[Note]:
        """Learn from a message, and return what the log should say of it."""
        match push["type"]:
            case "rooms":
                self.rooms = push["rooms"]
            case "room" if push["game"] in PRESENTERS:
                return self._take_room(push)
            case "room" if self.room:
                self.leave_room()
                self.put_out = tr("That room plays a game that needs a newer cardhall.")
            case "board":
                self.boards.take(push)
            case "notice":
                self.yeses += push["code"] == "let_in"
                return [Note("notice", _worded(push))]
            case "state" if self.room:
                return self._take_state(push, self.room)
            case "proof":
                self.proof = push
            case "deal_check" if push["verdict"] == "not_checked" and not self._shuffles:
                pass  # nothing is amiss
            case "deal_check":
                self.deal = push
                return [Note("warning" if push["verdict"] == "failed" else "news", push["message"])]
            case "chat":
                return [Note("chat", tr("{name}: {text}", name=push["name"], text=push["text"]))]
            case "left":
                return self._take_left(push)
            case "link":
                self.down, self.answered = "" if push["up"] else push["message"], None
                self.returns += push["up"]
                if push["up"] and self._moving:
                    self.leave_room()
                return [Note("news" if push["up"] else "warning", push["message"])]
            case _:
                pass
        return []

    @property
    def _shuffles(self) -> bool:
        """A watcher has no part in the shuffle, nor has anyone where hands are shared."""
        room = self.room
        shared = room and (room.get("meet") or room.get("day")) and not room.get("commit")
        return self.seat is not None and not shared

    def _forget_game(self) -> None:
        self.state = self.proof = self.deal = self.answered = None

    def _take_room(self, room: RoomInfo) -> list[Note]:
        before, self.room, self._moving = self.room, room, False
        self.last_options[room["game"]] = room["options"]
        if not before:
            return []
        if (before["room"], before["game"]) != (room["room"], room["game"]):
            self._forget_game()
        return [Note("news", text) for text in news_of(before, room)]

    def _take_left(self, left: Left) -> list[Note]:
        if left["code"] == "moved" and self.room:
            # The old table stays in sight until the new one comes, or the lobby would flash by.
            self._moving = True
            return [Note("news", left["message"])]
        if self.board and self.board.board["status"] == "over":
            self.podium = self.board.board
        self.leave_room()
        self.put_out = left["message"]
        return []

    def _take_state(self, state: State, room: RoomInfo) -> list[Note]:
        if self.state and not self.playing:
            if state.get("result"):
                return []  # the same end again, after coming back
            self.proof = self.deal = None
        self.state, self._state_at, self.game_options = state, self.now(), room["options"]
        lines = [self.presenter.told(event, self.voice) for event in state["events"]]
        if result := state.get("result"):
            lines.append(self.outcome(result))
        return [Note("move", line) for line in lines if line]


def _worded(notice: Notice) -> str:
    if notice["code"] == "host":
        return tr("The host says: {text}", text=notice["message"])
    if notice["code"] == "knock":
        # Without the name, which may be rude: the host's screen may be on the projector.
        return tr("Someone waits for your yes.")
    return notice["message"]
