"""A menu in lines: listing it, and finding the choice that was typed."""

from collections.abc import Sequence

from ....language import tr
from ....protocol.text import name_key
from ...app.frontend import Choice, Menu


def listed(menu: Menu, choices: Sequence[Choice]) -> list[str]:
    head = [*filter(None, [menu.problem, menu.title]), *menu.text()]
    if menu.any_number:
        numbers = [f"{choice.label}: {choice.note}" for choice in choices if choice.note]
        return [*head, *numbers, tr("Type any number.")]
    entries = [entry(number, choice) for number, choice in enumerate(choices, 1)]
    return [*head, *entries, tr("Type a number, or the word in brackets.")]


def entry(number: int, choice: Choice) -> str:
    return f"{number}. {choice.label} [{choice.word}]" + (f": {choice.note}" if choice.note else "")


def meant(line: str, choices: Sequence[Choice]) -> tuple[Choice, str] | None:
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
