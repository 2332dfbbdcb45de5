"""What a teacher should do next: who needs help and with what, from each pupil's latest hands."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..language import Phrase, join_commas, tr
from .skills import MIN_HANDS, Change, Count, Skills, change, count_of

# A pupil is judged by their latest lessons: as few as have this many hands of the topic.
RECENT_HANDS = 15
MAX_LESSONS = 10
MAX_NAMES = 5
# A topic is the class's if more than these, and a third of the class, need help with it.
MAX_NAMES_IN_CLASS = 3


class Topic(NamedTuple):
    name: Phrase
    kinds: list[str]
    tip: Phrase


# The most basic comes first. Three-star hands are hard to spot, whatever their arithmetic, so they
# do not count against adding or multiplying.
TOPICS = (
    Topic(
        Phrase("adding and subtracting"),
        ["add-1", "add-2"],
        Phrase("Give hands that need only adding and subtracting."),
    ),
    Topic(
        Phrase("multiplying"),
        ["multiply-1", "multiply-2"],
        Phrase("Practise looking for 3 and 8, 4 and 6, or 2 and 12."),
    ),
    Topic(
        Phrase("dividing"),
        ["divide-1", "divide-2", "divide-3"],
        Phrase("Work through 4 5 9 9 together: 9 divided by 9 makes the 1 that turns 5 into 6."),
    ),
    Topic(
        Phrase("fractions"),
        ["fraction-3"],
        Phrase("Work through 1 3 4 6 together: 6 divided by a quarter is 24."),
    ),
    Topic(
        Phrase("three-star hands"),
        ["add-3", "multiply-3"],
        Phrase("Give hands of two stars for a while, or allow hints."),
    ),
)


class Advice(NamedTuple):
    finding: str
    tip: str = ""


def advise(pupils: Sequence[tuple[str, list[Skills]]]) -> list[Advice]:
    """`pupils` are the names and histories of those in the class, the earliest lesson first."""
    counts = [[_recent(history, topic) for _, history in pupils] for topic in TOPICS]
    names = [name for name, _ in pupils]
    unknown = [name for name, *own in zip(names, *counts, strict=True) if not any(own)]
    if len(unknown) == len(pupils):
        return [
            Advice(
                tr("There are too few hands to tell who needs help."),
                tr("It takes {count} finished hands of one kind from a pupil.", count=MIN_HANDS),
            )
        ]
    advice = [*_help_needed(names, counts)] or [
        Advice(tr("Nobody stands out as needing help with the kinds of hands that they have had."))
    ]
    if unknown:
        finding = tr("Too few hands to tell: {names}.", names=_first_few(unknown))
        advice.append(Advice(finding, tr("See whether they were away, or stuck on one hand.")))
    if moved := change(history for _, history in pupils):
        advice.append(Advice(_describe_change(moved)))
    return advice


def _recent(history: list[Skills], topic: Topic) -> Count | None:
    """Return None if there are too few hands."""
    solved = hands = 0
    for skills in reversed(history[-MAX_LESSONS:]):
        count = count_of(skills, topic.kinds)
        solved, hands = solved + count.solved, hands + count.hands
        if hands >= RECENT_HANDS:
            break
    return Count(solved, hands) if hands >= MIN_HANDS else None


def _help_needed(names: list[str], counts: list[list[Count | None]]) -> Iterator[Advice]:
    """Name each pupil only once, the weakest first, for the most basic topic that they lack."""
    named: set[int] = set()
    for topic, by_pupil in zip(TOPICS, counts, strict=True):
        weak = {n: own for n, own in enumerate(by_pupil) if own and 2 * own.solved < own.hands}
        new = sorted(weak.keys() - named, key=lambda n: (weak[n].solved / weak[n].hands, n))
        who = [
            tr("{name} (solved {solved} of {hands})", name=names[n], **weak[n]._asdict())
            for n in new
        ]
        if len(weak) > MAX_NAMES_IN_CLASS and 3 * len(weak) >= len(names):
            finding = tr(
                "The class needs help with {topic}: {count} of {pupils} pupils solved under half.",
                topic=topic.name,
                count=len(weak),
                pupils=len(names),
            )
            tip = str(topic.tip)
            if who and len(named) < MAX_NAMES + MAX_NAMES_IN_CLASS:
                named.update(new[:MAX_NAMES_IN_CLASS])
                first = join_commas(who[:MAX_NAMES_IN_CLASS])
                tip = tr("{tip} Start with {names}.", tip=tip, names=first)
            yield Advice(finding, tip)
        elif who:
            named.update(new[:MAX_NAMES])
            finding = tr("Help with {topic}: {names}.", topic=topic.name, names=_first_few(who))
            yield Advice(finding, str(topic.tip))


def _describe_change(moved: Change) -> str:
    if abs(moved.points) <= moved.margin:
        return tr("On hands of the same kind, the class shows no clear change yet.")
    if moved.points > 0:
        return tr(
            "On hands of the same kind, the class now solves {count} more in 100 than at first.",
            count=moved.points,
        )
    return tr(
        "On hands of the same kind, the class now solves {count} fewer in 100 than at first.",
        count=-moved.points,
    )


def _first_few(names: Sequence[str]) -> str:
    first, more = join_commas(names[:MAX_NAMES]), len(names) - MAX_NAMES
    return tr("{names} and {count} more", names=first, count=more) if more > 0 else first
