"""A meet's roster: normalising its names, making short unique ones, and matching typed ones."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from ...engine.game import Refused
from ...language import tr
from ...protocol import limits
from ...protocol.errors import BadRequest
from ...protocol.text import check_new_name, lookalike_key, one_line, search_key
from ..storage.shapes import RosterEntry

# Leaves room in a name for an initial and a number.
MAX_GIVEN_NAME_LENGTH = limits.MAX_NAME_LENGTH - 8
# Leaves room in a name for a number.
MAX_SHORT_NAME_LENGTH = limits.MAX_NAME_LENGTH - 4
_IGNORED_CHARACTERS = re.compile("[- .,'’()\u0300-\u036f]")


def make_roster(typed: Iterable[str]) -> list[RosterEntry]:
    """Make a roster from the names that the host gave, or raise `Refused`."""
    names = [name for name in map(_normalise, typed) if name]
    if len(names) > limits.MAX_MEMBERS:
        message = tr("A roster can have {most} names at most.", most=limits.MAX_MEMBERS)
        raise Refused("bad_option", message)
    short_names = _number_duplicates(_choose_short_names(names), "{} {}")
    for name, short in zip(names, short_names, strict=True):
        try:
            check_new_name(short)
        except BadRequest as error:
            message = tr("The roster has {name!r}. {why}", name=name, why=error.message)
            raise Refused("bad_option", message) from None
    return list(map(RosterEntry, _number_duplicates(names, "{} ({})"), short_names))


def find(roster: Sequence[RosterEntry], typed: str) -> int | None:
    """Return the index of the only entry with this short, full or given name, if there is one."""
    wanted = _match_key(typed)
    for form in (_short_name, _full_name, _given_name):
        found = [
            index
            for index, entry in enumerate(roster)
            if entry.name and _match_key(form(entry)) == wanted
        ]
        if len(found) == 1:
            return found[0]
    return None


def _short_name(entry: RosterEntry) -> str:
    return entry.short


def _full_name(entry: RosterEntry) -> str:
    return re.sub(r" \(\d+\)$", "", entry.name)


def _given_name(entry: RosterEntry) -> str:
    return entry.name.partition(" ")[0]


@lru_cache(maxsize=4 * limits.MAX_MEMBERS)  # each `join` searches the whole roster
def _match_key(name: str) -> str:
    """Return a key that ignores what children leave out: punctuation, spaces and Latin accents."""
    if name.isascii():
        return _IGNORED_CHARACTERS.sub("", name.lower())
    return lookalike_key(
        _IGNORED_CHARACTERS.sub("", unicodedata.normalize("NFD", search_key(name)))
    )


def _normalise(typed: str) -> str:
    """Clean up a name, and turn "Kim, Ann" into "Ann Kim"."""
    name = one_line(typed)
    if len(name) > limits.MAX_ROSTER_NAME_LENGTH:
        message = tr("The roster has {start!r}…, which is too long for a name.", start=name[:30])
        raise Refused("bad_option", message)
    family, comma, given = unicodedata.normalize("NFC", name).partition(",")
    return " ".join((f"{given} {family}" if comma else family).replace(",", " ").split())


def _choose_short_names(names: list[str]) -> list[str]:
    """Return each name's shortest form that no other name shares, or else its longest form."""
    forms = {
        _match_key(name): {_match_key(form): form for form in _short_forms(name)} for name in names
    }
    shared = Counter(key for own_forms in forms.values() for key in own_forms)

    def shortest(own_forms: dict[str, str]) -> str:
        unique = (form for key, form in own_forms.items() if shared[key] == 1)
        return next(unique, own_forms[max(own_forms, key=len)])

    return [shortest(forms[_match_key(name)]) for name in names]


def _short_forms(name: str) -> Iterator[str]:
    """Yield a name's short forms: Ann K., Ann Ki., Ann Kim, then one with middle initials."""
    given, *others = name.split()
    if not others:
        yield given[:MAX_SHORT_NAME_LENGTH]
        return
    *middle, family = others
    start = given[:MAX_GIVEN_NAME_LENGTH]
    for end in range(1, len(family) + 1):
        keeps_accents = end == len(family) or not unicodedata.category(family[end]).startswith("M")
        form = f"{start} {family[:end]}{'.' if end < len(family) else ''}"
        if keeps_accents and len(form) <= MAX_SHORT_NAME_LENGTH:
            yield form
    initials = " ".join(f"{word[0]}." for word in (*middle, family))
    yield f"{start} {initials}"[:MAX_SHORT_NAME_LENGTH]


def _number_duplicates(names: list[str], pattern: str) -> list[str]:
    """Number the second and later of equal names, avoiding every other name in the list."""
    taken, seen, numbered = set(map(_match_key, names)), set[str](), list[str]()
    for name in names:
        new, number = name, 1
        while _match_key(new) in (taken if number > 1 else seen):
            number += 1
            new = pattern.format(name, number)
        seen.add(_match_key(new))
        taken.add(_match_key(new))
        numbered.append(new)
    return numbered
