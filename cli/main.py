"""The `cardhall` command, and the one place where a failure becomes a sentence.

Each command imports what it needs when it runs, so that `--help` and `solve` start at once.
"""

import atexit
import gc
import os
import sys
import warnings
from typing import Any, NoReturn

import click

from ..client.errors import HallError
from ..engine.game import Refused
from ..language import Phrase, tr
from ..launch.errors import WrongPassword, detect_broken_pipe, fault_report
from ..launch.languages import speak_as_usual
from ..protocol.errors import ProtocolError
from ..protocol.text import strip_controls
from .bots import arena, bot, demo
from .flags import DisplayOptions, HostingOptions, display_flags, hosting_flags, name_flag
from .help import Commands, flag
from .host import host, host_key, manage, serve
from .meets import forget, lesson, report, tournament
from .play import daily, join, play, practice, solve
from .record import history, leaderboard, replay

PURPOSES = {
    Phrase("Play here"): (play, daily, practice, solve),
    Phrase("Play together"): (join, host, tournament),
    Phrase("Teach"): (lesson, report, forget),
    Phrase("Look back"): (history, replay, leaderboard),
    Phrase("Keep a hall"): (serve, manage, host_key),
    Phrase("Watch and write bots"): (demo, bot, arena),
}
# The flags that may come before a command too.
ANYWHERE = ("plain", "ascii", "discovery", "language")


def _print_version(context: click.Context, _: object, asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        click.echo(f"cardhall {version('cardhall')}")
        context.exit()


@click.command(
    cls=Commands,
    purposes=PURPOSES,
    paragraphs=(
        Phrase("Play Quick Match and 24 Points, alone or on your local network."),
        Phrase("Without a command it opens the menu. Each command has its own --help."),
    ),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower},
)
@name_flag
@display_flags
@hosting_flags
@flag(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help=Phrase("Print the version."),
)
def cardhall(name: str | None, display: DisplayOptions, hosting: HostingOptions) -> None:
    context = click.get_current_context()
    if command := context.invoked_subcommand:
        for each in context.command.params:
            source = context.get_parameter_source(each.name or "")
            if source == click.ParameterSource.COMMANDLINE and each.name not in ANYWHERE:
                raise click.UsageError(
                    tr("Put {flag} after {command}.", flag=each.opts[0], command=command)
                )
        return
    from ..launch.console import run_on_console
    from ..launch.menu import main_menu

    run_on_console(display, lambda console: main_menu(console, name, hosting))


def main() -> NoReturn:
    _set_up_process()
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit status. A failure is printed as one sentence."""
    try:
        speak_as_usual()
        with detect_broken_pipe():
            # Given no arguments, click would read sys.argv itself, and on Windows expand each of
            # them, even the $$ of a password.
            return cardhall.main(arguments, prog_name="cardhall", standalone_mode=False) or 0
    except click.ClickException as error:
        return _fail(" ".join(error.format_message().split()), error.exit_code)
    except WrongPassword as error:
        return _fail(str(error.advice))
    except (HallError, Refused, ProtocolError) as error:
        return _fail(error.message)
    except (click.Abort, KeyboardInterrupt):
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Python flushes once more as it exits
        return 1
    except Exception as error:
        return _fail(fault_report(error))


def _fail(message: str, status: int = 1) -> int:
    print(strip_controls(message), file=sys.stderr)
    return status


def _set_up_process() -> None:
    if not sys.warnoptions:
        warnings.simplefilter("ignore")  # a library's warning would be written across the screen
    # Importing and playing make few reference cycles, and searching for them takes a fifth of the
    # time to start and to exit.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    _fill_closed_streams()
    streams: list[Any] = [sys.stdout, sys.stderr]
    for stream in streams:
        stream.reconfigure(errors="replace")


def _fill_closed_streams() -> None:
    """A closed input is an empty one, and what is written to a closed output is dropped.

    Left closed, its number would go to the next file or socket that is opened.
    """
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is not None:
            continue
        if name == "stdin":
            file, other_end = os.pipe()  # Windows takes its null device for a keyboard
            os.close(other_end)
        else:
            file = os.open(os.devnull, os.O_WRONLY)
        if file != number:
            os.dup2(file, number)
            os.close(file)
        os.set_inheritable(number, True)
        setattr(sys, name, open(number, "w" if number else "r", encoding="utf-8"))  # noqa: SIM115
