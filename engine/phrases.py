"""Pieces of the sentences that players are shown."""

from collections.abc import Iterable


def series(words: Iterable[str], joiner: str = "and") -> str:
    """One or more words as a sentence has them: `a, b and c`."""
    *most, last = words
    return f"{', '.join(most)} {joiner} {last}" if most else last
