"""A room in plain mode: one command a line, each waiting until there is something to decide."""

import asyncio

from ....protocol.messages import RoomInfo
from ...app.flows import owner
from ...app.frontend import Frontend
from ...app.model import Model
from ...app.replays import review_of
from ...app.session import Session
from ...errors import HallError, Quit
from ...games.words import WARN_SECONDS, Misread, Words, minutes, seat_tags
from .lines import Lines

ERRANDS = {"bot": owner.add_bot, "remove": owner.remove, "options": owner.change_options}
FOR_ALL = "hint, look, say TEXT, rules, review, help, leave, quit"
FOR_OWNER = "start, bot LEVEL, remove NAME, options"


class PlainRoom:
    def __init__(self, frontend: Frontend, lines: Lines, session: Session) -> None:
        self.frontend = frontend
        self.lines = lines
        self.session = session
        self.model = session.model
        self.words = session.model.words
        self._reader: Words | None = None
        self._prompt: int | None = None
        self._between: object = None
        self._called: Model | None = None
        self._at_keyboard: Model | None = None
        self._warning: asyncio.TimerHandle | None = None

    async def run(self) -> None:
        session, say = self.session, self.lines.say
        room = self._room
        code = "" if session.private else f" in room {room['room']}"
        settings = self.words.settings(room["options"])
        say(f"{self.words.game.title}{code} ({settings}): {self.words.aim}. Type help for help.")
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

    @property
    def _room(self) -> RoomInfo:
        if not self.model.room:
            raise Misread("You are no longer in the room.")
        return self.model.room

    def _is_over(self) -> bool:
        """Called whenever something changes while we wait: the time to tell what is new."""
        self.session.check()
        if self.model.room:
            self._tell_what_is_new(self.model.room)
        return not self.model.room

    def _tell_what_is_new(self, room: RoomInfo) -> None:
        model, say = self.session.deciding, self.lines.say
        if model and model.prompt != self._prompt and not self._is_covered(model):
            assert model.state
            self._prompt, self._reader = model.prompt, self.words(model.state["view"], model.voice)
            self._look()
            self._set_warning(model)
        if room["status"] == "playing":
            self._between = None
        elif self._between != (now := (self.session.owns, len(room["seats"]))):
            state = self.model.state
            if self._between is None and state and (result := state.get("result")):
                say(*self.words.standings(result, self.model.voice))
            self._between, self._called, self._at_keyboard = now, None, None
            self._look()

    def _is_covered(self, model: Model) -> bool:
        """On a shared keyboard a hand waits for its owner's Enter. A script has no secrets."""
        hidden = self.session.shared and self.words.secret_hands and not self.lines.piped
        if not hidden or model is self._at_keyboard:
            return False
        if model is not self._called:
            self._called, self._at_keyboard = model, None
            self.lines.wipe()
            self.lines.say(*(note.text for note in list(self.session.log)[-2:]))
            self.lines.say(
                f"Pass the keyboard to {self.session.players[model].name}, then press Enter."
            )
        return True

    def _set_warning(self, model: Model) -> None:
        def warn() -> None:
            if model.prompt == prompt and (left := model.clock()):
                self.lines.say(f"Hurry: {minutes(left)} left.")

        prompt = model.prompt
        if self._warning:
            self._warning.cancel()
        if (left := model.clock()) and left > WARN_SECONDS:
            self._warning = asyncio.get_running_loop().call_later(left - WARN_SECONDS, warn)

    def _look(self) -> None:
        room, say = self._room, self.lines.say
        model = self.session.deciding or self.model
        if self.model.playing and model.state:
            view = model.state["view"]
            if self.session.shared and not model.legal:
                view = {**view, "hand": list[str]()}
            say(*self.words.situation(view, model.legal, model.voice))
            if (left := model.clock()) is not None:
                say(f"Clock: {minutes(left)}.")
            return
        seats = [seat["name"] + seat_tags(room, n) for n, seat in enumerate(room["seats"])]
        say(f"Seats: {', '.join(seats)}.")
        if not self.model.state:
            say(*self.session.invitation)
        again = ", or review" if self.model.proof else ""
        if not self.session.owns:
            say(f"Wait for the owner to start{again}.")
        elif len(seats) in self.words.game.seat_counts:
            say(f"Type start to play{again}.")
        else:
            say("Wait for another player, or type bot to add one.")

    async def _do(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        word, session, say = word.lower(), self.session, self.lines.say
        if word == "quit":
            if self.lines.piped:
                await self._until_deciding()
            raise Quit
        if (model := session.deciding) and self._is_covered(model):
            self._at_keyboard = model
        elif word in ("help", "?"):
            say(f"Moves: {self.words.commands}.", f"Also: {FOR_ALL}.", f"Owner: {FOR_OWNER}.")
        elif word == "rules":
            say(*self.words.rules)
        elif word == "look":
            self._look()
        elif word == "say":
            await session.players[session.in_turn or self.model].chat(rest)
        elif word == "leave":
            await session.leave()
        elif word in ERRANDS:
            if not session.owns:
                raise Misread("Only the room's owner can do that.")
            if rest:
                self.lines.put_back(rest)
            await ERRANDS[word](self.frontend, session)
        elif word in ("start", "rematch"):
            await self._start()
        elif word == "review":
            await self._until_deciding()
            say(*review_of(self.model))
        elif word:
            await self._move(line)

    async def _start(self) -> None:
        await self._until_deciding()
        if self.lines.piped and self.session.owns:
            fewest = self.words.game.seat_counts[0]
            await self.lines.until(lambda: self._is_over() or len(self._room["seats"]) >= fewest)
        await self.session.start()

    async def _move(self, line: str) -> None:
        if self.model.playing and self.model.seat is None:
            raise Misread("You are watching: type help for what you can do.")
        if not self.session.owns:
            await self.lines.until(lambda: self._is_over() or self.model.state)
        await self._until_deciding()
        model = self.session.deciding
        if not (model and model.prompt and self._reader):
            raise Misread("No game is running: type help for what you can do.")
        if self._is_covered(model):
            return
        if line.lower() == "hint":
            self.lines.say(self.session.hint())
        elif isinstance(entered := self._reader.read(line), str):
            self.lines.say(entered)
        else:
            await self.session.act(model, model.prompt, entered)

    async def _until_deciding(self) -> None:
        def ready() -> bool:
            playing = not self._is_over() and self._room["status"] == "playing"
            return not playing or bool(self.session.deciding)

        await self.lines.until(ready)
