"""The room's screen: it passes keys to the game's pane, and commands to the session."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from time import monotonic
from typing import Any

from ....language import tr
from ....protocol import limits
from ...app.flows import room
from ...app.flows.alone import show_day
from ...app.flows.host.desk import host_desk
from ...app.flows.room import review_of
from ...app.frontend import Errand, Frontend
from ...app.model import Model
from ...app.presenter.commands import Command
from ...app.presenter.invitation import link_to
from ...app.presenter.room import RoomPresenter
from ...app.session import Session
from ...errors import HallError, LeaveForNow, Quit
from ...games.presenter import Offer
from ...text import wrapped
from .canvas import ACCENT, STYLES, WARNING, Canvas
from .dialogs import Scroller, draw_rules
from .field import Field
from .games.pane import Pane
from .games.registry import pane_for
from .room_drawing import draw_clock, draw_room
from .screen import Key, Notice, Screen

# JOINED


class Overlay:
    """Any key that is not its own puts it away, by `close`."""

    def __init__(self, close: Callable[[], None]) -> None:
        self.close = close

    def keys(self) -> list[Key]:
        return [Key("Esc", tr("back to the game"), self.close)]

    def typed(self, key: str) -> None:
        self.close()

    def paste(self, text: str) -> None:
        """For one with a field."""


class Rules(Overlay):
    """They are drawn over the table."""

    def __init__(self, close: Callable[[], None]) -> None:
        super().__init__(close)
        self.scroller = Scroller()

    def typed(self, key: str) -> None:
        if not self.scroller.press(key):
            self.close()


class Confirming(Overlay):
    def __init__(self, close: Callable[[], None], yes: str, do: Callable[[], object]) -> None:
        super().__init__(close)
        self._yes = yes
        self._do = do

    def keys(self) -> list[Key]:
        return [Key("Y", self._yes, self._confirmed), Key("N", tr("no"), self.close)]

    def _confirmed(self) -> None:
        self.close()
        self._do()


class Chatting(Overlay):
    def __init__(self, close: Callable[[], None], say: Callable[[str], None]) -> None:
        super().__init__(close)
        self.field = Field(limits.MAX_CHAT_LENGTH)
        self._say = say

    def keys(self) -> list[Key]:
        back = Key("Esc", tr("back to the game"), self.close, ("esc", "tab"))
        return [Key("Enter", tr("send"), self._send), back]

    def typed(self, key: str) -> None:
        self.field.press(key)

    def paste(self, text: str) -> None:
        self.field.paste(text)

    def _send(self) -> None:
        self.close()
        if self.field.text.strip():
            self._say(self.field.text)


# JOINED


async def _review(frontend: Frontend, session: Session) -> None:
    model, lines = session.model, await review_of(session)
    await frontend.read(tr("Review"), lines, lambda: model.playing or not model.room)


async def _show_link(frontend: Frontend, session: Session) -> None:
    model, code = session.model, session.hall.room or ""
    await frontend.show_link(
        lambda: link_to(session, code), lambda: model.playing or not model.room
    )


async def _leave(frontend: Frontend, session: Session) -> None:
    await session.leave()


async def _quit(frontend: Frontend, session: Session) -> None:
    raise Quit


async def _step_out(frontend: Frontend, session: Session) -> None:
    raise LeaveForNow


ERRANDS: dict[str, Errand] = {
    **room.ERRANDS,
    "review": _review,
    "share": show_day,
    "host": host_desk,
    "qr": _show_link,
    "leave": _leave,
    "quit": _quit,
    "step_out": _step_out,
}


# JOINED

KEYS: dict[Command, str] = {
    "start": "Enter",
    # Not Enter: one that was meant for the last move would wipe the result.
    "rematch": "R",
    "sit": "S",
    "share": "S",
    "review": "V",
    "bot": "B",
    "options": "O",
    "game": "G",
    "hint": "F2",
    "remove": "F4",
    "allow": "F6",
    "qr": "Q",
    "chat": "Tab",
    "host": "F7",
}
# The key that ended one turn does not lift the next cover if it bounces or repeats.
REPEAT_SECONDS = 0.6


class RoomScreen(Screen):
    def __init__(self, session: Session) -> None:
        self.session = session
        self.shown = RoomPresenter(session)
        self.pane: Pane | None = None
        self.aside: Overlay | None = None
        self._prompt: int | None = None
        self._in_turn: Model | None = None
        self._warned = False
        self._last_key = "", 0.0
        self._requests: set[asyncio.Task[None]] = set()

    def refresh(self) -> None:
        self.session.check()
        if not self.shown.is_current:
            self.close(None)
            return
        if self.shown.has_just_ended_the_day():
            self.close(ERRANDS["share"])
        self._follow_the_turn()
        if table := self.shown.table():
            self.pane = self.pane or pane_for(self, table)
            self.pane.update(table)
        clock = self.shown.clock()
        if self._prompt and clock and clock.running_out and not self._warned:
            self._warned = True
            if clock.worth_a_warning:
                self.ring()

    def redraw_in(self) -> float | None:
        clock, board = self.shown.clock(), self.session.model.board
        return (clock and clock.next_tick) or (1 if board and board.clock else None)

    def move(self, action: Any) -> None:
        if (model := self.session.deciding) and model.prompt:
            self._request(self.session.act(model, model.prompt, action))

    def accept(self, offer: Offer) -> None:
        if offer.question:
            self._confirm(offer.question, offer.yes, partial(self.move, offer.action))
        else:
            self.move(offer.action)

    def heading(self) -> list[str]:
        return self.shown.heading()

    def draw(self, canvas: Canvas) -> None:
        (status, tone), clock = self.shown.status(), self.shown.clock()
        line = canvas.part(1, canvas.height - 1, canvas.width - 2)
        if clock:
            line = line.part(width=line.width - draw_clock(line, clock) - 1)
        lines = wrapped(status, line.width)[:2]
        body = canvas.part(height=canvas.height - len(lines))
        if isinstance(self.aside, Rules):
            draw_rules(body, str(self.shown.game.title), self.shown.rules(), self.aside.scroller)
        else:
            draw_room(body, self.shown, self.pane)
        if isinstance(self.aside, Chatting):
            self.aside.field.draw(line.part(line.write(0, 0, tr("Say:"), ACCENT) + 1))
        else:
            for y, text in enumerate(lines, body.height):
                canvas.write(1, y, text, STYLES[tone])

    def keys(self) -> list[Key]:
        if self.aside:
            return self.aside.keys()
        leave = Key("Esc", self.shown.leaving().yes, self._ask_to_leave)
        if self.session.model.down:
            return [leave]
        keys: list[Key] = []
        if self.shown.cover.waits_for:
            keys.append(Key(tr("Any key"), tr("show my cards"), self.shown.cover.lift))
        elif self.session.model.playing and self.pane:
            keys += self.pane.keys()
        for command, label in self.shown.commands().items():
            keys.append(Key(KEYS[command], label, partial(self._run, command)))
        return [*keys, Key("F1", tr("rules"), self._show_rules), leave]

    def press(self, key: str) -> None:
        if self.aside or key in ("esc", "tab", "f1") or not self._is_for_the_cover(key):
            super().press(key)

    def typed(self, key: str) -> None:
        if self.aside:
            self.aside.typed(key)
        elif key == "?" and not (self.pane and self.pane.typing):
            self._show_rules()
        elif key == "f2":
            self._run("hint")  # it is not on offer, and the answer says why
        elif self.pane and self.session.model.playing:
            self.pane.typed(key)

    def paste(self, text: str) -> None:
        if target := self.aside or self.pane:
            target.paste(text)

    def _follow_the_turn(self) -> None:
        in_turn = self.session.in_turn
        if (prompt := in_turn and in_turn.prompt) == self._prompt:
            return
        if prompt and (self._prompt is None or in_turn is not self._in_turn):
            self.ring()
        self._prompt, self._in_turn, self._warned = prompt, in_turn, False
        if not self.shown.is_fresh_notice(self.notice.text):
            self.notice = Notice()
        if isinstance(self.aside, Confirming):
            self.aside = None

    def _is_for_the_cover(self, key: str) -> bool:
        (last, at), self._last_key = self._last_key, (key, monotonic())
        if not self.shown.cover.waits_for:
            return False
        if key != last or monotonic() > at + REPEAT_SECONDS:
            self.shown.cover.lift()
        return True

    def _run(self, command: Command) -> None:
        if command in ("start", "rematch"):
            self._request(self.session.start())
        elif command == "sit":
            self._request(self.session.hall.request("take_seat"))
        elif command == "hint":
            self._request(self._hint())
        elif command == "chat":
            self.aside = Chatting(
                self._put_away, lambda text: self._request(self.session.say(text))
            )
        else:
            self.close(ERRANDS[command])

    async def _hint(self) -> None:
        prompt, hint = self._prompt, await self.shown.hints.next()
        if prompt == self._prompt and not self.aside:
            self.notice = Notice(hint, ACCENT)
            self.session.changed()

    def _show_rules(self) -> None:
        self.aside = Rules(self._put_away)

    def _ask_to_leave(self) -> None:
        question, yes, way = self.shown.leaving()
        if question:
            self._confirm(question, yes, partial(self.close, ERRANDS[way]))
        else:
            self.close(ERRANDS[way])

    def _confirm(self, question: str, yes: str, do: Callable[[], object]) -> None:
        self.aside, self.notice = Confirming(self._put_away, yes, do), Notice(question, WARNING)

    def _put_away(self) -> None:
        self.aside, self.notice = None, Notice()

    def _request(self, request: Coroutine[Any, Any, object]) -> None:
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
