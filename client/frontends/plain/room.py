"""A room in plain mode: told in whole lines, and played by one command a line."""

import asyncio

from ....language import join_commas, tr
from ...app.flows.alone import show_day
from ...app.flows.host.desk import host_desk
from ...app.flows.room import ERRANDS, review_of
from ...app.frontend import Errand, Frontend
from ...app.model import Model
from ...app.presenter.invitation import ways_in
from ...app.presenter.room import WARN_SECONDS, RoomPresenter, clock_of
from ...app.presenter.standing import title_of_meet, waiting_for
from ...app.session import Session
from ...errors import HallError, Quit
from ...games.presenter import GamePresenter, Misread, minutes
from ...games.typed import command_of
from .lines import Lines

# JOINED


def opening(shown: RoomPresenter) -> str:
    game, room = shown.game, shown.room
    about = {
        "game": game.title,
        "settings": shown.presenter.settings(room["options"], alone=shown.alone),
        "aim": game.aim,
    }
    if meet := room.get("meet"):
        title = title_of_meet(meet)
        return tr("{title}, {game} ({settings}): {aim}. Type help for help.", title=title, **about)
    if shown.session.private or room.get("day"):
        return tr("{game} ({settings}): {aim}. Type help for help.", **about)
    return tr(
        "{game} in room {code} ({settings}): {aim}. Type help for help.", code=room["room"], **about
    )


def help_lines(shown: RoomPresenter) -> list[str]:
    host = [tr("Host: type host for your desk.")] if "host" in shown.commands() else []
    return [
        tr("Moves: {moves}.", moves=shown.presenter.commands),
        tr("Also: hint, look, say TEXT, rules, review, qr, help, leave, quit."),
        tr("Owner: start, bot LEVEL, remove NAME, allow NAME, options."),
        tr("Between games: game NAME and rotate for the owner, sit for a watcher."),
        *host,
    ]


def display(shown: RoomPresenter) -> list[str]:
    """How things stand, and what to type."""
    meet = meet_lines(shown)
    if waiting := waiting_for(shown.model):
        return [*meet, waiting.text]
    if shown.model.playing and (table := shown.table()):
        clock = shown.clock()
        return [*table.situation(), *([tr("Clock: {time}.", time=clock)] if clock else []), *meet]
    if shown.room.get("day"):
        return [tr("Type share for your streak, start to play again, review or leave.")]
    seats = join_commas(seat.name + seat.tags for seat in shown.seats())
    invitation = [] if shown.model.state else ways_in(shown.session, shown.room["room"])
    tally = [str(tally)] if (tally := shown.tally()) else []
    return [*tally, tr("Seats: {seats}.", seats=seats), *invitation, _what_next(shown)]


def meet_lines(shown: RoomPresenter) -> list[str]:
    left = shown.model.board and shown.model.board.clock
    clock = tr("{time} left", time=minutes(left)) if left else ""
    return [*filter(None, [join_commas(filter(None, [shown.place(), clock]))])]


def _what_next(shown: RoomPresenter) -> str:
    reviewable = bool(shown.model.proof)
    if "sit" in shown.commands():
        return tr("Type sit to take a seat, or wait for the owner to start.")
    if not shown.session.owns:
        if reviewable:
            return tr("Wait for the owner to start, or review.")
        return tr("Wait for the owner to start.")
    if not shown.enough_players:
        return tr("Wait for another player, or type bot to add one.")
    return tr("Type start to play, or review.") if reviewable else tr("Type start to play.")


