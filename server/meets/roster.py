"""A class's names: tidied, told apart, shortened for all to see, and found as pupils type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from ...engine.game import Refused
from ...language import tr
from ...protocol import limits
from ...protocol.errors import BadRequest
from ...protocol.text import check_new_name, lookalike_key, search_key, strip_controls
from ..storage.shapes import RosterEntry

# It leaves room in a name for an initial and a number.
LONGEST_GIVEN_NAME = limits.MAX_NAME_LENGTH - 8
_LEFT_OUT = re.compile("[- .,'’()\u0300-\u036f]")


def roster_of(typed: Iterable[str]) -> list[RosterEntry]:
    """Raises `Refused` for a list that cannot be one."""
    names = [name for name in map(_tidied, typed) if name]
    if len(names) > limits.MAX_MEMBERS:
        message = tr("A roster can have {most} names at most.", most=limits.MAX_MEMBERS)
        raise Refused("bad_option", message)
    shorts = _numbered(_shortened(names), "{} {}")
    for name, short in zip(names, shorts, strict=True):
        try:
            check_new_name(short)
        except BadRequest as error:
            message = tr("The roster has {name!r}. {why}", name=name, why=error.message)
            raise Refused("bad_option", message) from None
    return list(map(RosterEntry, _numbered(names, "{} ({})"), shorts))


def find(roster: Sequence[RosterEntry], typed: str) -> int | None:
    """Which entry this name is, in short, in full or as a given name, if it fits only one."""
    wanted = _letters(typed)
    for form in (_short_of, _full_of, _given_of):
        found = [n for n, each in enumerate(roster) if each.name and _letters(form(each)) == wanted]
        if len(found) == 1:
            return found[0]
    return None


def _short_of(entry: RosterEntry) -> str:
    return entry.short


def _full_of(entry: RosterEntry) -> str:
    return re.sub(r" \(\d+\)$", "", entry.name)


def _given_of(entry: RosterEntry) -> str:
    return entry.name.partition(" ")[0]


@lru_cache(maxsize=4 * limits.MAX_MEMBERS)  # each `join` looks through the whole roster
def _letters(name: str) -> str:
    """Children leave out full stops, spaces and the accents of Latin letters."""
    if name.isascii():
        return _LEFT_OUT.sub("", name.lower())
    return lookalike_key(_LEFT_OUT.sub("", unicodedata.normalize("NFD", search_key(name))))


def _tidied(typed: str) -> str:
    name = strip_controls(" ".join(typed.split()))
    if len(name) > limits.MAX_ROSTER_NAME_LENGTH:
        message = tr("The roster has {start!r}…, which is too long for a name.", start=name[:30])
        raise Refused("bad_option", message)
    family, comma, given = unicodedata.normalize("NFC", name).partition(",")
    return " ".join((f"{given} {family}" if comma else family).replace(",", " ").split())


def _shortened(names: list[str]) -> list[str]:
    """Each in the shortest form that no other name has among its own, or else in its longest."""
    forms = {_letters(name): {_letters(form): form for form in _forms(name)} for name in names}
    shared = Counter(look for its in forms.values() for look in its)

    def shortest(its: dict[str, str]) -> str:
        own = (form for look, form in its.items() if shared[look] == 1)
        return next(own, its[max(its, key=len)])

    return [shortest(forms[_letters(name)]) for name in names]


def _forms(name: str) -> Iterator[str]:
    """Ann K., Ann Ki., Ann Kim; and then with the initials of her middle names."""
    given, *others = name.split()
    if not others:
        yield given[: limits.MAX_NAME_LENGTH - 4]
        return
    *middle, family = others
    start = given[:LONGEST_GIVEN_NAME]
    for end in range(1, len(family) + 1):
        whole_letters = end == len(family) or not unicodedata.category(family[end]).startswith("M")
        form = f"{start} {family[:end]}{'.' if end < len(family) else ''}"
        if whole_letters and len(form) <= limits.MAX_NAME_LENGTH - 4:
            yield form
    initials = " ".join(f"{word[0]}." for word in (*middle, family))
    yield f"{start} {initials}"[: limits.MAX_NAME_LENGTH - 4]


def _numbered(names: list[str], pattern: str) -> list[str]:
    """The second of two alike, and the third, get a number that makes no other name of the list."""
    taken, seen, numbered = set(map(_letters, names)), set[str](), list[str]()
    for name in names:
        new, number = name, 1
        while _letters(new) in (taken if number > 1 else seen):
            number += 1
            new = pattern.format(name, number)
        seen.add(_letters(new))
        taken.add(_letters(new))
        numbered.append(new)
    return numbered
