"""What a reader takes for one character: Unicode's grapheme clusters (UAX #29)."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regex import Pattern

# In code points. The longest emoji has ten, and so has about the longest Indic conjunct.
LONGEST_CLUSTER = 12

# Latin letters, punctuation, arrows, borders and suits: all visible, and none joins its neighbour.
_PLAIN = re.compile("[ -~\xa0-\xac\xae-\u02ff\u2010-\u2027\u2190-\u2319\u2500-\u27ff]*")
# \X alone would do, but for each flag in a row it counts back over all those before it.
_CLUSTER = r"\p{Regional_Indicator}{2}(?![\p{GCB=Extend}\p{GCB=ZWJ}\p{GCB=SpacingMark}])|\X"


def is_plain(text: str) -> bool:
    """If so, each code point is a cluster. Most of what is drawn is plain."""
    return _PLAIN.fullmatch(text) is not None


def clusters(text: str) -> list[str]:
    return list(text) if is_plain(text) else unicode_pattern(_CLUSTER).findall(text)


@cache
def unicode_pattern(pattern: str) -> "Pattern[str]":
    """A pattern with Unicode's properties, which `re` lacks. Most commands never need one."""
    import regex

    return regex.compile(pattern)
