"""Sheets of hands to print, with their key, as one HTML file that needs no other."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from ..engine.cards import RANKS, Notation
from ..engine.game import Options
from ..language import join_commas, tr
from ..protocol.classes import PlannedHand

# So many hands fit one under another on a page. More are set in two columns.
ROWS_PER_PAGE = 7
SUITS = "♠♥♣♦"
# Sheets without names are told apart by these, which have no order that a pupil could guess.
LEVEL_MARKS = "■●▲"
# No page size is set, so that the printer's own applies. A sheet fits both A4 and Letter.
# The hall's Content-Security-Policy allows this style by its hash.
STYLE = """
@page { margin: 12mm }
* { box-sizing: border-box; margin: 0; padding: 0 }
html { color: #000; background: #fff; font: 10pt/1.3 system-ui, sans-serif }
body { max-width: 186mm; margin: auto; overflow-wrap: anywhere }
section + section { break-before: page }
header { display: flex; gap: 6mm; align-items: end; margin-bottom: 2mm }
h1 { flex: 1; font-size: 14pt; line-height: 1.15 }
h1 small { display: block; margin-top: 1mm; font-size: 10pt; font-weight: normal }
h2 { font-size: 10pt; margin-bottom: 1mm }
.name { width: 80mm; padding-top: 4mm; border-bottom: 1px solid }
ol { list-style: none }
.hands { display: grid; gap: 0 6mm; margin-top: 2mm }
.two { grid-template-columns: 1fr 1fr }
.hands li { display: flex; gap: 3mm; height: 30.5mm; padding: 1.5mm 0; border-top: 1px solid }
li, .answers { break-inside: avoid }
.cards { display: flex; gap: 1mm; margin-top: 1mm }
.card { display: grid; grid-template-rows: 1fr auto 1fr; width: 13mm; height: 19mm;
  border: 1.5px solid; border-radius: 1.5mm; font-size: 20pt; line-height: 1; text-align: center }
.two .card { width: 10mm; height: 16mm; font-size: 16pt }
.card small { padding: 0.8mm 1mm 0; font-size: 7pt; text-align: left }
.work { flex: 1; display: grid }
.work i { border-bottom: 1px dotted #555 }
.key { display: grid; grid-template-columns: 1fr 1fr; gap: 5mm 6mm; margin-top: 4mm }
.answers li { display: grid; grid-template-columns: 7mm 25mm 1fr }
@media screen { section { margin: 12mm 4mm } }
"""


class Sheet(NamedTuple):
    """The hands of a whole class, of one level, or of the pupil called `name`."""

    name: str | None
    level: int | None
    options: Options
    hands: list[PlannedHand]


def write_worksheet(sheets: Sequence[Sheet], subtitle: str, language: str) -> bytes:
    """Return a page for each sheet, and then the key. `language` is the current language's tag."""
    title, rules = tr("Make 24"), _rules(sheets)
    pages = "".join(_page(sheet, title, subtitle, rules) for sheet in sheets)
    return (
        f'<!doctype html>\n<html lang="{language}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(f'{title} {subtitle}'.strip())}</title><style>{STYLE}</style>\n"
        f"{pages}{_key(sheets, subtitle)}</html>\n"
    ).encode()


def _rules(sheets: Sequence[Sheet]) -> str:
    """Return the same rules for all sheets, so that they give no pupil's level away."""
    operations = {sheet.options.get("operations", "all") for sheet in sheets}
    if operations == {"add-subtract"}:
        signs, example = "+ −", "9 + 8 + 10 − 3 = 24"
    elif "all" not in operations:
        signs, example = "+ − ×", "(7 − 3) × (5 + 1) = 24"
    else:
        signs, example = "+ − × ÷", "(7 − 3) × (12 ÷ 2) = 24"
    sentences = [
        tr(
            "Make 24 from the four numbers. Use each of them once, in any order, with {signs} and"
            " brackets as you need. For example: {example}.",
            signs=signs.replace(" ", "\N{NO-BREAK SPACE}"),
            example=example.replace(" ", "\N{NO-BREAK SPACE}"),
        )
    ]
    if any(map(_may_be_impossible, sheets)):
        sentences.append(tr("If a hand cannot be done, write “impossible”."))
    else:
        sentences.append(tr("More stars mean a harder hand."))
    return " ".join(sentences)


def _may_be_impossible(sheet: Sheet) -> bool:
    return sheet.options.get("deal") == "any"


def _page(sheet: Sheet, title: str, subtitle: str, rules: str) -> str:
    if sheet.level and not sheet.name:
        title += f" {LEVEL_MARKS[sheet.level - 1]}"
    # Where some hands have no solution, the stars would tell which.
    with_stars = not _may_be_impossible(sheet)
    hands = "".join(_hand(*numbered, with_stars) for numbered in enumerate(sheet.hands, 1))
    columns = " two" if len(sheet.hands) > ROWS_PER_PAGE else ""
    label = tr("Name:")
    name = f"{escape(label)} <b><bdi>{escape(sheet.name or '')}</bdi></b>"
    return (
        f'<section><header>{_heading(title, subtitle)}<p class="name">{name}</p></header>'
        f'<p>{escape(rules)}</p><ol class="hands{columns}">\n{hands}</ol></section>\n'
    )


def _heading(title: str, subtitle: str) -> str:
    return f"<h1>{escape(title)}<small>{escape(subtitle)}</small></h1>"


def _hand(number: int, hand: PlannedHand, with_stars: bool) -> str:
    stars = (hand["stars"] or 0) * "★" if with_stars else ""
    # The variation selector asks for a black suit in place of an emoji.
    cards = "".join(
        f'<span class="card"><small>{RANKS[value - 1]}{suit}&#xfe0e;</small><b>{value}</b></span>'
        for value, suit in zip(hand["values"], SUITS, strict=True)
    )
    return (
        f'<li><div><b>{number}.</b> {stars}<div class="cards">{cards}</div></div>'
        '<div class="work"><i></i><i></i><i></i></div></li>\n'
    )


def _key(sheets: Sequence[Sheet], subtitle: str) -> str:
    """Sheets that have the same hands share one list of answers."""
    groups: dict[tuple[int, str], list[Sheet]] = {}
    for sheet in sheets:
        answers = "".join(_answer(*numbered) for numbered in enumerate(sheet.hands, 1))
        groups.setdefault((sheet.level or 0, answers), []).append(sheet)
    lists = "".join(
        f'<div class="answers"><h2>{escape(_whose(same))}</h2><ol>\n{answers}</ol></div>'
        for (_, answers), same in sorted(groups.items(), key=lambda group: group[0][0])
    )
    title, note = tr("Answer key"), tr("Many hands have other solutions too.")
    return (
        f"<section><header>{_heading(title, subtitle)}</header>"
        f'<p>{escape(note)}</p><div class="key">{lists}</div></section>'
    )


def _whose(sheets: list[Sheet]) -> str:
    level = sheets[0].level
    if names := [sheet.name for sheet in sheets if sheet.name]:
        return join_commas(names)
    return f"{LEVEL_MARKS[level - 1]} " + tr("Level {level}", level=level) if level else ""


def _answer(number: int, hand: PlannedHand) -> str:
    solution = hand["solution"] and Notation(symbols=True).arithmetic(hand["solution"])
    text = solution.replace("-", "−") if solution else tr("impossible")
    values = " ".join(map(str, hand["values"]))
    return f"<li><b>{number}.</b><span>{values}</span><span>{escape(text)}</span></li>\n"
