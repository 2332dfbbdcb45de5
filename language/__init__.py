"""Putting sentences into the reader's language.

A sentence is one template with named fields, never pieces that code joins:

    tr("{name} sat down", name=name)
    tr_count("{count} room is open.", "{count} rooms are open.", len(rooms))

Both use the language that `use_language` has set for this task, which is English unless a
connection or a screen has chosen another. A sentence that is written before its reader is known,
such as a constant or a message to several guests, is a `Phrase`.
"""

from collections.abc import Generator, Iterable
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations as Language

ENGLISH = Language()
# Each asyncio task, and each callback that it schedules, has its own value.
current = ContextVar("language", default=ENGLISH)


@contextmanager
def use_language(language: Language) -> Generator[None]:
    before = current.set(language)
    try:
        yield
    finally:
        current.reset(before)


def tr(template: str, /, **fields: object) -> str:
    return current.get().gettext(template).format_map(fields)


def tr_count(one: str, several: str, count: int, /, **fields: object) -> str:
    """`count` chooses the form, and is a field too."""
    return current.get().ngettext(one, several, count).format(count=count, **fields)


class Phrase:
    """A sentence that is translated only when it is read, by `str`."""

    __slots__ = ("fields", "template")

    def __init__(self, template: str, /, **fields: object) -> None:
        self.template = template
        self.fields = fields

    def __str__(self) -> str:
        return tr(self.template, **self.fields)

    def translate(self, language: Language) -> str:
        with use_language(language):
            return str(self)


def join_commas(words: Iterable[str]) -> str:
    """`a, b, c`."""
    return tr(", ").join(words)


def join_and(words: Iterable[str]) -> str:
    """One or more words: `a, b and c`."""
    *most, last = words
    return tr("{most} and {last}", most=join_commas(most), last=last) if most else last


def join_or(words: Iterable[str]) -> str:
    """One or more words: `a, b or c`."""
    *most, last = words
    return tr("{most} or {last}", most=join_commas(most), last=last) if most else last
