"""A menu in lines: listing it, and finding the choice that was typed."""

from collections.abc import Callable, Iterator

from ....language import listing, tr
from ....protocol.text import name_key
from ...app.frontend import Choice, Menu
from ...games.typed import command_of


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
            entries.append(tr("Also: {words}.", words=listing(words)))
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
