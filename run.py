"""Run cardhall from a checkout: `python run.py ARGS` is `cardhall ARGS`.

`python run.py test` runs the checks and tests, and `python run.py bench` the benchmarks.

An old Python must be able to start this file and say what to install, so it has no annotations
and no f-strings.
"""
# ruff: noqa: UP031, RUF005

import hashlib
import os
import signal
import subprocess
import sys

NEEDED = (3, 11)
ROOT = os.path.dirname(os.path.abspath(__file__))
VENV = os.path.join(ROOT, ".venv")
BIN = os.path.join(VENV, "Scripts" if os.name == "nt" else "bin")
PYTHON = os.path.join(BIN, "python.exe" if os.name == "nt" else "python")
STAMP = os.path.join(VENV, "installed")


def works(command):
    with open(os.devnull, "w") as nowhere:
        try:
            return subprocess.call(command, stdout=nowhere, stderr=nowhere) == 0
        except OSError:
            return False


def new_enough_python():
    if sys.version_info >= NEEDED:
        return [sys.executable]
    names = [["python3.%d" % minor] for minor in range(20, NEEDED[1] - 1, -1)]
    check = ["-c", "import sys; sys.exit(sys.version_info < %r)" % (NEEDED,)]
    for command in names + [["python3"], ["py", "-3"]]:
        if works(command + check):
            return command
    sys.exit("cardhall needs Python %d.%d or later: install it from python.org." % NEEDED)


def set_up(extras):
    """Make .venv match pyproject.toml. The stamp holds the path too: a venv cannot be moved."""
    with open(os.path.join(ROOT, "pyproject.toml"), "rb") as project:
        wanted = hashlib.sha256(project.read() + repr(ROOT).encode("utf-8")).hexdigest()
    if os.path.exists(STAMP) and os.path.exists(PYTHON):
        with open(STAMP) as stamp:
            if stamp.read() in (wanted + extras, wanted + "[test]"):
                return
    python = new_enough_python()
    sys.stderr.write("Setting up cardhall in .venv; this happens once and takes a minute.\n")
    if not works([PYTHON, "-m", "pip", "-V"]) and not works(python + ["-m", "venv", VENV]):
        sys.exit("Python could not make .venv: on Debian or Ubuntu, install python3-venv first.")
    pip = subprocess.Popen(
        [PYTHON, "-m", "pip", "install", "--prefer-binary", "-q", "-e", "." + extras],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    output = pip.communicate()[0]
    if pip.returncode:
        sys.stderr.write(output.decode("utf-8", "replace"))
        sys.exit("cardhall's libraries could not be installed: check your connection and retry.")
    with open(STAMP, "w") as stamp:
        stamp.write(wanted + extras)


def test(arguments):
    checks = [
        [PYTHON, "-m", "ruff", "check"],
        [PYTHON, "-m", "ruff", "format", "--check"],
        [PYTHON, "-m", "pyright", "--pythonpath", PYTHON],
        [os.path.join(BIN, "lint-imports")],
        # Most of the slow tests wait for other processes, so there are more workers than cores.
        [PYTHON, "-m", "pytest", "-n", "4", "--dist", "worksteal"] + arguments,
    ]
    return max(subprocess.call(check, cwd=ROOT) != 0 for check in checks)


def main(arguments):
    if arguments[:1] == ["test"]:
        set_up("[test]")
        return int(test(arguments[1:]))
    set_up("")
    if arguments[:1] == ["bench"]:
        return subprocess.call([PYTHON, os.path.join(ROOT, "bench", "run.py")] + arguments[1:])
    command = [PYTHON, "-P", "-m", "cardhall.cli"] + arguments
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for cardhall to handle
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
