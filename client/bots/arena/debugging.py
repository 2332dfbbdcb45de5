"""Looking into a saved game: as a replay, or by running a strategy on it under pdb."""

import io
import json
import os
import pdb
import random
import shlex
import signal
import subprocess
import sys
import traceback
from bdb import BdbQuit
from contextlib import closing, redirect_stderr, redirect_stdout
from pathlib import Path
from types import TracebackType

import click
from msgspec import to_builtins

from ....engine.game import Refused
from ....language import tr
from ....protocol.text import strip_controls
from ...app.replays import Moment, moments_in
from ...games.presenter import Formatter
from ..strategies import Strategy, StrategyError, load
from ..strategies.function import Function, Neighbours
from ..strategies.strategy import refused, shortened
from .pool import HASH_SEED
from .referee import seed_strategies
from .saved import Question, SavedGame

# JOINED


def command_for(file: Path, strategy: str) -> str:
    """The strategy is named here and not in the file: one that was sent must not run anything."""
    path = os.path.join(os.curdir, file) if str(file).startswith("-") else str(file)
    words = ["cardhall", "replay", path, "--debug", strategy]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def question_lines(question: Question) -> list[str]:
    return [f"view:  {json.dumps(question.view)}", f"legal: {json.dumps(question.legal)}"]


def order_sets_as_the_arena_does() -> None:
    """Only a Python that is starting can be told to, so this may run the command again."""
    if os.environ.get("PYTHONHASHSEED") == HASH_SEED:
        return
    os.environ["PYTHONHASHSEED"] = HASH_SEED
    command = [sys.executable, *sys.orig_argv[1:]]
    if sys.platform != "win32":
        os.execv(sys.executable, command)
    else:  # there, exec would hand the console back to the shell
        signal.signal(signal.SIGINT, _go_on)
        sys.exit(subprocess.call(command))


def debug(saved: SavedGame, spec: str) -> bool:
    """Whether the strategy now makes a move that the rules allow."""
    questions = saved.questions()
    if not questions:
        raise click.ClickException(tr("This game ended before its loser had a move."))
    if saved.fault:
        _say(tr("In the arena: {fault}", fault=saved.fault))
    _say(*question_lines(questions[-1]))
    _say(tr("Running {strategy} on this view. If it hangs, press Ctrl-C.", strategy=spec), "")
    random.seed(saved.seed.rpartition(":")[0])  # the arena's --seed, as when that loaded it
    try:
        with closing(load(spec)) as strategy:
            return _examine(saved, strategy, questions)
    except StrategyError as error:
        raise click.ClickException(str(error)) from None


def _examine(saved: SavedGame, strategy: Strategy, questions: list[Question]) -> bool:
    *earlier, last = questions
    seed_strategies(random.Random(saved.seed))
    try:
        _remind(strategy, earlier)
        action = strategy.choose(last.view, last.legal)
    except StrategyError as error:
        _post_mortem(strategy, error)
        return False
    game = saved.after(last.moves)
    try:
        game.play(saved.seat, game.read(action), "bot")
    except Refused as refusal:
        _say(strategy.blame(refused(action, refusal.message)))
        return False
    _say(tr("It played {action}, which is allowed.", action=json.dumps(action)))
    if saved.fault:
        _say(tr("If you have changed nothing, the fault came of chance, time or earlier games."))
    return True


def _remind(strategy: Strategy, earlier: list[Question]) -> None:
    """Give it the game's earlier views, which it may remember, unseen and without stopping."""
    stops = sys.breakpointhook, pdb.set_trace
    sys.breakpointhook = pdb.set_trace = _go_on
    try:
        for question in earlier:
            try:
                with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
                    strategy.choose(question.view, question.legal)
            except StrategyError:
                _say(tr("It failed on an earlier view of this game:"), *question_lines(question))
                raise
    finally:
        sys.breakpointhook, pdb.set_trace = stops


def _go_on(*_: object, **__: object) -> None:
    pass


def _post_mortem(strategy: Strategy, error: StrategyError) -> None:
    cause = error.__context__
    if isinstance(cause, BdbQuit):
        return
    # The first frame is ours, which called the strategy.
    frames = cause and cause.__traceback__ and cause.__traceback__.tb_next
    if not (cause and frames and isinstance(strategy, Function)):
        _say(*"".join(getattr(error, "__notes__", [])).splitlines(), str(error))
        return
    _say(*"".join(traceback.format_exception(type(cause), cause, frames)).splitlines(), "")
    _say(tr("This is Python's debugger: p NAME prints a variable, ll shows the code, q ends."))
    _cut_after_authors(frames)
    pdb.post_mortem(frames)


def _cut_after_authors(frames: TracebackType) -> None:
    """The debugger opens in the last frame, which should be the author's and not a library's."""
    own = Neighbours(Path(frames.tb_frame.f_code.co_filename).parent)
    last, each = frames, frames.tb_next
    while each:
        if own.include(each.tb_frame.f_code.co_filename):
            last = each
        each = each.tb_next
    last.tb_next = None


def _say(*lines: str) -> None:
    click.echo("\n".join(map(strip_controls, lines)))


# JOINED


def moments_of(saved: SavedGame, symbols: bool) -> list[Moment]:
    game, names = saved.after(0), [shortened(name, 24) for name in saved.players]
    fault = shortened(saved.fault or "", 400)
    failed = tr("{name} failed here: {fault}", name=names[saved.seat], fault=fault)
    options, voice = game.fill_options(saved.options), Formatter(names, None, symbols)
    return moments_in(game, options, to_builtins(saved.moves), [], voice, failed)
