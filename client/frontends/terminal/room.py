"""A room on the full screen: waiting, at the table, and after a game."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any, NamedTuple

from ....engine.game import Action
from ....protocol import limits
from ....protocol.messages import RoomInfo
from ...app.flows import owner
from ...app.frontend import Frontend
from ...app.model import Model
from ...app.replays import review_of
from ...app.session import Session
from ...errors import HallError, Quit, StepOut
from ...games import FACES
from ...games.words import WARN_SECONDS
from ...text import clipped
from . import sides
from .canvas import ACCENT, BOLD, DIM, GOOD, WARNING, Canvas
from .cover import Cover
from .field import Field
from .pane import Pane, Scene
from .screen import Key, Notice, Screen

# The screen closes with one of these when other screens must come first, and is then shown again.
Errand = Callable[[Frontend, Session], Awaitable[None]]
VERDICTS = {"checked": GOOD, "not_checked": DIM, "failed": f"{WARNING} reverse"}


class Confirming(NamedTuple):
    question: str
    yes: str
    do: Callable[[], object]


class RoomScreen(Screen):
    def __init__(self, session: Session) -> None:
        assert session.model.room
        self.session = session
        self.room: RoomInfo = session.model.room
        self.words = session.model.words
        self.cover = Cover(session)
        self.pane: Pane | None = None
        self.chat: Field | None = None
        self.confirming: Confirming | None = None
        self.rules = False
        self._prompt: int | None = None
        self._seat: Model | None = None
        self._warned = False
        self._requests: set[asyncio.Task[None]] = set()

    def refresh(self) -> None:
        session = self.session
        session.check()
        if not session.model.room:
            self.close(None)
            return
        self.room = session.model.room
        in_turn = session.in_turn
        prompt = in_turn and in_turn.prompt
        if prompt != self._prompt:
            if prompt and (self._prompt is None or in_turn is not self._seat):
                self.ring()
            self._prompt, self._seat, self._warned = prompt, in_turn, False
            self.notice, self.confirming = Notice(), None
        if scene := self._scene():
            self.pane = self.pane or FACES[self.room["game"]].pane(self, scene)
            self.pane.update(scene)
        if (
            (clock := self._clock())
            and prompt
            and sides.is_running_out(*clock)
            and not self._warned
        ):
            self._warned = True
            if clock[1] > WARN_SECONDS:
                self.ring()

    def redraw_in(self) -> float | None:
        clock = self._clock()
        return clock[0] % 1 + 0.01 if clock and clock[0] and not self.room.get("paused") else None

    # What a pane may ask for.

    def move(self, action: Action) -> None:
        if (model := self.session.deciding) and model.prompt:
            self._request(self.session.act(model, model.prompt, action))

    def confirm(self, question: str, yes: str, action: Action) -> None:
        self.confirming = Confirming(question, yes, partial(self.move, action))
        self.notice = Notice(question, WARNING)

    # Drawing.

    def heading(self) -> str:
        parts = [str(self.words.game.title)]
        parts += [] if self.session.private else [f"room {self.room['room']}"]
        parts += [self.pane.progress()] if self.pane and self.session.model.playing else []
        return " · ".join(parts)

    def draw(self, canvas: Canvas) -> None:
        body = canvas.part(height=canvas.height - 1)
        side = body.part(body.width - (21 if body.width < 76 else max(26, body.width // 3)))
        table = body.part(width=body.width - side.width)
        if self.rules:
            sides.draw_rules(body, str(self.words.game.title), self.words.rules)
        else:
            used = self._draw_table(table, side)
            title = "Moves and chat" if self._can_chat else "Moves"
            sides.draw_log(side.part(y=used), title, self.session.log)
        line = canvas.part(1, body.height, canvas.width - 2)
        if clock := self._clock():
            line = line.part(width=line.width - sides.draw_clock(line, *clock) - 1)
        if self.chat:
            self.chat.draw(line.part(line.write(0, 0, "Say: ", ACCENT)))
        else:
            status, style = self._status()
            line.write(0, 0, clipped(status, line.width), style)

    def _draw_table(self, table: Canvas, side: Canvas) -> int:
        model, room, most = self.session.model, self.room, self.words.game.seat_counts[-1]
        title = self.words.settings(room["options"]).capitalize()
        title += f" · {room['watchers']} watching" if room["watchers"] else ""
        inside = table.box(title)
        if not (self.pane and model.state):
            about = [f"Aim: {self.words.aim}.", *self.session.invitation]
            sides.draw_waiting(inside, room, most, about)
            return 0
        if result := model.state.get("result"):
            inside = inside.part(1, 0, inside.width - 2)
            y = inside.paragraph(
                inside.height > 12, self.words.outcome(result, model.voice), BOLD, True
            )
            deal = self.session.deal
            below = 0 if not deal else 3 if deal["verdict"] == "failed" else 2
            self.pane.draw_result(inside.part(y=y, height=inside.height - y - below), result)
            if deal:
                style = VERDICTS[deal["verdict"]]
                inside.paragraph(inside.height - below, deal["message"], style, centred=True)
            sides.draw_seats(side.part(height=most + 2).box("Seats").part(1), room, most)
            return most + 2
        if covered := self.cover.waits_for:
            self.cover.draw(inside, self.session.players[covered].name)
        else:
            self.pane.draw(inside)
        return self.pane.draw_side(side)

    def _status(self) -> tuple[str, str]:
        model, room = self.session.model, self.room
        if model.down:
            return model.down, WARNING
        if model.playing and room.get("paused"):
            return "The game is paused", WARNING
        if model.playing and self.pane:
            if covered := self.cover.waits_for:
                return f"{self.session.players[covered].name} is next", BOLD
            return self.pane.status(), BOLD if self.session.in_turn else ""
        if len(room["seats"]) < self.words.game.seat_counts[0]:
            return "Waiting for another player" + (
                ", or add a bot" if self.session.owns else ""
            ), BOLD
        if self.session.owns:
            return ("Another game?" if model.state else "Start when everyone is here"), BOLD
        if (seat := room.get("owner")) is None:
            return "Waiting for the players", ""
        return f"Waiting for {room['seats'][seat]['name']} to start", ""

    # Keys.

    def keys(self) -> list[Key]:
        if self.confirming:
            return [Key("Y", self.confirming.yes, self._confirmed), Key("N", "no", self._put_away)]
        if self.chat:
            close = Key("Esc", "back to the game", self._put_away, ("esc", "tab"))
            return [Key("Enter", "send", self._send_chat), close]
        if self.rules:
            return [Key("Esc", "back to the game", self._put_away)]
        playing, keys = self.session.model.playing, list[Key]()
        if self.session.model.down:
            return [Key("Esc", "quit", self._ask_to_leave)]
        if self.cover.waits_for:
            keys.append(Key("Any key", "show my cards", self.cover.lift))
        elif playing and self.pane:
            keys += self.pane.keys()
            if self.session.may_hint and self.session.deciding:
                keys.append(Key("F2", "hint", self._hint))
        else:
            keys += self._keys_between_games()
        if (
            self.session.owns
            and owner.removable(self.session)
            and not (playing and self.session.private)
        ):
            keys.append(Key("F4", "remove", partial(self.close, owner.remove)))
        keys += [Key("Tab", "chat", self._open_chat)] if self._can_chat else []
        rules = Key("F1", "rules", self._show_rules, ("f1", "?"))
        return [*keys, rules, Key("Esc", "leave", self._ask_to_leave)]

    def _keys_between_games(self) -> list[Key]:
        session, keys = self.session, list[Key]()
        seats, counts = len(self.room["seats"]), self.words.game.seat_counts
        if session.owns and seats in counts:
            # Not Enter after a game: one that was meant for the last move would wipe the result.
            name, label = ("R", "rematch") if session.model.state else ("Enter", "start")
            keys.append(Key(name, label, lambda: self._request(session.start())))
        if session.model.proof:
            keys.append(Key("V", "review", partial(self.close, _review)))
        if session.owns and seats < counts[-1]:
            keys.append(Key("B", "add bot", partial(self.close, owner.add_bot)))
        if session.owns:
            keys.append(Key("O", "options", partial(self.close, owner.change_options)))
        return keys

    def press(self, key: str) -> None:
        aside = self.confirming or self.chat or self.rules
        if aside or key in ("esc", "tab", "f1") or not self.cover.takes(key):
            super().press(key)

    def typed(self, key: str) -> None:
        if self.chat:
            self.chat.press(key)
        elif self.confirming or self.rules:
            self._put_away()
        elif self.pane and self.session.model.playing:
            self.pane.typed(key)

    def paste(self, text: str) -> None:
        if target := self.chat or self.pane:
            target.paste(text)

    def _put_away(self) -> None:
        self.confirming, self.chat, self.rules, self.notice = None, None, False, Notice()

    def _confirmed(self) -> None:
        if confirming := self.confirming:
            self._put_away()
            confirming.do()

    def _show_rules(self) -> None:
        self.rules = True

    def _open_chat(self) -> None:
        self.chat = Field(limits.CHAT_LINE)

    def _send_chat(self) -> None:
        if self.chat and self.chat.text.strip():
            self._request(
                self.session.players[self._seat or self.session.model].chat(self.chat.text)
            )
        self._put_away()

    def _hint(self) -> None:
        self.notice = Notice(self.session.model.voice.tidy(self.session.hint()), ACCENT)

    def _ask_to_leave(self) -> None:
        question, yes, errand = "Leave the room?", "leave", _leave
        if self.session.model.down:
            question, yes, errand = "Quit? Your seat is kept, if you have one.", "quit", _quit
        elif self.session.model.playing and self.session.private:
            question, errand = "Leave the game? You can go on with it later.", _step_out
        elif self.session.model.playing and self.room.get("you") is not None:
            question = "Leave the game for good? It will go on without you."
        self.confirming = Confirming(question, yes, partial(self.close, errand))
        self.notice = Notice(question, WARNING)

    # The rest.

    @property
    def _can_chat(self) -> bool:
        return self.session.hall.hall.get("chat", True) and not self.session.private

    def _clock(self) -> tuple[float, float] | None:
        model = self.session.model
        left, total = model.clock(), model.state and model.state.get("clock_total")
        return (left, total) if left is not None and total else None

    def _scene(self) -> Scene | None:
        """The view of whoever is in turn here. Between them, a shared keyboard shows no hand."""
        model = self.session.in_turn or self.session.model
        if not model.state:
            return None
        view, legal = model.state["view"], model.legal
        if self.cover.hides and (self.cover.waits_for or not self.session.in_turn):
            view, legal = {**view, "seat": None, "hand": list[str]()}, []
        return Scene(view, legal, model.prompt, model.voice, self.room["seats"], model.game_options)

    def _request(self, request: Coroutine[Any, Any, None]) -> None:
        async def send() -> None:
            try:
                await request
            except HallError as problem:
                self.notice = Notice(problem.message, WARNING)
                self.session.changed()

        self.notice = Notice()
        task = asyncio.create_task(send())
        self._requests.add(task)
        task.add_done_callback(self._requests.discard)


async def _review(frontend: Frontend, session: Session) -> None:
    await frontend.read("Review", review_of(session.model), until=lambda: session.model.playing)


async def _leave(frontend: Frontend, session: Session) -> None:
    await session.leave()


async def _quit(frontend: Frontend, session: Session) -> None:
    raise Quit


async def _step_out(frontend: Frontend, session: Session) -> None:
    raise StepOut
