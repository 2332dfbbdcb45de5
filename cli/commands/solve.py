"""`cardhall solve`."""

import json
import re

import click

from ...engine.cards import read_value
from ...engine.twenty_four import solutions
from ...engine.twenty_four.solving.hardness import stars
from ..flags import json_flag


@click.command()
@click.argument("cards", nargs=-1)
@click.option("--all", "every", is_flag=True, help="Every distinct solution, simplest first.")
@json_flag
def solve(cards: tuple[str, ...], every: bool, as_json: bool) -> None:
    """Make 24 from four cards, such as: 3 3 8 8, or Q 6 4 4."""
    words = re.findall(r"[^\s,;，、\[\]()]+", " ".join(cards))
    values = [value for word in words if (value := read_value(word))]
    if wrong := [word for word in words if not read_value(word)]:
        raise click.UsageError(f"{wrong[0]!r} is no card: use 1 to 13, or A, J, Q and K.")
    if len(values) != 4:
        raise click.UsageError(f"Give four cards, not {len(values)}: cardhall solve 3 3 8 8")
    found = solutions(values)[: None if every else 1]
    if as_json:
        grade = stars(values) if found else None
        click.echo(json.dumps({"values": values, "stars": grade, "solutions": found}))
    else:
        click.echo("\n".join(found) or f"{' '.join(map(str, values))} cannot make 24.")
