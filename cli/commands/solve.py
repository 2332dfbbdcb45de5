"""`cardhall solve`."""

import json
import re

import click

from ...engine.cards import read_value
from ...engine.twenty_four import solutions
from ...engine.twenty_four.solving.hardness import stars
from ...language import Phrase, tr
from ..flags import json_flag
from ..wording.help import command, flag


@command(Phrase("Make 24 from four cards, such as: 3 3 8 8, or Q 6 4 4."))
@click.argument("cards", nargs=-1)
@flag("--all", "every", is_flag=True, help=Phrase("Every distinct solution, simplest first."))
@json_flag
def solve(cards: tuple[str, ...], every: bool, as_json: bool) -> None:
    words = re.findall(r"[^\s,;，、\[\]()]+", " ".join(cards))
    values = [value for word in words if (value := read_value(word))]
    if wrong := [word for word in words if not read_value(word)]:
        raise click.UsageError(
            tr("{word!r} is no card: use 1 to 13, or A, J, Q and K.", word=wrong[0])
        )
    if len(values) != 4:
        raise click.UsageError(
            tr("Give four cards, not {count}: cardhall solve 3 3 8 8", count=len(values))
        )
    found = solutions(values)[: None if every else 1]
    if as_json:
        grade = stars(values) if found else None
        click.echo(json.dumps({"values": values, "stars": grade, "solutions": found}))
    else:
        click.echo(
            "\n".join(found) or tr("{cards} cannot make 24.", cards=" ".join(map(str, values)))
        )
