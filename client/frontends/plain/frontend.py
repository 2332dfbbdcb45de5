"""Plain mode, as the flows see it: questions, menus, replays and practice in lines."""

from collections.abc import Callable
from typing import Any

from ....engine.twenty_four.practice import Practice
from ....language import tr
from ...app.frontend import Frontend, Menu, Shortcut
from ...app.presenter.meet import MeetPresenter
from ...app.replays import Moment
from ...app.session import Session
from ...games.twenty_four.practice import PracticePresenter
from ...games.typed import command_of, word_of
from .console import hide_typing
from .lines import Lines
from .meet import PlainMeet
from .menus import Listing
from .practice import practise
from .room import PlainRoom

BACK = ("back", "leave", "esc")
HELP = ("help", "list", "rooms", "?")


class Plain(Frontend):
    symbols = False

    def __init__(self, ascii_only: bool) -> None:
        super().__init__()
        self.lines = Lines(ascii_only)
        self.piped = self.lines.piped

    @property
    def deaf(self) -> bool:
        return self.lines.ended

    def changed(self) -> None:
        self.lines.stir()

    def interrupt(self) -> None:
        self.lines.interrupt()

    def wait(self, text: str) -> None:
        self.lines.say(text)

    async def wait_until(self, text: str, until: Callable[[], bool]) -> bool:
        """A script's next line is for after the wait."""
        self.lines.say(text)
        if self.piped:
            await self.lines.until(until)
        while not until() and (line := await self.lines.answer(until)) is not None:
            if command_of(line) in BACK:
                return False
            self.lines.say(tr("Still waiting. Type back to stop."))
        return True

    def notify(self, text: str) -> None:
        if text:
            self.lines.say(text)

    async def show_link(self, link: Callable[[], str], until: Callable[[], bool]) -> None:
        self.lines.show_qr(link())
        self.lines.say(link())
        if not self.piped:
            # Or the next menu would push the code out of sight.
            self.lines.say(tr("Press Enter to go on."))
            await self.lines.answer(until)

    async def ask(
        self,
        question: str,
        default: str = "",
        problem: str = "",
        secret: bool = False,
        until: Callable[[], bool] = bool,
        instead: Shortcut | None = None,
    ) -> str | None:
        other = instead.choice if instead and not self.piped else None
        if not self.lines.has_more:
            if secret:
                hide_typing()  # before the question, which a quick hand answers at once
            offer = other and tr("{label}: type {word}.", label=other.label, word=other.word)
            self.lines.say(
                *filter(None, [problem, offer, question + (f" [{default}]" if default else "")])
            )
        line = await self.lines.answer(until, secret)
        if other and line and word_of(line) == other.word:
            return other.value
        return None if line is None else line or default

    async def ask_lines(self, question: str) -> str | None:
        self.lines.say(question, tr("End with an empty line."))
        typed: list[str] = []
        while line := await self.lines.answer():
            typed.append(line)
        return "\n".join(typed)

    async def choose(self, menu: Menu) -> Any:
        lines, listing = self.lines, Listing(menu)
        if menu.until():
            return None
        if not lines.has_more:
            lines.say(*listing.lines(self.piped))

        def closed() -> bool:
            lines.say(*listing.news())
            return menu.until()

        while (line := await lines.answer(closed)) is not None:
            if menu.any_number and line[:1].isdigit():
                for part in reversed(line.split(maxsplit=1)):
                    lines.put_back(part)
                return menu.any_number
            if found := listing.meant(line):
                choice, rest = found
                if rest:
                    lines.put_back(rest)
                return choice.value
            if command_of(line) in BACK:
                break
            if self.piped and menu.assumed is not None:
                lines.put_back(line)
                return menu.assumed
            if command_of(line) in HELP:
                listing = Listing(menu)
                lines.say(*listing.lines(self.piped))
            elif line:
                lines.say(
                    tr(
                        "{typed!r} is not on the list: type a number, help, back or quit.",
                        typed=line[:30],
                    )
                )
        return None

    async def read(self, title: str, lines: list[str], until: Callable[[], bool] = bool) -> None:
        self.lines.say(tr("{label}:", label=title), *lines)

    async def replay(self, title: str, moments: list[Moment]) -> None:
        at, last = 0, len(moments) - 1
        self.lines.say(
            tr("{title}. Type next (or just Enter), back, start, end, all, or done.", title=title)
        )
        while True:
            self.lines.say(
                tr("Step {number} of {steps}", number=at + 1, steps=last + 1),
                *moments[at].happened,
                *moments[at].table,
            )
            line = command_of(await self.lines.next() or "next")
            if line == "all" or self.lines.ended:
                for happened, table in moments[at + 1 :]:
                    self.lines.say(*happened, *table)
            if line in ("all", "done", "quit"):
                return
            steps = {"next": at + 1, "back": at - 1, "start": 0, "end": last}
            at = max(0, min(last, next((to for w, to in steps.items() if w.startswith(line)), at)))

    async def practise(self, practice: Practice) -> None:
        await practise(self.lines, PracticePresenter(practice, self.symbols))

    async def sit(self, session: Session) -> None:
        await PlainRoom(self, self.lines, session).run()

    async def preside(self, shown: MeetPresenter) -> None:
        await PlainMeet(self, self.lines, shown).run()
