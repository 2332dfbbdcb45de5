"""A guest's character set and language, by the locale that their ssh has sent."""

import codecs
import locale
import re
from collections.abc import Mapping
from typing import NamedTuple

from ....language.catalogues import offered, tag_for, wishes_in

# Only these, since Python also has codecs that are no character sets.
KNOWN = re.compile(
    r"iso-?8859-?(\d+)|koi8-[ru]|cp125\d|euc-?(?:jp|kr)|gb(?:k|2312|18030)|big5|sjis"
)


class Charset(NamedTuple):
    encoding: str
    # Whether it has the suits and the lines of boxes.
    symbols: bool


def charset_of(environment: Mapping[str, str]) -> Charset:
    named = (environment.get(name) for name in ("LC_ALL", "LC_CTYPE", "LANG"))
    name = next(filter(None, named), "UTF-8")[:64]
    if "utf" in name.lower():
        return Charset("utf-8", symbols=True)
    # "C" says nothing of the terminal, and today's are UTF-8.
    codeset = locale.normalize(name).partition(".")[2].partition("@")[0].lower()
    if known := KNOWN.fullmatch(codeset):
        try:
            return Charset(
                codecs.lookup(f"iso8859-{known[1]}" if known[1] else codeset).name, False
            )
        except LookupError:
            pass
    return Charset("utf-8", symbols=False)


def language_of(environment: Mapping[str, str], charset: Charset) -> str:
    tag = tag_for(wishes_in(environment)[:20]) or "en"
    name = offered().get(tag, "")
    return tag if name.encode(charset.encoding, "ignore").decode(charset.encoding) == name else "en"
