"""Translating sentences into the reader's language.

A sentence is one template with named fields, never pieces that code joins:

    tr("{name} sat down", name=name)
    tr_count("{count} room is open.", "{count} rooms are open.", len(rooms))

Both use the language that `use_language` has set for the current task, which is English by default.
For a sentence that is written before its reader is known, such as a constant or a message to
several guests, use a `Phrase`.
"""

from collections.abc import Generator, Iterable, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations as Language

ENGLISH = Language()
# Each asyncio task, and each callback that it schedules, has its own value.
current_language = ContextVar("language", default=ENGLISH)


@contextmanager
def use_language(language: Language) -> Generator[None]:
    """Make `tr` translate into `language` inside the `with` block."""
    token = current_language.set(language)
    try:
        yield
    finally:
        current_language.reset(token)


def tr(template: str, /, **fields: object) -> str:
    """Translate the English `template` into the current language, and fill in its fields."""
    return current_language.get().gettext(template).format_map(fields)


def tr_count(one: str, several: str, count: int, /, **fields: object) -> str:
    """Like `tr`, in the singular or plural form that `count` needs. `count` is also a field."""
    return current_language.get().ngettext(one, several, count).format(count=count, **fields)


class Phrase:
    """A sentence that is translated later, each time that `str` is called on it."""

    __slots__ = ("fields", "template")

    def __init__(self, template: str, /, **fields: object) -> None:
        self.template = template
        self.fields = fields

    def __str__(self) -> str:
        return tr(self.template, **self.fields)

    def translate(self, language: Language) -> str:
        with use_language(language):
            return str(self)


def tr_with(phrase: Phrase, fields: Mapping[str, object]) -> str:
    """Translate a phrase with these fields in the place of its own."""
    return tr(phrase.template, **fields)


def join_commas(words: Iterable[str]) -> str:
    """Return `a, b, c`, with the current language's comma."""
    return tr(", ").join(words)


def join_and(words: Iterable[str]) -> str:
    """Return `a, b and c` in the current language. There must be at least one word."""
    *most, last = words
    return tr("{most} and {last}", most=join_commas(most), last=last) if most else last


def join_or(words: Iterable[str]) -> str:
    """Return `a, b or c` in the current language. There must be at least one word."""
    *most, last = words
    return tr("{most} or {last}", most=join_commas(most), last=last) if most else last
