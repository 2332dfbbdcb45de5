"""A process that is ended together with all that it has started, and does not hear Ctrl-C."""

import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple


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
