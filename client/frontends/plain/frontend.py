"""Plain mode, as the flows see it: questions, menus, replays and practice in lines."""

from collections.abc import Callable, Sequence
from typing import Any

from ....engine.cards import values_of
from ....engine.twenty_four.practice import Practice
from ....protocol.text import name_key
from ...app.frontend import Choice, Frontend, Menu
from ...app.replays import Moment
from ...app.session import Session
from ...errors import Quit
from ...games.twenty_four.practice import describe, outcome_of
from ...games.twenty_four.words import TwentyFourWords
from ...games.words import Misread, Voice
from .lines import Lines
from .room import PlainRoom

BACK = ("back", "leave", "esc")


class Plain(Frontend):
    symbols = False

    def __init__(self, ascii_only: bool) -> None:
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

    async def ask(
        self,
        question: str,
        default: str = "",
        problem: str = "",
        secret: bool = False,
        until: Callable[[], bool] = bool,
    ) -> str | None:
        if not self.lines.has_more:
            self.lines.say(
                *filter(None, [problem, question + (f" [{default}]" if default else "")])
            )
        line = await self._next(until, secret)
        return None if line is None else line or default

    async def choose(self, menu: Menu) -> Any:
        lines, shown = self.lines, list(menu.choices())
        if menu.until():
            return None
        if not lines.has_more:
            self._list(menu, shown)

        def closed() -> bool:
            """Also tells of new choices. Those that were listed keep their numbers."""
            for choice in menu.choices():
                known = [each.word for each in shown]
                if choice.word in known:
                    shown[known.index(choice.word)] = choice
                else:
                    shown.append(choice)
                    lines.say(f"New: {_entry(len(shown), choice)}")
            return menu.until()

        while (line := await self._next(closed)) is not None:
            if menu.any_number and line[:1].isdigit():
                for part in reversed(line.split(maxsplit=1)):
                    lines.put_back(part)
                return menu.any_number
            if found := _meant(line, shown):
                if found[1]:
                    lines.put_back(found[1])
                return found[0].value
            if line.lower() in BACK:
                break
            if self.piped and menu.assumed is not None:
                lines.put_back(line)
                return menu.assumed
            if line.lower() in ("help", "list", "rooms", "?"):
                self._list(menu, shown := list(menu.choices()))
            elif line:
                lines.say(f"{line[:30]!r} is not on the list: type a number, help, back or quit.")
        return None

    async def read(self, title: str, lines: list[str], until: Callable[[], bool] = bool) -> None:
        self.lines.say(f"{title}:", *lines)

    async def replay(self, title: str, moments: list[Moment]) -> None:
        at, last = 0, len(moments) - 1
        self.lines.say(f"{title}. Type next (or just Enter), back, start, end, all, or done.")
        while True:
            self.lines.say(
                f"Step {at + 1} of {last + 1}", *moments[at].happened, *moments[at].table
            )
            line = (await self.lines.next() or "next").lower()
            if line == "all" or self.lines.ended:
                for happened, table in moments[at + 1 :]:
                    self.lines.say(*happened, *table)
            if line in ("all", "done", "quit"):
                return
            steps = {"next": at + 1, "back": at - 1, "start": 0, "end": last}
            at = max(0, min(last, next((to for w, to in steps.items() if w.startswith(line)), at)))

    async def practise(self, practice: Practice) -> None:
        say, voice = self.lines.say, Voice([], None, symbols=False)
        commands = "Type an answer like (12/6+4)*4, a step like 12/6, undo, hint, pass or quit."
        say(commands)
        while True:
            values = " ".join(map(str, values_of(practice.cards)))
            say(f"{voice.cards(practice.cards)} ({describe(practice)}). Make 24 from {values}.")
            words, outcome = TwentyFourWords({"cards": practice.cards}, voice), ""
            while not outcome:
                line = await self._next() or "help"
                try:
                    if line.lower() in ("hint", "help"):
                        say(practice.hint() if line.lower() == "hint" else commands)
                    elif isinstance(entered := words.read(line), str):
                        say(entered)
                    else:
                        outcome = outcome_of(practice, entered, voice)
                except Misread as problem:
                    say(str(problem))
            say(outcome, f"Streak {practice.streak}, best {practice.best}.")
            practice.deal()

    async def sit(self, session: Session) -> None:
        await PlainRoom(self, self.lines, session).run()

    async def _next(self, until: Callable[[], bool] = bool, secret: bool = False) -> str | None:
        line = await self.lines.next(until, secret)
        if line and line.lower() == "quit":
            raise Quit
        return line

    def _list(self, menu: Menu, choices: Sequence[Choice]) -> None:
        self.lines.say(*filter(None, [menu.problem, menu.title]), *menu.text())
        if menu.any_number:
            self.lines.say(*(f"{c.label}: {c.note}" for c in choices if c.note), "Type any number.")
            return
        self.lines.say(*(_entry(number, choice) for number, choice in enumerate(choices, 1)))
        self.lines.say("Type a number, or the word in brackets.")


def _entry(number: int, choice: Choice) -> str:
    return f"{number}. {choice.label} [{choice.word}]" + (f": {choice.note}" if choice.note else "")


def _meant(line: str, choices: Sequence[Choice]) -> tuple[Choice, str] | None:
    """The choice that a line starts with, and the rest of the line, for the next question."""

    def key(text: str) -> str:
        return "".join(filter(str.isalnum, name_key(text)))

    words = line.split()
    for count in range(len(words), 0, -1):
        typed, rest = key("".join(words[:count])), " ".join(words[count:])
        for choice in choices:
            if typed and typed in (key(choice.word), key(choice.label)):
                return choice, rest
    for number, choice in enumerate(choices, 1):
        short = [str(number), choice.word[0]] if choice.word in ("yes", "no") else [str(number)]
        if words and key(words[0]) in [*short, key(choice.label.split()[0])]:
            return choice, " ".join(words[1:])
    return None
