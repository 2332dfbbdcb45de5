"""What people put around their arithmetic: quotes, "equals 24", a full stop, a smile."""

import re

LONGEST = 200
_BARE = "0123456789+-*/() "

# Patterns are compiled on first use, to keep the import cheap.
_QUOTES = "\"'`“”„‘’«»「」"
_SIGNS = r"[=＝]\s*[=＝>＞]+|[-－]+[>＞]|[→⇒⟶➡]\ufe0f?"
_WORDS = r"等于|(?<![a-z])(?:equals?|is|makes|gives|es|da)(?![a-z])"
_EQUALS = rf"(?i)\s*+(?:{_SIGNS}|{_WORDS})"
_EMOJI = r"\u2600-\u2714\u2728\u2764\u2b50\ufe0f\u200d\U0001f300-\U0001faff"
_FLOURISH = rf"\s.．。…?？,，;；~～{_QUOTES}{_EMOJI}"
_END = rf"(?<=[\w)\]}}）］｝】=＝])[{_FLOURISH}]++$"
# Only after a result: straight after a card, ! would be a factorial, and :) a division.
_CHEER = rf"([=＝]\s*+-?\d*+(?:[.,/]\d++)?)(?:[:;]-?[)D]|[{_FLOURISH}!！‼])++$"


def trimmed(text: str) -> str:
    """The text in a form that every release reads, and that trimming again does not change.

    That matters because the moves of a game are checked by each player's own cardhall.
    """
    if len(text) > LONGEST or not text.strip(_BARE):
        return text
    while (tidy := _trimmed_once(text.strip())) != text.strip():
        text = tidy
    return text


def _trimmed_once(text: str) -> str:
    text = re.sub(_END, "", text).lstrip(_QUOTES)
    text = re.sub(_EQUALS, "=", text)
    text = re.sub(_CHEER, r"\1", text)
    return re.sub(r"(?i)^(answer\s*)?[=＝](?=.)", "", text)
