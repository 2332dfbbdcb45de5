"""Cleaning up text that a client has sent."""

from ..protocol.text import MAX_NAME_CODE_POINTS, one_line


def lookup_text(text: str) -> str:
    """Clean a name or code that is to be looked up, and cut it where it is too long to match.

    A lookup normalises its text, which takes quadratic time.
    """
    return one_line(text, MAX_NAME_CODE_POINTS + 1)
