"""Which language this run speaks: the one asked for, or at a terminal the reader's own."""

import os
import sys

import click

from ...client.app.language import ChosenLanguage
from ...language import ENGLISH, Language, Phrase, any_of, current, tr
from ...language.catalogues import offered, tag_for, wishes_in, wishes_of_windows
from ..home import recall

# What click says itself, marked so that the catalogues have it.
CLICK_SAYS = (
    Phrase("No such command {name!r}."),
    Phrase("No such option {name!r}."),
    Phrase("Did you mean {possibility}?"),
    Phrase("(Did you mean one of: {possibilities}?)"),
    Phrase("Missing argument"),
    Phrase("Got unexpected extra argument ({args})"),
    Phrase("Got unexpected extra arguments ({args})"),
    Phrase("Option {name!r} requires an argument."),
    Phrase("Option {name!r} does not take a value."),
    Phrase("Invalid value for {param_hint}: {message}"),
    Phrase("{value!r} is not one of {choices}."),
    Phrase("{value!r} is not a valid {number_type}."),
    Phrase("{value} is not in the range {range}."),
)
ASKED = "cardhall.language"


def speak_as_usual() -> None:
    """A script reads English, wherever it runs."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return
    chosen = recall("language")
    wishes = [chosen] if isinstance(chosen, str) else []
    tag = tag_for([*wishes, *wishes_in(os.environ), *wishes_of_windows()])
    if tag and _can_write(offered().get(tag, "")):
        speak(tag)


def speak_as_asked(context: click.Context, wish: str) -> None:
    if not (tag := tag_for([wish])):
        known = any_of(f"{tag} ({name})" for tag, name in offered().items())
        raise click.UsageError(tr("--language must be {languages}.", languages=known))
    speak(tag)
    context.meta[ASKED] = current.get()


def for_programs() -> Language:
    """Of a CSV file: English, unless this command line has asked for another."""
    return click.get_current_context().meta.get(ASKED, ENGLISH)


def speak(tag: str) -> None:
    language = ChosenLanguage()
    language.change_to(tag)
    current.set(language)

    def counted(one: str, several: str, count: int) -> str:
        return language.gettext(one if count == 1 else several)

    # click asks the process's gettext, which reads only compiled catalogues.
    for module in ("core", "exceptions", "parser", "types"):
        vars(sys.modules[f"click.{module}"]).update(_=language.gettext, ngettext=counted)


def _can_write(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding)
    except UnicodeError:
        return False
    return True
