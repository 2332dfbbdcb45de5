"""What is played at this keyboard: `play`, `daily` and `practice`."""

from typing import Any

import click

from ...engine.registry import most_seats
from ...engine.twenty_four.rules import TwentyFour
from ...language import Phrase, tr
from ...protocol.text import check_name
from ..flags import (
    GAME,
    LEVEL,
    TEXT,
    WHICH_GAME,
    Look,
    game_options,
    look_flags,
    name_flag,
)
from ..wording.help import command, flag


@command(Phrase("Play on this machine."), WHICH_GAME)
@click.argument("game", type=GAME, required=False)
@flag("--name", "names", type=TEXT, multiple=True, help=Phrase("Repeat it to share the keyboard."))
@flag(
    "--bots",
    type=click.IntRange(0, most_seats() - 1),
    metavar="N",
    help=Phrase("How many bots join in."),
)
@flag(
    "--level",
    type=LEVEL,
    metavar="LEVEL",
    help=Phrase("How well they play: easy, normal (by default) or expert."),
)
@flag("--seed", type=TEXT, help=Phrase("The same deal every time."))
@game_options
@look_flags
def play(look: Look, names: tuple[str, ...], **wishes: Any) -> None:
    from ..playing.local import Wishes, play_here
    from ..running import on_screen

    wished = Wishes(names=[*map(check_name, names)], **wishes)
    on_screen(look, lambda frontend: play_here(frontend, wished))


@command(Phrase("Play today's five hands, the same for everyone."))
@name_flag
@look_flags
def daily(look: Look, name: str | None) -> None:
    from ..console import Console
    from ..playing.alone import play_daily
    from ..running import on_console

    name = name and check_name(name)

    async def run(console: Console) -> None:
        async with console.shown() as frontend:
            result = await play_daily(frontend, name)
        if result and not console.plain:  # where it can be copied
            click.echo(result)

    on_console(look, run)


class Stars(click.IntRange):
    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        if str(value).strip().lower() == "rising":
            return "rising"
        try:
            return super().convert(value, param, ctx)
        except click.BadParameter:
            raise click.UsageError(tr("--stars must be 1, 2, 3 or rising.")) from None


@command(Phrase("Practise 24 Points on endless hands."))
@flag(
    "--stars",
    type=Stars(1, 3),
    metavar="N",
    help=Phrase("Only hands of 1, 2 or 3 stars, or rising with your streak."),
)
@flag("--operations", metavar="WORD", help=Phrase("Hands for add-subtract, no-division or all."))
@flag("--top", type=int, metavar="N", help=Phrase("10 leaves out the court cards."))
@flag("--seed", type=TEXT, help=Phrase("The same hands every time."))
@look_flags
def practice(look: Look, stars: int | str | None, seed: str | None, **hands: Any) -> None:
    from ..playing.practice import practise
    from ..running import on_screen

    filled = TwentyFour.fill_options(hands)
    hands = {name: TwentyFour.value_of(name, filled) for name in hands}
    on_screen(look, lambda frontend: practise(frontend, seed, stars=stars, **hands))
