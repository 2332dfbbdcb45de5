"""Normalising typed keys and commands across keyboard layouts and languages."""

import re
import unicodedata
from collections.abc import Iterator

from ...language import Phrase

_QWERTY = "qwertyuiopasdfghjklzxcvbnm"
# The letters on the same keys in Russian, Ukrainian, Greek, Hebrew and Arabic. A space stands for a
# key that gives no letter, or none that is new.
_OTHER_LAYOUTS = (
    "йцукенгшщзфывапролдячсмить",
    "           і              ",
    " ςερτυθιοπασδφγηξκλζχψωβνμ",
    "  קראטוןםפשדגכעיחלךזסבהנמצ",
    "ضصثقفغعهخحشسيبلاتنمئءؤر ىة",
)
_TO_QWERTY = {
    ord(letter): latin
    for layout in _OTHER_LAYOUTS
    for letter, latin in zip(layout, _QWERTY, strict=True)
    if letter != " "
}


# The English word of a command always works. The translation of its phrase is a comma-separated
# list of the words that also work in that language. No label shares these phrases.
_COMMANDS = {
    "yes": Phrase("yes, y, ok"),
    "no": Phrase("no, n"),
    "pass": Phrase("pass, give up, skip"),
    "hint": Phrase("hint, clue"),
    "draw": Phrase("draw, deal"),
    "take": Phrase("take, pick up"),
    "discard": Phrase("discard, drop"),
    "undo": Phrase("undo, take back"),
    "impossible": Phrase("impossible, no solution"),
    "moves": Phrase("moves, list"),
    "help": Phrase("help, commands"),
    "rules": Phrase("rules, how to play"),
    "start": Phrase("start, begin"),
    "review": Phrase("review, recap"),
    "back": Phrase("back, return"),
    "leave": Phrase("leave, exit"),
}


def normalise_word(text: str) -> str:
    """Normalise case, character width and spaces, and drop final punctuation that phones add."""
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    return plain.rstrip(".!?。 ") or plain


def to_latin_keys(text: str) -> str:
    """Return what the same keys give on an English keyboard. Digits of any script become 0-9."""
    letters = normalise_word(text).translate(_TO_QWERTY) or text
    return "".join(str(int(char)) if char.isdecimal() else char for char in letters)


def parse_command(text: str) -> str:
    """Like `normalise_word`, but translate a command in the reader's language into English."""
    word = normalise_word(text)
    if word in _COMMANDS:
        return word
    unaccented = strip_accents(word)
    return next((command for command in _COMMANDS if unaccented in _translations(command)), word)


def strip_command(command: str, text: str) -> str:
    """Remove a leading command in either language. Chinese puts no space after it."""
    unaccented = strip_accents(text)
    for word in sorted([command, *_translations(command)], key=len, reverse=True):
        if unaccented.startswith(word):
            return unaccented.removeprefix(word)
    return text


def _translations(command: str) -> Iterator[str]:
    phrase = _COMMANDS[command]
    if (words := str(phrase)) != phrase.template:
        yield from filter(None, map(strip_accents, re.split("[,、]", normalise_word(words))))


def strip_accents(word: str) -> str:
    """Remove accents, which few people type in a hurry, and an opening ¡ or ¿."""
    letters = unicodedata.normalize("NFD", word.strip().lstrip("¡¿"))
    return "".join(char for char in letters if not "\u0300" <= char <= "\u036f")
