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
from .strategy import AN_ACTION, Strategy, StrategyError, sentence, shortened

# JOINED


class Family(NamedTuple):
    process: subprocess.Popen[bytes]
    kill: Callable[[], None]


if sys.platform == "win32":
    import ctypes
    import shutil
    import struct
    from ctypes.wintypes import HANDLE

    _SUSPENDED = 0x4
    _MAY_LIMIT_END_AND_RESUME = 0x100 | 0x1 | 0x800
    # The number and size of JOBOBJECT_EXTENDED_LIMIT_INFORMATION, whose flags follow two times.
    _EXTENDED_LIMITS = 9
    _LIMITS_SIZE = 144 if ctypes.sizeof(HANDLE) == 8 else 112
    _KILL_ON_CLOSE = 0x2000

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = HANDLE

    def start_family(words: list[str], **how: Any) -> Family:
        """In a job, which Windows ends when its handle is closed, also by our own death."""
        # Windows itself looks only for an .exe, and npx or gradle is a script.
        script = shutil.which(words[0]) or ""
        if script.lower().endswith((".cmd", ".bat")):
            words = [script, *words[1:]]
        # Suspended, or it might start another before it is in the job.
        flags = _SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
        process: subprocess.Popen[Any] = subprocess.Popen(words, creationflags=flags, **how)
        job = HANDLE(_kernel.CreateJobObjectW(None, None))
        limits = struct.pack("16xI", _KILL_ON_CLOSE).ljust(_LIMITS_SIZE, b"\0")
        _kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, len(limits))
        handle = HANDLE(_kernel.OpenProcess(_MAY_LIMIT_END_AND_RESUME, False, process.pid))
        _kernel.AssignProcessToJobObject(job, handle)
        ctypes.WinDLL("ntdll").NtResumeProcess(handle)
        _kernel.CloseHandle(handle)

        def kill() -> None:
            _kernel.CloseHandle(job)
            job.value = None  # its number may go to another handle
            process.kill()

        return Family(process, kill)

else:
    import signal

    def start_family(words: list[str], **how: Any) -> Family:
        """In a session of its own."""
        process: subprocess.Popen[Any] = subprocess.Popen(words, start_new_session=True, **how)

        def kill() -> None:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()

        return Family(process, kill)


# JOINED

LONGEST_LINE = 65536
STARTUP_SECONDS = 3
# As Python writes it, and as most other languages do.
FILE_AND_LINE = re.compile(r'File "([^"<]+)", line (\d+)|((?:\b[A-Z]:)?[^\s():]+\.\w+):(\d+)')


class Program(Strategy):
    """It is kept running from move to move, and started again after it has failed."""

    def __init__(self, command: str) -> None:
        self.command = command.strip()
        self._words = _split(self.command)
        files = [word for word in self._words[1:] if os.path.isfile(word)]
        self.name = PurePath((files or self._words)[0]).stem
        self._closed = False
        self._run: _Run | None = self._start()

    def _start(self) -> "_Run":
        try:
            return _Run(self._words)
        except OSError as error:
            problem = f"{self._words[0]} cannot be started ({error.strerror})"
            raise StrategyError(self.blame(problem)) from None

    def choose(self, view: View, legal: list[Action]) -> Action:
        if self._closed:
            raise StrategyError(self.blame("it has been stopped"))
        run = self._run = self._run or self._start()
        line = run.ask(msgspec.json.encode({"view": view, "legal": legal}))
        text = line.decode("utf-8-sig", "replace")
        with suppress(msgspec.MsgspecError, RecursionError):
            action = msgspec.json.decode(text, type=Action)
            run.pass_on_remarks()
            return action
        # After a stray line, every answer would be taken for the next question's.
        self._run = None
        code = run.end(patience=0 if line else 1)
        if not line:
            remarks = list(run.remarks)
            crash = StrategyError(self._last_words(remarks, code))
            crash.add_note("".join(remarks))
            raise crash
        run.pass_on_remarks()
        problem = f"it wrote {shortened(text)!r} instead of {AN_ACTION}; print notes to stderr"
        raise StrategyError(self.blame(problem))

    def _last_words(self, remarks: list[str], code: int) -> str:
        """Pick the place and the error out of whatever the program's language printed."""
        place = self.place()
        for found in FILE_AND_LINE.finditer("".join(remarks)):
            place = f"{found[1] or found[3]}, line {found[2] or found[4]}"
            # Python prints the innermost call last, and the others print it first.
            if not found[1]:
                break
        said = [remark for remark in remarks if remark.strip()]
        errors = [
            remark for remark in said if re.match(r"\S*(error|exception|panic)", remark, re.I)
        ]
        why = f": {(errors or said)[-1]}" if said else ""
        return sentence(place, f"the program ended with code {code} before it answered{why}")

    def place(self) -> str:
        return f"exec:{self.command}"

    def startup_seconds(self) -> float:
        return 0 if self._run and self._run.answered else STARTUP_SECONDS

    def close(self) -> None:
        self._closed = True
        run, self._run = self._run, None
        if run:
            run.end(patience=0 if run.thinking else 0.5)
            run.pass_on_remarks()


