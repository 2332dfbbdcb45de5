"""A class's names: tidied, told apart, shortened for all to see, and found as pupils type them."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ...engine.game import Refused
from ...language import tr
from ...protocol import limits
from ...protocol.errors import BadRequest
from ...protocol.text import check_new_name, harmless, likeness, search_key
from ..storage.shapes import Listed

# It leaves room in a name for an initial and a number.
LONGEST_GIVEN_NAME = limits.NAME - 8


def roster_of(typed: Iterable[str]) -> list[Listed]:
    """Raises `Refused` for a list that cannot be one."""
    names = [name for name in map(_tidied, typed) if name]
    if len(names) > limits.MEMBERS:
        problem = tr("A roster can have {most} names at most.", most=limits.MEMBERS)
        raise Refused("bad_option", problem)
    shorts = _numbered(_shortened(names), "{} {}")
    for name, short in zip(names, shorts, strict=True):
        try:
            check_new_name(short)
        except BadRequest as why:
            problem = tr("The roster has {name!r}. {why}", name=name, why=why.message)
            raise Refused("bad_option", problem) from None
    return list(map(Listed, _numbered(names, "{} ({})"), shorts))


def find(roster: Sequence[Listed], typed: str) -> int | None:
    """Which entry this name is, in short, in full or as a given name, if it fits only one."""
    wanted = _letters(typed)
    for form in (_short_of, _full_of, _given_of):
        found = [n for n, entry in enumerate(roster) if _letters(form(entry)) == wanted]
        if wanted and len(found) == 1:
            return found[0]
    exact = (n for n, entry in enumerate(roster) if entry.short and entry.short == typed.strip())
    return next(exact, None)


def _short_of(entry: Listed) -> str:
    return entry.short


def _full_of(entry: Listed) -> str:
    return entry.name


def _given_of(entry: Listed) -> str:
    return entry.name.partition(" ")[0]


def _letters(name: str) -> str:
    """Children leave out full stops, spaces and the accents of Latin letters."""
    key = name.lower() if name.isascii() else unicodedata.normalize("NFD", search_key(name))
    return "".join(c for c in key if c not in " .,-'’()" and not "\u0300" <= c <= "\u036f")


def _tidied(typed: str) -> str:
    name = harmless(" ".join(typed.split()))
    if len(name) > limits.ROSTER_NAME:
        problem = tr("The roster has {start!r}…, which is too long for a name.", start=name[:30])
        raise Refused("bad_option", problem)
    family, comma, given = unicodedata.normalize("NFC", name).partition(",")
    return " ".join((f"{given} {family}" if comma else family).replace(",", " ").split())


def _shortened(names: list[str]) -> list[str]:
    """Each in the shortest form that no other name has among its own."""
    forms = {likeness(name): [*_forms(name)] for name in names}
    looks = {key: [*map(likeness, its)] for key, its in forms.items()}
    shared = Counter(look for its in looks.values() for look in set(its))
    shortest = {
        key: next((f for f, look in zip(its, looks[key], strict=True) if shared[look] == 1), its[0])
        for key, its in forms.items()
    }
    return [shortest[likeness(name)] for name in names]


def _forms(name: str) -> Iterator[str]:
    """Ann K., Ann Ki., Ann Kim; and then with the initials of her middle names."""
    given, *others = name.split()
    if not others:
        yield given[: limits.NAME - 4]
        return
    *middle, family = others
    start = given[:LONGEST_GIVEN_NAME]
    for end in range(1, len(family) + 1):
        whole_letters = end == len(family) or not unicodedata.category(family[end]).startswith("M")
        form = f"{start} {family[:end]}{'.' if end < len(family) else ''}"
        if whole_letters and len(form) <= limits.NAME - 4:
            yield form
    initials = " ".join(f"{word[0]}." for word in (*middle, family))
    yield f"{start} {initials}"[: limits.NAME - 4]


def _numbered(names: list[str], pattern: str) -> list[str]:
    """The second of two alike, and the third, get a number that makes no other name of the list."""
    taken, seen, numbered = set(map(likeness, names)), set[str](), list[str]()
    for name in names:
        new, number = name, 1
        while likeness(new) in (taken if number > 1 else seen):
            number += 1
            new = pattern.format(name, number)
        seen.add(likeness(new))
        taken.add(likeness(new))
        numbered.append(new)
    return numbered
