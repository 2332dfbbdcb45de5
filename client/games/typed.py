"""What someone means by a key or a word, whatever their keyboard is set to."""

import re
import unicodedata
from collections.abc import Iterator

from ...language import Phrase

_LATIN = "qwertyuiopasdfghjklzxcvbnm"
# What the same keys give in other layouts. A space stands for one that gives no letter.
_LAYOUTS = (
    "йцукенгшщзфывапролдячсмить",
    "           і              ",
    " ςερτυθιοπασδφγηξκλζχψωβνμ",
    "  קראטוןםפשדגכעיחלךזסבהנמצ",
    "ضصثقفغعهخحشسيبلاتنمئءؤر ىة",
)
_SAME_KEY = {
    ord(letter): latin
    for layout in _LAYOUTS
    for letter, latin in zip(layout, _LATIN, strict=True)
    if letter != " "
}


# Besides the English word, which always works, a command is understood by its translation: a list,
# with commas, of all that people may type for it. No label shares these entries.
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
    "help": Phrase("help, commands"),
    "rules": Phrase("rules, how to play"),
    "start": Phrase("start, begin"),
    "review": Phrase("review, recap"),
    "back": Phrase("back, return"),
    "leave": Phrase("leave, exit"),
}


def word_of(text: str) -> str:
    """In small letters of the usual width, without the full stop that a phone or a habit adds."""
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    return plain.rstrip(".!?。 ") or plain


def in_latin(text: str) -> str:
    """What these keys would have given on an English keyboard. Digits of any script are 0 to 9."""
    letters = word_of(text).translate(_SAME_KEY) or text
    return "".join(str(int(char)) if char.isdecimal() else char for char in letters)


def command_of(text: str) -> str:
    """Like `word_of`, but a command in the reader's language becomes the English one."""
    word = word_of(text)
    if word in _COMMANDS:
        return word
    bare = _bare(word)
    return next((command for command in _COMMANDS if bare in _translations(command)), word)


def without_command(command: str, text: str) -> str:
    """What follows the command, in either language. Chinese puts no space after it."""
    bare = _bare(text)
    for word in sorted([command, *_translations(command)], key=len, reverse=True):
        if bare.startswith(word):
            return bare.removeprefix(word)
    return text


def _translations(command: str) -> Iterator[str]:
    phrase = _COMMANDS[command]
    if (words := str(phrase)) != phrase.template:
        yield from filter(None, map(_bare, re.split("[,、]", word_of(words))))


def _bare(word: str) -> str:
    """Without accents, which few people type in a hurry, or an opening ¡ or ¿."""
    letters = unicodedata.normalize("NFD", word.strip().lstrip("¡¿"))
    return "".join(char for char in letters if not "\u0300" <= char <= "\u036f")