# JOINED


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
        # In a meet: what the player was last told to wait for, but for its figures.
        self._awaited: object = None
        self._day_over = False
        self._called: str | None = None
        self._warning: asyncio.TimerHandle | None = None

    async def run(self) -> None:
        session, say = self.session, self.lines.say
        say(opening(self.shown))
        say(*(note.text for note in session.log if note.kind not in ("news", "notice")))
        session.noted = lambda note: say(note.text)
        try:
            while not self._is_over():
                try:
                    if self._day_over:
                        await self._do("share")
                    elif (line := await self.lines.next(self._interrupted)) is not None:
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

    def _interrupted(self) -> bool:
        return self._is_over() or self._day_over

    def _is_over(self) -> bool:
        """Called whenever something changes while we wait: the time to tell what is new."""
        self.session.check()
        if self.model.room:
            self._tell_what_is_new()
        return not self.model.room

    def _tell_what_is_new(self) -> None:
        if not self.shown.is_current:
            self.shown = RoomPresenter(self.session, covers=not self.lines.piped)
            self._table = self._between = None
            self.lines.say(opening(self.shown))
        self._day_over |= self.shown.has_just_ended_the_day()
        shown, told = self.shown, self._table and self._table.scene.prompt
        if not self._is_covered() and (model := self.session.deciding) and model.prompt != told:
            self._table = shown.table()
            self._look()
            self._set_warning(model)
        if self.model.meet:
            self._tell_of_the_meet()
        elif shown.room["status"] == "playing":
            self._between = None
        elif self._between != (now := (self.session.owns, len(shown.seats()))):
            if self._between is None and (ending := shown.ending()):
                self.lines.say(*ending.standings)
            self._between = now
            self._look()

    def _tell_of_the_meet(self) -> None:
        board, room = self.model.board, self.shown.room
        stage = board and (
            board.board["status"],
            board.board["round"],
            room["room"],
            room["status"],
        )
        awaited = waiting_for(self.model) and stage
        if awaited and awaited != self._awaited:
            self._look()
        self._awaited = awaited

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
        self.lines.say(*display(self.shown))

    async def _do(self, line: str) -> None:
        first, rest, *_ = *line.split(maxsplit=1), "", ""
        word, session, say = command_of(first), self.session, self.lines.say
        if word == "quit":
            if self.lines.piped:
                await self._until_deciding()
            raise Quit
        if self._is_covered():
            self.shown.cover.lift()
        elif word in ("help", "?"):
            say(*help_lines(self.shown))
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
        elif word == "sit":
            await session.hall.request("take_seat")
        elif word == "share" and self.shown.room.get("day"):
            self._day_over = False
            await show_day(self.frontend, session)
        elif word == "host" and session.hall.is_host:
            await self._run(host_desk, rest)
        elif word in ERRANDS:
            if word in ("game", "rotate"):
                await self._until_deciding()
            if not session.in_charge:
                raise Misread(tr("Only the room's owner can do that."))
            await self._run(ERRANDS[word], rest)
        elif word in ("start", "rematch"):
            await self._start()
        elif word == "review":
            await self._until_deciding()
            say(*await review_of(session))
        elif word:
            await self._move(line)

    async def _run(self, errand: Errand, answers: str) -> None:
        if answers:
            self.lines.put_back(answers)
        await errand(self.frontend, self.session)

    async def _start(self) -> None:
        await self._until_deciding()
        if self.lines.piped and self.session.owns:
            await self.lines.until(lambda: self._is_over() or self.shown.enough_players)
        await self.session.start()

    async def _move(self, line: str) -> None:
        if self.model.playing and self.model.seat is None:
            raise Misread(tr("You are watching: type help for what you can do."))
        if self.model.meet:
            await self._until_the_meet_goes_on()
        elif not self.session.owns:
            await self.lines.until(lambda: self._is_over() or self.model.state)
        await self._until_deciding()
        if self._is_covered():
            return
        model = self.session.deciding
        if not (model and model.prompt and self._table):
            raise Misread(tr("No game is running: type help for what you can do."))
        if command_of(line) == "hint":
            self.lines.say(await self.shown.hints.next())
        elif isinstance(entered := self._table.read(line), str):
            self.lines.say(entered)
        else:
            await self.session.act(model, model.prompt, entered)

    async def _until_the_meet_goes_on(self) -> None:
        """A script's move is for the next decision. A person's was for one that is over."""

        def ready() -> bool:
            if self._is_over() or self.session.deciding:
                return True
            meet = self.model.meet
            return bool(meet and meet["format"] == "lesson" and self.shown.ending())

        if self.lines.piped:
            await self.lines.until(ready)
        elif waiting := waiting_for(self.model):
            raise Misread(waiting.text)

    async def _until_deciding(self) -> None:
        def ready() -> bool:
            playing = not self._is_over() and self.shown.room["status"] == "playing"
            return not playing or bool(self.session.deciding)

        await self.lines.until(ready)
