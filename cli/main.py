"""The `cardhall` command, and the one place where a failure becomes a sentence.

Each command imports what it needs when it runs, so that `--help` and `solve` start at once.
"""

import os
import sys
import warnings
from typing import Any, NoReturn

import click

from ..client.errors import HallError
from ..engine.game import Refused
from ..protocol.errors import ProtocolError
from ..protocol.text import harmless
from .commands.arena import arena
from .commands.play import bot, demo, host, join, play, practice, serve
from .commands.record import history, leaderboard, replay
from .commands.solve import solve
from .flags import Hosting, Look, hosting_flags, look_flags, name_flag
from .home import home

COMMANDS = (
    play,
    practice,
    host,
    join,
    serve,
    demo,
    bot,
    arena,
    solve,
    history,
    replay,
    leaderboard,
)


class InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=InOrder,
    commands=COMMANDS,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower},
)
@click.version_option(package_name="cardhall", message="cardhall %(version)s")
@name_flag
@look_flags
@hosting_flags
def cardhall(name: str | None, look: Look, hosting: Hosting) -> None:
    """Play Quick Match and 24 Points, alone or on your local network.

    Without a command it opens the menu. The flags of a hall are for one that you host from there.
    """
    context = click.get_current_context()
    if command := context.invoked_subcommand:
        for flag in context.command.params:
            given = (
                context.get_parameter_source(flag.name or "") == click.ParameterSource.COMMANDLINE
            )
            if given and flag.name not in ("plain", "ascii", "discovery"):
                raise click.UsageError(f"Put {flag.opts[0]} after {command}.")
        return
    from .playing.menu import main_menu
    from .running import on_screen

    on_screen(look, lambda frontend: main_menu(frontend, name, hosting))


def main() -> NoReturn:
    if not sys.warnoptions:
        warnings.simplefilter("ignore")  # a library's would be written across the screen
    streams: list[Any] = [sys.stdout, sys.stderr]
    for stream in filter(None, streams):
        stream.reconfigure(errors="replace")
    try:
        sys.exit(cardhall.main(prog_name="cardhall", standalone_mode=False))
    except click.ClickException as mistake:
        _fail(" ".join(mistake.format_message().split()), mistake.exit_code)
    except (HallError, Refused, ProtocolError) as problem:
        if problem.code == "wrong_password":
            cause = problem.message.partition(":")[0].rstrip(".")
            _fail(f"{cause}: give a hall's with --password, and a room's with --room-password.")
        _fail(problem.message)
    except (click.Abort, KeyboardInterrupt):
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Python flushes once more as it ends
        sys.exit(1)
    except Exception as fault:
        _fail(f"cardhall has run into a fault ({fault!r:.200}){_keep_traceback()}.")


def _fail(sentence: str, code: int = 1) -> NoReturn:
    print(harmless(sentence), file=sys.stderr)
    sys.exit(code)


def _keep_traceback() -> str:
    import traceback

    try:
        home().mkdir(parents=True, exist_ok=True)
        (home() / "fault.txt").write_text(traceback.format_exc(), "utf-8")
    except OSError:
        return ""
    return f": please report it, with {home() / 'fault.txt'}"
