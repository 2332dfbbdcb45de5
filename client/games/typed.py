"""What someone means by a key or a word, whatever their keyboard is set to."""

import unicodedata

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


def word_of(text: str) -> str:
    """In small letters of the usual width, without the full stop that a phone or a habit adds."""
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    return plain.rstrip(".!?。 ") or plain


def in_latin(text: str) -> str:
    """What these keys would have given on an English keyboard. Digits of any script are 0 to 9."""
    letters = word_of(text).translate(_SAME_KEY) or text
    return "".join(str(int(char)) if char.isdecimal() else char for char in letters)
