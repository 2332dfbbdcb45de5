"""Splitting a typed answer into tokens: numbers, operators and brackets."""

import re
import unicodedata
from typing import NamedTuple

from ...language import Phrase, tr
from .expression import Number

MAX_ANSWER_LENGTH = 200
_BASIC_CHARACTERS = "0123456789+-*/() "

# The patterns in this file are compiled on first use, to keep the import fast.
# These match what people add to an answer: quotes, words for "equals", punctuation and emoji.
_QUOTES = "\"'`“”„‘’«»「」"
_EQUALS_SIGNS = r"[=＝]\s*[=＝>＞]+|[-－]+[>＞]|[→⇒⟶➡]\ufe0f?"
_EQUALS_WORDS = r"等于|(?<![a-z])(?:equals?|is|makes|gives|es|da)(?![a-z])"
_EQUALS = rf"(?i)\s*+(?:{_EQUALS_SIGNS}|{_EQUALS_WORDS})"
_EMOJI = r"\u2600-\u2714\u2728\u2764\u2b50\ufe0f\u200d\U0001f300-\U0001faff"
_DECORATION = rf"\s.．。…?？,，;；~～{_QUOTES}{_EMOJI}"
_TRAILING_DECORATION = rf"(?<=[\w)\]}}）］｝】=＝])[{_DECORATION}]++$"
# `!` and `:)` are dropped only after a result. After a card they are a factorial and a division.
_DECORATION_AFTER_RESULT = rf"([=＝]\s*+-?\d*+(?:[.,/]\d++)?)(?:[:;]-?[)D]|[{_DECORATION}!！‼])++$"

# Each ASCII symbol, with the other characters that people type for it.
_LOOKALIKES = {
    "*": "xXｘＸ×·∙⋅•・･∗✕✖⨯хХ",
    "/": "÷:：∶∕⁄➗",
    "-": "−–—‐‑‒﹣ー➖",
    "+": "➕﹢",
    "(": "﹙",
    ")": "﹚",
    "[": "【〔",
    "]": "】〕",
    # Invisible characters that come with pasted text and with emoji.
    " ": "\u200b\u200e\u200f\u2060\ufe0e\ufe0f\ufeff",
}
# Maps full-width characters and look-alikes to ASCII. NFKC would read 5² as 52. Each character
# maps to exactly one, so that the positions in error messages stay right.
_TO_ASCII = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)} | {
    ord(spelling): plain for plain, spellings in _LOOKALIKES.items() for spelling in spellings
}
_RANKS = {"A": 1, "J": 11, "Q": 12, "K": 13}
_CLOSING_BRACKETS = {"(": ")", "[": "]", "{": "}"}

# What may come before and after the expression: `answer:`, `24 =` and `= 24`. The `:` is a `/`
# by the time that these are matched.
_ANSWER_PREFIX = r"(?i)\s*(answer\s*/\s*)?(24\s*=(?!\s*$))?"
_STATED_RESULT = r"=\s*+(-?\s*+\d+([.,/]\d+)?\s*)?$"
_NOT_ALLOWED = {
    r"[\^⁰¹²³⁴-⁹]|\*\s*\*|pow\b": Phrase("Powers are not allowed: use only + - * / and brackets."),
    r"/\s*/": Phrase("Whole-number division (//) is not allowed: use only + - * / and brackets."),
    r"%|(?<![a-z])mod(?![a-z])": Phrase(
        "Remainders and percentages (%) are not allowed: use only + - * / and brackets."
    ),
    r"!": Phrase("Factorials (!) are not allowed: use only + - * / and brackets."),
    r"[√∛∜]|sqrt|cbrt|root": Phrase("Roots are not allowed: use only + - * / and brackets."),
    # Several commas are more likely a list of the cards.
    r"\.\d|^[^,]*\d,\d[^,]*$": Phrase("Decimals are not allowed: use only + - * / and brackets."),
}


