"""The flags and help of the commands that open a hall or connect to one."""

from typing import Any

import click

from ...engine.game import Game, Options
from ...protocol.text import check_name
from ..flags import (
    GAME,
    LEVEL,
    TEXT,
    Hosting,
    Look,
    discovery_flag,
    game_options,
    hosting_flags,
    look_flags,
    name_flag,
    password_flag,
    room_password_flag,
)

room_flag = click.option("--room", type=TEXT, metavar="CODE", help="Go straight to this room.")


@click.command()
@click.argument("game", type=GAME, required=False)
@click.option("--name", "names", type=TEXT, multiple=True, help="Repeat it to share the keyboard.")
@click.option("--bots", type=click.IntRange(0, 3), metavar="N", help="How many bots join in.")
@click.option("--level", type=LEVEL, help="How well they play (normal).")
@click.option("--seed", type=TEXT, help="The same deal every time.")
@game_options
@look_flags
def play(look: Look, names: tuple[str, ...], **wishes: Any) -> None:
    """Play on this machine. GAME is quick-match or 24."""
    from ..playing.local import Wishes, play_here
    from ..running import on_screen

    wished = Wishes(names=[*map(check_name, names)], **wishes)
    on_screen(look, lambda frontend: play_here(frontend, wished))


@click.command()
@click.option("--stars", type=click.IntRange(1, 3), metavar="N", help="Only hands of this grade.")
@click.option("--seed", type=TEXT, help="The same hands every time.")
@look_flags
def practice(look: Look, stars: int | None, seed: str | None) -> None:
    """Practise 24 Points on endless hands."""
    from ..playing.menu import practise
    from ..running import on_screen

    on_screen(look, lambda frontend: practise(frontend, stars, seed))


@click.command()
@name_flag
@hosting_flags
@look_flags
def host(look: Look, name: str | None, hosting: Hosting) -> None:
    """Open a hall for this network, and sit down in it."""
    from ..hosting.opening import host_hall
    from ..running import on_screen

    name = name and check_name(name)
    on_screen(look, lambda frontend: host_hall(frontend, name, hosting))


@click.command()
@click.argument("address", metavar="[HOST[:PORT]]", required=False)
@name_flag
@room_flag
@click.option("--watch", is_flag=True, help="Watch that room instead of sitting down.")
@password_flag
@room_password_flag
@discovery_flag
@look_flags
def join(look: Look, **wishes: Any) -> None:
    """Join a hall. Without HOST it searches the network."""
    from ..playing.guest import join_hall
    from ..running import on_screen

    if wishes["watch"] and not wishes["room"]:
        raise click.UsageError("Say which room to watch with --room CODE, or pick it in the lobby.")
    on_screen(look, lambda frontend: join_hall(frontend, **wishes))


@click.command()
@hosting_flags
def serve(hosting: Hosting) -> None:
    """Run a hall without sitting down in it."""
    from ..hosting.opening import serve_hall
    from ..running import headless

    headless(serve_hall(hosting))


@click.command()
@click.argument("game", type=GAME, required=False)
@game_options
@look_flags
def demo(look: Look, game: type[Game] | None, options: Options) -> None:
    """Watch bots play each game through a real hall."""
    from ..demo import show_games
    from ..running import headless

    headless(show_games(game, options), interrupted=130)


@click.command()
@click.argument("address", metavar="HOST[:PORT]")
@room_flag
@click.option("--game", type=GAME, help="Find an open table of this game, or open one.")
@click.option("--name", type=TEXT, help="By default, the level or the strategy's name.")
@click.option("--level", type=LEVEL, help="How well it plays (normal).")
@click.option("--strategy", metavar="S", help="Your own: FILE.py:FUNCTION or exec:COMMAND.")
@click.option("--games", type=click.IntRange(1), metavar="N", help="Exit after so many games.")
@click.option("--count", type=click.IntRange(1, 1000), default=1, metavar="N", help="So many bots.")
@click.option(
    "--seats",
    type=click.IntRange(1, 4),
    default=2,
    metavar="N",
    help="As the owner, start once so many are filled (2).",
)
@password_flag
@room_password_flag
@game_options
def bot(game: type[Game] | None, **orders: Any) -> None:
    """Send headless bots to a hall."""
    from ..bots import send_bots
    from ..running import headless

    if not (game or orders["room"]):
        raise click.UsageError("Say where to play: --room CODE, or --game quick-match or 24.")
    if orders["level"] and orders["strategy"]:
        raise click.UsageError("Give --level or --strategy, not both.")
    headless(send_bots(game=game and game.name, **orders), interrupted=130)