class _Run:
    """One process of the program. Its stderr is held back so that a crash can be summed up."""

    def __init__(self, words: list[str]) -> None:
        pipe = subprocess.PIPE
        self._process, self._kill = start_family(
            words, stdin=pipe, stdout=pipe, stderr=pipe, env={**os.environ, "PYTHONUNBUFFERED": "1"}
        )
        assert self._process.stdin and self._process.stdout
        self._questions, self._answers = self._process.stdin, self._process.stdout
        self.answered = self.thinking = False
        self.remarks = deque[str](maxlen=1000)
        self._listener = Thread(target=self._listen, args=[self._process.stderr], daemon=True)
        self._listener.start()

    def _listen(self, stderr: IO[bytes]) -> None:
        with stderr:
            while line := stderr.readline(1000):
                self.remarks.append(_as_text(line))

    def pass_on_remarks(self) -> None:
        with suppress(IndexError):
            while self.remarks:
                sys.stderr.write(self.remarks.popleft())

    def ask(self, question: bytes) -> bytes:
        """The next line that is not blank, or nothing if the program has ended."""
        self.thinking = True
        line = b""
        with suppress(OSError, ValueError):
            self._questions.write(question + b"\n")
            self._questions.flush()
        with suppress(OSError, ValueError):
            while (line := self._answers.readline(LONGEST_LINE)).isspace():
                pass
        self.answered, self.thinking = True, False
        return line

    def end(self, patience: float) -> int:
        """Let it end by itself for `patience` seconds, then end it. Returns its exit code."""
        if patience:
            with suppress(OSError):
                self._questions.close()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(patience)
        self._kill()
        code = self._process.wait()
        self._listener.join(1)
        # Closing a pipe would wait for another thread that is reading it.
        if not self.thinking:
            self._answers.close()
            with suppress(OSError):
                self._questions.close()
        return code


def _as_text(remark: bytes) -> str:
    """On Windows some languages write UTF-8 to a pipe, and others the code page."""
    try:
        text = remark.decode()
    except UnicodeDecodeError:
        text = remark.decode(locale.getencoding(), "replace")
    return text.replace("\r\n", "\n")


def _split(command: str) -> list[str]:
    if os.path.isfile(command):
        return [os.path.abspath(command)]
    reader = shlex.shlex(command, posix=True)
    reader.whitespace_split, reader.commenters = True, ""
    if sys.platform == "win32":
        reader.escape = ""
    try:
        words = [os.path.expanduser(word) for word in reader]
    except ValueError:
        raise StrategyError(f"exec:{command} has a quote that is not closed.") from None
    if not words:
        raise StrategyError("Put a command after exec:, as in exec:node mybot.js.")
    return words
