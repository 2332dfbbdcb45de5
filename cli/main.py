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
from ..language import tr
from ..protocol.errors import ProtocolError
from ..protocol.text import harmless
from .commands.arena import arena
from .commands.bot import bot, demo
from .commands.host import host, serve
from .commands.join import join
from .commands.play import play, practice
from .commands.record import history, leaderboard
from .commands.replay import replay
from .commands.solve import solve
from .flags import Hosting, Look, hosting_flags, look_flags, name_flag
from .home import home
from .passwords import WrongPassword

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
                raise click.UsageError(
                    tr("Put {flag} after {command}.", flag=flag.opts[0], command=command)
                )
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
    except WrongPassword as problem:
        _fail(str(problem.advice))
    except (HallError, Refused, ProtocolError) as problem:
        _fail(problem.message)
    except (click.Abort, KeyboardInterrupt):
        sys.exit(130)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Python flushes once more as it ends
        sys.exit(1)
    except Exception as fault:
        _fail(_reported(fault))


def _fail(sentence: str, code: int = 1) -> NoReturn:
    print(harmless(sentence), file=sys.stderr)
    sys.exit(code)


def _reported(fault: Exception) -> str:
    """Keep the traceback in a file, and say where."""
    import traceback

    what, file = repr(fault)[:200], home() / "fault.txt"
    try:
        home().mkdir(parents=True, exist_ok=True)
        file.write_text(traceback.format_exc(), "utf-8")
    except OSError:
        return tr("cardhall has run into a fault ({fault}).", fault=what)
    return tr(
        "cardhall has run into a fault ({fault}): please report it, with {file}.",
        fault=what,
        file=file,
    )
