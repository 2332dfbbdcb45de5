"""Plain mode's questions, menus, replays and practice."""

from collections.abc import Callable, Iterator
from typing import Any

from ....engine.twenty_four.practice import Practice
from ....language import Phrase, join_commas, tr
from ....protocol.text import name_key
from ...app.frontend import Choice, Frontend, Menu, Shortcut
from ...app.presenter.meet import MeetPresenter
from ...app.replays import Moment
from ...app.session import Session
from ...games.presenter import Misread
from ...games.twenty_four.practice import PracticePresenter
from ...games.typed import command_of, word_of
from .console import hide_typing
from .lines import Lines
from .meet import PlainMeet
from .room import PlainRoom

# JOINED


class Listing:
    """A menu as it was told. Its choices keep their numbers while others come and go."""

    def __init__(self, menu: Menu) -> None:
        self._menu = menu
        self._shown = list(menu.choices())

    def lines(self, piped: bool) -> list[str]:
        menu = self._menu
        head = [*filter(None, [menu.problem, menu.title]), *menu.text()]
        if menu.any_number:
            numbers = [f"{choice.label}: {choice.note}" for choice in self._shown if choice.note]
            free = any(choice.value is menu.any_number for choice in self._shown)
            ask = tr("Type any number.") if free else tr("Type any number on the list.")
            return [*head, *numbers, ask]
        entries = [_entry(number, choice) for number, choice in enumerate(self._shown, 1)]
        if not piped and (words := [shortcut.choice.word for shortcut in menu.shortcuts()]):
            entries.append(tr("Also: {words}.", words=join_commas(words)))
        return [*head, *entries, tr("Type a number, or the word in brackets.")]

    def news(self) -> Iterator[str]:
        """Catch up with the menu, and tell of the choices that are new."""
        unmatched: list[str | None] = [choice.word for choice in self._shown]
        for choice in self._menu.choices():
            if choice.word in unmatched:
                place = unmatched.index(choice.word)
                self._shown[place], unmatched[place] = choice, None
            else:
                self._shown.append(choice)
                yield tr("New: {entry}", entry=_entry(len(self._shown), choice))

    def meant(self, line: str) -> tuple[Choice, str] | None:
        """The choice that a line starts with, and the rest of the line, for the next question."""
        choices = [*self._shown, *(shortcut.choice for shortcut in self._menu.shortcuts())]
        words = line.split()
        for count in range(len(words), 0, -1):
            typed, rest = " ".join(words[:count]), " ".join(words[count:])
            # Exactly first: Ann and Ann! may both be on the list.
            for key in (name_key, _squeezed):
                for choice in choices:
                    if _is_called(choice, typed, key, alone=not rest):
                        return choice, rest
        for choice in choices:
            if command_of(line) == choice.word:
                return choice, ""
        for number, choice in enumerate(self._shown, 1):
            short = [str(number), _squeezed(choice.label.split()[0])]
            short += [choice.word[0]] if choice.word in ("yes", "no") else []
            if words and _squeezed(words[0]) in filter(None, short):
                return choice, " ".join(words[1:])
        return None


def _is_called(choice: Choice, typed: str, key: Callable[[str], str], alone: bool) -> bool:
    """In `rounds 13`, 13 is a value for the option, also if its label is "Rounds: 13"."""
    names = [choice.word, choice.name or choice.label]
    if alone and ":" in typed:
        names.append(choice.label)
    return key(typed) in filter(None, map(key, names))


def _squeezed(text: str) -> str:
    return "".join(filter(str.isalnum, name_key(text)))


def _entry(number: int, choice: Choice) -> str:
    return f"{number}. {choice.label} [{choice.word}]" + (f": {choice.note}" if choice.note else "")


# JOINED

COMMANDS = Phrase("Type an answer like (12/6+4)*4, a step like 12/6, undo, hint, pass or quit.")


async def practise(lines: Lines, shown: PracticePresenter) -> None:
    lines.say(str(COMMANDS), shown.situation())
    # The next hand comes by itself, so one who asks for it does not mean to give it up.
    dealt_unasked = False
    while True:
        line = await lines.answer() or "help"
        word = command_of(line)
        if word == "next" and dealt_unasked:
            lines.say(shown.situation(), tr("That is the next hand. To give it up, type pass."))
            continue
        dealt_unasked &= word in ("help", "?")
        try:
            lines.say(*_reply(shown, line))
        except Misread as problem:
            lines.say(str(problem))
        if shown.outcome:
            shown.deal()
            lines.say(shown.streaks(), shown.situation())
            dealt_unasked = word != "next"


def _reply(shown: PracticePresenter, line: str) -> list[str]:
    match command_of(line):
        case "help" | "?":
            return [str(COMMANDS)]
        case "rules":
            return shown.rules()
        case "look":
            return [shown.situation()]
        case "hint":
            return [shown.hint()]
        case _:
            entered = shown.reader.read(line)
            return [entered if isinstance(entered, str) else shown.settle(entered).text]


# JOINED

BACK = ("back", "leave", "esc")
HELP = ("help", "list", "rooms", "?")


class Plain(Frontend):
    symbols = False

    def __init__(self, ascii_only: bool) -> None:
        super().__init__()
        self.lines = Lines(ascii_only)
        self.piped = self.lines.piped

    @property
    def input_closed(self) -> bool:
        return self.lines.ended

    def changed(self) -> None:
        self.lines.wake()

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

    async def show_meet(self, shown: MeetPresenter) -> None:
        await PlainMeet(self, self.lines, shown).run()
