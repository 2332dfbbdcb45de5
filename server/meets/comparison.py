"""Finding the stored pupils in a new class list, which may spell them otherwise."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache

from ...protocol import limits
from ...protocol.text import search_key
from ..storage.pupils import StoredPupil
from .roster import Name, match_key

# Letters whose stroke is no accent to Unicode, but is lost as one is.
_STROKES = str.maketrans("łøđħ", "lodh")


def name_of(pupil: StoredPupil) -> Name:
    return Name(pupil.given, pupil.family)


def is_spelt_alike(pupil: StoredPupil, name: Name) -> bool:
    return name.whole in (pupil.name, name_of(pupil).whole)


def pair(
    pupils: Sequence[StoredPupil], names: Sequence[Name], guess: bool, apart: Collection[int] = ()
) -> dict[int, StoredPupil]:
    """Return the pupil for each index in `names` that has one.

    The surest matches come first, and a less sure one counts only if neither side has another.
    With `guess`, a name may also have gained a second name, or have a typing error.
    """
    paired: dict[int, StoredPupil] = {}
    free = sorted(pupils, key=lambda pupil: pupil.retired)
    spellings = {pupil: {*map(search_key, (pupil.name, name_of(pupil).whole))} for pupil in free}
    for index, name in enumerate(names):
        key = search_key(name.whole)
        alike = (pupil for pupil in free if key in spellings[pupil])
        if pupil := next((p for p in alike if p.id not in apart or is_spelt_alike(p, name)), None):
            paired[index] = pupil
            free.remove(pupil)

    def pair_by(fits: Callable[[Name, Name], bool], retired: bool) -> None:
        left = [pupil for pupil in free if pupil.retired == retired and pupil.id not in apart]
        found = [
            (index, pupil)
            for index, name in enumerate(names)
            if index not in paired
            for pupil in left
            if fits(name_of(pupil), name)
        ]
        times = Counter(side for sides in found for side in sides)
        for index, pupil in found:
            if times[index] == times[pupil] == 1:
                paired[index] = pupil
                free.remove(pupil)

    pair_by(_has_same_words, retired=False)
    pair_by(_has_same_words, retired=True)
    if guess:
        pair_by(lambda old, new: _adds_a_name(old, new) or _has_typo(old, new), retired=False)
    return paired


@lru_cache(maxsize=4 * limits.MAX_MEMBERS)
def _words(name: Name) -> list[str]:
    """Return a name's words, the given name first, without case, accents or punctuation."""
    text = search_key(f"{name.given} {name.family}").translate(_STROKES)
    return [key for word in re.split("[ -]", text) if (key := match_key(word))]


def _has_same_words(old: Name, new: Name) -> bool:
    return sorted(_words(old)) == sorted(_words(new)) or (
        match_key(old.whole) == match_key(new.whole)
    )


def _adds_a_name(old: Name, new: Name) -> bool:
    fewer, more = sorted((_words(old), _words(new)), key=len)
    return len(fewer) > 1 and fewer[0] == more[0] and set(fewer) < set(more)


def _has_typo(old: Name, new: Name) -> bool:
    """Return whether one word differs by one slip of the fingers.

    Brothers and sisters often have given names that differ as little (Mia and Pia, Daniel and
    Daniela). So there it must be a slip that seldom makes another name.
    """
    if not len(_words(old)) == len(_words(new)) > 1:
        return False
    pairs = enumerate(zip(_words(old), _words(new), strict=True))
    differing = [(place, words) for place, words in pairs if words[0] != words[1]]
    if len(differing) != 1:
        return False
    place, words = differing[0]
    short, long = sorted(words, key=len)
    at = next((n for n, letter in enumerate(short) if letter != long[n]), len(short))
    is_swap = len(short) > at + 1 and long == (
        short[:at] + short[at + 1] + short[at] + short[at + 2 :]
    )
    is_added = long[:at] + long[at + 1 :] == short
    is_changed = len(short) == len(long) and short[at + 1 :] == long[at + 1 :]
    if len(long) < 3 or not long.isalpha():
        return False
    if place >= max(1, len(old.given.split()) * bool(old.family)):
        return is_swap or is_added or is_changed
    if is_swap or (is_added and at > 0 and long[at] in (long[at - 1], "h")):
        return len(long) > 3
    is_inside = 0 < at < len(long) - 1
    return is_inside and ((is_added and len(long) > 4) or (is_changed and len(long) > 5))
