"""A strategy that is a program of its own: a JSON line in, a JSON line out."""

import locale
import os
import re
import shlex
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePath
from threading import Thread
from typing import IO, Any, NamedTuple

import msgspec

from ....engine.game import Action, View
from .strategy import EXPECTED_ACTION, Strategy, StrategyError, format_fault, shorten

MAX_LINE_BYTES = 65536
STARTUP_SECONDS = 3
# A location in a traceback: first as Python writes it, then as most other languages do.
FILE_AND_LINE = re.compile(r'File "([^"<]+)", line (\d+)|((?:\b[A-Z]:)?[^\s():]+\.\w+):(\d+)')


class ProgramStrategy(Strategy):
    """Keeps the program running from move to move, and restarts it after a failure."""

    def __init__(self, command: str) -> None:
        self.command = command.strip()
        self._argv = _split_command(self.command)
        files = [word for word in self._argv[1:] if os.path.isfile(word)]
        self.name = PurePath((files or self._argv)[0]).stem
        self._closed = False
        self._child: _ChildProcess | None = self._start()

    def _start(self) -> "_ChildProcess":
        try:
            return _ChildProcess(self._argv)
        except OSError as error:
            problem = f"{self._argv[0]} cannot be started ({error.strerror})"
            raise StrategyError(self.with_location(problem)) from None

    def choose(self, view: View, legal: list[Action]) -> Action:
        if self._closed:
            raise StrategyError(self.with_location("it has been stopped"))
        child = self._child = self._child or self._start()
        line = child.ask(msgspec.json.encode({"view": view, "legal": legal}))
        text = line.decode("utf-8-sig", "replace")
        with suppress(msgspec.MsgspecError, RecursionError):
            action = msgspec.json.decode(text, type=Action)
            child.forward_stderr()
            return action
        # Restart it: after a stray line, every answer would be matched to the wrong question.
        self._child = None
        exit_code = child.stop(grace_seconds=0 if line else 1)
        if not line:
            stderr_lines = list(child.stderr_lines)
            crash = StrategyError(self._describe_crash(stderr_lines, exit_code))
            crash.add_note("".join(stderr_lines))
            raise crash
        child.forward_stderr()
        problem = f"it wrote {shorten(text)!r} instead of {EXPECTED_ACTION}; print notes to stderr"
        raise StrategyError(self.with_location(problem))

    def _describe_crash(self, stderr_lines: list[str], exit_code: int) -> str:
        """Pick the location and the error out of a traceback in any programming language."""
        location = self.location()
        for match in FILE_AND_LINE.finditer("".join(stderr_lines)):
            location = f"{match[1] or match[3]}, line {match[2] or match[4]}"
            # Python prints the innermost call last, and the others print it first.
            if not match[1]:
                break
        not_blank = [line for line in stderr_lines if line.strip()]
        errors = [line for line in not_blank if re.match(r"\S*(error|exception|panic)", line, re.I)]
        detail = f": {(errors or not_blank)[-1]}" if not_blank else ""
        return format_fault(
            location, f"the program ended with code {exit_code} before it answered{detail}"
        )

    def location(self) -> str:
        return f"exec:{self.command}"

    def startup_seconds(self) -> float:
        return 0 if self._child and self._child.has_answered else STARTUP_SECONDS

    def close(self) -> None:
        self._closed = True
        child, self._child = self._child, None
        if child:
            child.stop(grace_seconds=0 if child.awaiting_answer else 0.5)
            child.forward_stderr()


