"""The command on real machines: closed streams, odd files, and what Windows does to arguments."""

import errno
import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from cardhall.cli import bots, main
from cardhall.launch import errors
from support.programs import CARDHALL, PATIENCE
from support.terminal import CTRL_C, cardhall


@pytest.mark.parametrize("closed", ["<&-", ">&-", "<&- >&- 2>&-"])
@pytest.mark.parametrize("command", ["practice", "solve 3 3 8 8", "host --bind 127.0.0.1 --port 0"])
@pytest.mark.long(but=[0, 4, 8])
def test_a_closed_stream_is_an_empty_one(home, command, closed):
    shell = ["sh", "-c", f'exec "$@" {closed}', "sh", *CARDHALL, *command.split()]
    run = subprocess.run(shell, input=b"", capture_output=True, timeout=PATIENCE)
    assert (run.returncode, run.stderr) == (0, b"")
    assert not (home / "fault.txt").exists()


@pytest.mark.parametrize(
    "kept", [b"[" * 100_000, b'{"a":' * 100_000, b"[[1e999, -5], [" + b"9" * 5000 + b"]]", b"\xff"]
)
def test_practice_goes_on_without_a_spoilt_list_of_missed_hands(commands, home, kept):
    home.mkdir()
    (home / "missed.json").write_bytes(kept)
    run = commands.run("practice", input="pass\n")
    assert (run.returncode, run.stderr) == (0, "")
    assert len(json.loads((home / "missed.json").read_text())) == 1


def test_a_name_that_was_given_is_offered_next_time_unless_a_script_gave_it(
    programs, commands, served
):
    dad = cardhall(programs, "join", served.address, "--name", "Dad")
    dad.wait_for("Welcome, Dad")
    dad.press(CTRL_C)
    assert dad.finish() == 0
    commands.run("join", served.address, "--name", "Script")
    cardhall(programs, "join", served.address).wait_for(r"(?s)your name.*Dad")


def test_files_that_are_named_like_pythons_own_do_not_stop_the_arena(tmp_path):
    for name in ("select", "random", "signal", "struct"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the wrong one')\n")
    (folder := tmp_path / "entry").mkdir()
    (folder / "brain.py").write_text("def best(legal): return legal[0]\n")
    (folder / "bot.py").write_text(
        "import brain, json, sys\n"
        "for line in sys.stdin: print(json.dumps(brain.best(json.loads(line)['legal'])))\n"
    )
    players = ["easy", f"exec:{sys.executable} entry/bot.py"]
    flags = ["--games=2", "--jobs=1", "--move-time=60", "--json"]
    command = [sys.executable, "-m", "cardhall.cli", "arena", "quick-match", *players, *flags]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE)
    assert run.stderr == ""
    assert [player["faults"] for player in json.loads(run.stdout)["players"]] == [0, 0]


@pytest.mark.parametrize("password", ["pa$$word", "%PATH%", "$HOME", "~", "*"])
def test_on_windows_a_password_stays_as_it_was_typed(monkeypatch, password):
    given = []
    monkeypatch.setattr("click.core.os", SimpleNamespace(**{**vars(os), "name": "nt"}))
    monkeypatch.setattr(main.serve, "callback", lambda **flags: given.append(flags["password"]))
    monkeypatch.setattr(sys, "argv", ["cardhall", "serve", "--password", password])
    with pytest.raises(SystemExit):
        main.main()
    assert given == [password]


def test_on_windows_the_arena_still_finds_its_players_by_a_pattern(monkeypatch, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.py").write_text("def choose(view, legal): return legal[0]\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        "cardhall.launch.arena.sys", SimpleNamespace(platform="win32", stderr=sys.stderr)
    )
    run = CliRunner().invoke(bots.arena, "quick-match *.py easy --games 3 --jobs 1 --json")
    names = [player["name"] for player in json.loads(run.stdout)["players"]]
    assert names == ["a.py", "b.py", "easy"]


def test_the_log_goes_through_the_file_that_knows_a_windows_console():
    """The stand-in takes a few bytes at a time, as a console may."""
    script = """if True:
        import builtins, io, logging, os
        from cardhall.launch.hosting.serve import log_to_stdout

        class Console(io.RawIOBase):
            def write(self, data): return os.write(2, data[:3])

        builtins.open = lambda *_, **__: Console()
        with log_to_stdout() as log:
            log.start()
            logging.warning("Zoë 李 has come")
    """
    environment = {**os.environ, "PYTHONUTF8": "1"}
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, env=environment)
    assert run.stdout == b""
    assert run.stderr.decode().endswith("Zoë 李 has come\n")


@pytest.mark.parametrize(("file", "kind"), [(None, BrokenPipeError), ("why?.csv", OSError)])
def test_on_windows_an_invalid_argument_without_a_file_is_a_broken_pipe(monkeypatch, file, kind):
    monkeypatch.setattr(errors, "sys", SimpleNamespace(platform="win32"))
    with pytest.raises(OSError) as raised, errors.detect_broken_pipe():
        raise OSError(errno.EINVAL, "Invalid argument", file)
    assert raised.type is kind


def test_a_language_that_the_code_page_lacks_is_piped_in_utf_8(programs, commands):
    line = ["solve", 1, 1, 1, 1, "--language", "zh"]
    western = programs.run(*line, env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert not western.stdout.isascii()
    assert western.stdout == commands.run(*line).stdout