class ParseError(Exception):
    """Raised for text that is not arithmetic of this game. The message is for the player."""

    def __init__(self, message: str, reason: str = "unreadable") -> None:
        super().__init__(message)
        self.reason = reason


class Token(NamedTuple):
    """A number or one of `+-*/()`. `place` is its position in the text, counted from 1."""

    value: Number | str
    place: int


def normalise_answer(text: str) -> str:
    """Remove quotes, emoji and the like around an answer, and write any "equals" as `=`.

    The result is what gets stored. Each player's own cardhall replays the moves to check the deal,
    so every release must be able to read it, and normalising it again must not change it.
    """
    if len(text) > MAX_ANSWER_LENGTH or not text.strip(_BASIC_CHARACTERS):
        return text
    while (normalised := _normalise_once(text.strip())) != text.strip():
        text = normalised
    return text


def tokenise(text: str) -> list[Token]:
    """Return the tokens of `text`, whose brackets must balance, or raise `ParseError`."""
    ascii_text = _to_ascii(text)
    prefix = re.match(_ANSWER_PREFIX, ascii_text)
    start = prefix.end() if prefix else 0
    ascii_text = re.sub(_STATED_RESULT, "", ascii_text[start:])
    for pattern, message in _NOT_ALLOWED.items():
        if re.search(pattern, ascii_text, re.IGNORECASE):
            raise ParseError(str(message), "not_allowed")
    if len(text) > MAX_ANSWER_LENGTH:
        raise ParseError(
            tr("That is too long: an answer has at most {most} characters.", most=MAX_ANSWER_LENGTH)
        )

    tokens: list[Token] = []
    unclosed: list[tuple[str, int]] = []
    for match in re.finditer(r"\d+|[A-Za-z]+|\S", ascii_text):
        word, place = match[0], start + match.start() + 1
        if word.isdecimal():
            tokens.append(Token(int(word), place))
        elif word.upper() in _RANKS:
            tokens.append(Token(_RANKS[word.upper()], place))
        elif word in ("+", "-", "*", "/"):
            tokens.append(Token(word, place))
        elif word in _CLOSING_BRACKETS:
            unclosed.append((word, place))
            tokens.append(Token("(", place))
        elif word in _CLOSING_BRACKETS.values():
            if not unclosed or _CLOSING_BRACKETS[unclosed.pop()[0]] != word:
                raise ParseError(
                    tr(
                        "The {bracket} at character {place} has no bracket to match it.",
                        bracket=word,
                        place=place,
                    )
                )
            tokens.append(Token(")", place))
        else:
            raise ParseError(
                tr(
                    "Cannot read {text} at character {place}: use the cards, + - * / and brackets.",
                    text=_quote(word),
                    place=place,
                )
            )
    if unclosed:
        bracket, place = unclosed[-1]
        raise ParseError(
            tr("The {bracket} at character {place} is never closed.", bracket=bracket, place=place)
        )
    return tokens


def stated_result(text: str) -> str | None:
    """Return the number after a final `=`, in a form that `Fraction` parses, or None."""
    ending = re.search(_STATED_RESULT, _to_ascii(text))
    return "".join(ending[1].split()).replace(",", ".") if ending and ending[1] else None


def _normalise_once(text: str) -> str:
    text = re.sub(_TRAILING_DECORATION, "", text).lstrip(_QUOTES)
    text = re.sub(_EQUALS, "=", text)
    text = re.sub(_DECORATION_AFTER_RESULT, r"\1", text)
    return re.sub(r"(?i)^(answer\s*)?[=＝](?=.)", "", text)


def _to_ascii(text: str) -> str:
    # The cut ensures that overlong text costs no more work than an answer can.
    return normalise_answer(text)[:MAX_ANSWER_LENGTH].translate(_TO_ASCII)


def _quote(word: str) -> str:
    """Quote a word for a message, or give the code of a character that would upset the screen."""
    if unicodedata.category(word[0])[0] in "CMZ":
        return f"U+{ord(word[0]):04X}"
    return f"'{word[:20]}'"