class _ChildProcess:
    """One process of the program. Its stderr is buffered, so that a crash can be summarised."""

    def __init__(self, argv: list[str]) -> None:
        pipe = subprocess.PIPE
        self._process, self._kill = _start_process_tree(
            argv, stdin=pipe, stdout=pipe, stderr=pipe, env={**os.environ, "PYTHONUNBUFFERED": "1"}
        )
        assert self._process.stdin and self._process.stdout
        self._stdin, self._stdout = self._process.stdin, self._process.stdout
        self.has_answered = self.awaiting_answer = False
        self.stderr_lines = deque[str](maxlen=1000)
        self._stderr_thread = Thread(
            target=self._collect_stderr, args=[self._process.stderr], daemon=True
        )
        self._stderr_thread.start()

    def _collect_stderr(self, stderr: IO[bytes]) -> None:
        with stderr:
            while line := stderr.readline(1000):
                self.stderr_lines.append(_decode_stderr(line))

    def forward_stderr(self) -> None:
        with suppress(IndexError):
            while self.stderr_lines:
                sys.stderr.write(self.stderr_lines.popleft())

    def ask(self, question: bytes) -> bytes:
        """Send a line, and return the next that is not blank. It is empty if the program exited."""
        self.awaiting_answer = True
        line = b""
        with suppress(OSError, ValueError):
            self._stdin.write(question + b"\n")
            self._stdin.flush()
        with suppress(OSError, ValueError):
            while (line := self._stdout.readline(MAX_LINE_BYTES)).isspace():
                pass
        self.has_answered, self.awaiting_answer = True, False
        return line

    def stop(self, grace_seconds: float) -> int:
        """Give it `grace_seconds` to exit by itself, then kill it. Return its exit code."""
        if grace_seconds:
            with suppress(OSError):
                self._stdin.close()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(grace_seconds)
        self._kill()
        exit_code = self._process.wait()
        self._stderr_thread.join(1)
        # Closing a pipe would block while another thread is reading it.
        if not self.awaiting_answer:
            self._stdout.close()
            with suppress(OSError):
                self._stdin.close()
        return exit_code


def _decode_stderr(line: bytes) -> str:
    # On Windows some languages write UTF-8 to a pipe, and others the system's code page.
    try:
        text = line.decode()
    except UnicodeDecodeError:
        text = line.decode(locale.getencoding(), "replace")
    return text.replace("\r\n", "\n")


def _split_command(command: str) -> list[str]:
    if os.path.isfile(command):
        return [os.path.abspath(command)]
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""
    try:
        argv = [os.path.expanduser(word) for word in lexer]
    except ValueError:
        raise StrategyError(f"exec:{command} has a quote that is not closed.") from None
    if not argv:
        raise StrategyError("Put a command after exec:, as in exec:node mybot.js.")
    return argv


class _ProcessTree(NamedTuple):
    """A process, and a function that kills it together with all that it has started."""

    process: subprocess.Popen[bytes]
    kill: Callable[[], None]


if sys.platform == "win32":
    import ctypes
    import shutil
    import struct
    from ctypes.wintypes import HANDLE

    _CREATE_SUSPENDED = 0x4
    _PROCESS_ACCESS = 0x100 | 0x1 | 0x800  # SET_QUOTA, TERMINATE and SUSPEND_RESUME
    # The class and size of JOBOBJECT_EXTENDED_LIMIT_INFORMATION. Its flags are at byte 16.
    _EXTENDED_LIMITS = 9
    _LIMITS_SIZE = 144 if ctypes.sizeof(HANDLE) == 8 else 112
    _KILL_ON_CLOSE = 0x2000

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = HANDLE

    def _start_process_tree(argv: list[str], **options: Any) -> _ProcessTree:
        """Start it in a job object, which Windows kills when we close its handle, or die."""
        # Windows searches the path only for an .exe, but npx and gradle are scripts.
        script = shutil.which(argv[0]) or ""
        if script.lower().endswith((".cmd", ".bat")):
            argv = [script, *argv[1:]]
        # Start it suspended, so that it cannot start a child before it is in the job.
        flags = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
        process: subprocess.Popen[Any] = subprocess.Popen(argv, creationflags=flags, **options)
        job = HANDLE(_kernel.CreateJobObjectW(None, None))
        limits = struct.pack("16xI", _KILL_ON_CLOSE).ljust(_LIMITS_SIZE, b"\0")
        _kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, len(limits))
        handle = HANDLE(_kernel.OpenProcess(_PROCESS_ACCESS, False, process.pid))
        _kernel.AssignProcessToJobObject(job, handle)
        ctypes.WinDLL("ntdll").NtResumeProcess(handle)
        _kernel.CloseHandle(handle)

        def kill() -> None:
            _kernel.CloseHandle(job)
            job.value = None  # do not close it twice: Windows reuses handles
            process.kill()

        return _ProcessTree(process, kill)

else:
    import signal

    def _start_process_tree(argv: list[str], **options: Any) -> _ProcessTree:
        """Start it in a new session, so that its whole process group can be killed."""
        process: subprocess.Popen[Any] = subprocess.Popen(argv, start_new_session=True, **options)

        def kill() -> None:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()

        return _ProcessTree(process, kill)
