"""Which language this run speaks: the one asked for, or at a terminal the reader's own."""

import os
import sys
from typing import Any

import click

from ..cli.click_messages import translate_click
from ..client.app.language import ChosenLanguage
from ..language import ENGLISH, Language, current, join_or, tr
from ..language.catalogues import (
    available,
    best_match,
    preferred_by_environment,
    preferred_by_windows,
)
from .home import recall

ASKED = "cardhall.language"


def speak_as_usual() -> None:
    """A script reads English, wherever it runs."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return
    chosen = recall("language")
    wishes = [chosen] if isinstance(chosen, str) else []
    tag = best_match([*wishes, *preferred_by_environment(os.environ), *preferred_by_windows()])
    if tag and _can_write(available().get(tag, "")):
        speak(tag)


def speak_as_asked(context: click.Context, wish: str) -> None:
    if not (tag := best_match([wish])):
        known = join_or(f"{tag} ({name})" for tag, name in available().items())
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
    translate_click(language)
    # A western Windows gives pipes and files a code page in which all Chinese is question marks.
    streams: list[Any] = [sys.stdout, sys.stderr]
    if not _can_write(available().get(tag, "")):
        for stream in streams:
            if not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors=stream.errors)


def _can_write(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding)
    except UnicodeError:
        return False
    return True
