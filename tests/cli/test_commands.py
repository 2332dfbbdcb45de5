"""A command that runs in the test's process behaves as a real one, and leaves nothing behind."""

import logging
import signal
import sys

from cardhall.language import ENGLISH, current_language


def test_a_command_in_this_process_says_what_a_real_one_does(commands, programs, served):
    def outcome(run):
        result = run("join", served.address, "--room", "NONE", "--name", "Ada", input="quit\n")
        return result.returncode, result.stdout, result.stderr

    assert outcome(commands.run) == outcome(programs.run)


def test_a_command_leaves_nothing_behind(commands):
    def state():
        handlers = [*logging.getLogger().handlers]
        return sys.stdin, sys.stdout, handlers, signal.getsignal(signal.SIGINT)

    before, english = state(), commands.run("solve", "--nonsense").stderr
    assert commands.run("solve", "--language", "es", "--nonsense").stderr != english
    played = commands.run("play", "24", "--language", "es", "--seed", 1, input="quit\n")
    assert (played.returncode, played.stderr) == (0, "")
    assert (state(), current_language.get()) == (before, ENGLISH)
    assert commands.run("solve", "--nonsense").stderr == english
