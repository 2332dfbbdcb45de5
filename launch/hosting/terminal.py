"""Restoring the terminal after a child process has died while it showed the full screen."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress

from ...client.frontends.plain.console import switch_ansi_on

# Ends an unfinished escape sequence and frame; turns off mouse reports, bracketed paste and
# colours; turns line wrapping on; leaves the alternate screen; and shows the cursor.
LEAVE_FULL_SCREEN = (
    "\x18\x1b[?2026l\x1b[?1000l\x1b[?1002l\x1b[?1003l\x1b[?1006l\x1b[?1015l\x1b[?2004l"
    "\x1b[0m\x1b[?7h\x1b[?1049l\x1b[?25h"
)


def save_terminal() -> Callable[[], None]:
    """Return a function that restores the terminal to its present state."""
    restore_modes = _save_modes()

    def restore() -> None:
        with suppress(OSError):  # the terminal has been closed
            if switch_ansi_on():
                os.write(1, LEAVE_FULL_SCREEN.encode())
            restore_modes()

    return restore


if sys.platform == "win32":
    from ctypes import byref, windll, wintypes
    from msvcrt import get_osfhandle

    def _save_modes() -> Callable[[], None]:
        handles = [wintypes.HANDLE(get_osfhandle(descriptor)) for descriptor in (0, 1)]
        modes = [wintypes.DWORD() for _ in handles]
        for handle, mode in zip(handles, modes, strict=True):
            windll.kernel32.GetConsoleMode(handle, byref(mode))

        def restore() -> None:
            for handle, mode in zip(handles, modes, strict=True):
                windll.kernel32.SetConsoleMode(handle, mode.value)

        return restore

else:
    import termios

    def _save_modes() -> Callable[[], None]:
        modes = termios.tcgetattr(0)

        def restore() -> None:
            with suppress(termios.error):
                termios.tcsetattr(0, termios.TCSANOW, modes)

        return restore
