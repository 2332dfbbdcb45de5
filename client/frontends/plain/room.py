"""A room in plain mode: one command a line, each waiting until there is something to decide."""

import asyncio

from ....language import tr
from ...app.flows.owner import ERRANDS
from ...app.frontend import Frontend
from ...app.model import Model
from ...app.presenter import narration
from ...app.presenter.clock import WARN_SECONDS, clock_of
from ...app.presenter.room import RoomPresenter
from ...app.review import review_of
from ...app.session import Session
from ...errors import HallError, Quit
from ...games.presenter import GamePresenter
from ...games.scene import Misread
from ...games.typed import word_of
from .lines import Lines


class PlainRoom:
    def __init__(self, frontend: Frontend, lines: Lines, session: Session) -> None:
        self.frontend = frontend
        self.lines = lines
        self.session = session
        self.model = session.model
        self.shown = RoomPresenter(session, covers=not lines.piped)
        # The decision that was last told of, which reads what is typed for it.
        self._table: GamePresenter | None = None
        self._between: object = None
        self._called: str | None = None
        self._warning: asyncio.TimerHandle | None = None

    async def run(self) -> None:
        session, say = self.session, self.lines.say
        say(narration.opening(self.shown))
        say(*(note.text for note in session.log if note.kind != "news"))
        session.noted = lambda note: say(note.text)
        try:
            while (line := await self.lines.next(self._is_over)) is not None:
                try:
                    await self._do(line)
                except Misread as problem:
                    say(str(problem))
                except HallError as problem:
                    session.check()
                    say(problem.message)
        finally:
            session.noted = lambda _: None
            if self._warning:
                self._warning.cancel()

    def _is_over(self) -> bool:
        """Called whenever something changes while we wait: the time to tell what is new."""
        self.session.check()
        if self.model.room:
            self._tell_what_is_new()
        return not self.model.room

    def _tell_what_is_new(self) -> None:
        shown, told = self.shown, self._table and self._table.scene.prompt
        if not self._is_covered() and (model := self.session.deciding) and model.prompt != told:
            self._table = shown.table()
            self._look()
            self._set_warning(model)
        if shown.room["status"] == "playing":
            self._between = None
        elif self._between != (now := (self.session.owns, len(shown.seats()))):
            if self._between is None and (ending := shown.ending()):
                self.lines.say(*ending.standings)
            self._between = now
            self._look()

    def _is_covered(self) -> bool:
        """On a shared keyboard a hand waits for its owner, who is called once."""
        called, self._called = self._called, self.shown.cover.waits_for
        if self._called and self._called != called:
            self.lines.wipe()
            self.lines.say(*(note.text for note in list(self.session.log)[-2:]))
            self.lines.say(tr("Pass the keyboard to {name}, then press Enter.", name=self._called))
        return bool(self._called)

    def _set_warning(self, model: Model) -> None:
        def warn() -> None:
            if model.prompt == prompt and (clock := clock_of(model)) and clock.left:
                self.lines.say(tr("Hurry: {time} left.", time=clock))

        prompt = model.prompt
        if self._warning:
            self._warning.cancel()
        if (left := model.clock()) and left > WARN_SECONDS:
            self._warning = asyncio.get_running_loop().call_later(left - WARN_SECONDS, warn)

    def _look(self) -> None:
        self.lines.say(*narration.look(self.shown))

    async def _do(self, line: str) -> None:
        first, rest, *_ = *line.split(maxsplit=1), "", ""
        word, session, say = word_of(first), self.session, self.lines.say
        if word == "quit":
            if self.lines.piped:
                await self._until_deciding()
            raise Quit
        if self._is_covered():
            self.shown.cover.lift()
        elif word in ("help", "?"):
            say(*narration.help_lines(self.shown))
        elif word == "rules":
            say(*self.shown.rules())
        elif word == "look":
            self._look()
        elif word == "qr":
            if not self.shown.link():
                raise Misread(tr("This hall has no page for browsers."))
            self.lines.show_qr(self.shown.link())
            say(self.shown.link())
        elif word == "say":
            await session.say(rest)
        elif word == "leave":
            await session.leave()
        elif word in ERRANDS:
            if not session.owns:
                raise Misread(tr("Only the room's owner can do that."))
            if rest:
                self.lines.put_back(rest)
            await ERRANDS[word](self.frontend, session)
        elif word in ("start", "rematch"):
            await self._start()
        elif word == "review":
            await self._until_deciding()
            say(*await review_of(session))
        elif word:
            await self._move(line)

    async def _start(self) -> None:
        await self._until_deciding()
        if self.lines.piped and self.session.owns:
            await self.lines.until(lambda: self._is_over() or self.shown.enough_players)
        await self.session.start()

    async def _move(self, line: str) -> None:
        if self.model.playing and self.model.seat is None:
            raise Misread(tr("You are watching: type help for what you can do."))
        if not self.session.owns:
            await self.lines.until(lambda: self._is_over() or self.model.state)
        await self._until_deciding()
        if self._is_covered():
            return
        model = self.session.deciding
        if not (model and model.prompt and self._table):
            raise Misread(tr("No game is running: type help for what you can do."))
        if word_of(line) == "hint":
            self.lines.say(await self.shown.hints.next())
        elif isinstance(entered := self._table.read(line), str):
            self.lines.say(entered)
        else:
            await self.session.act(model, model.prompt, entered)

    async def _until_deciding(self) -> None:
        def ready() -> bool:
            playing = not self._is_over() and self.shown.room["status"] == "playing"
            return not playing or bool(self.session.deciding)

        await self.lines.until(ready)
