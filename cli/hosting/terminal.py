"""The modes of this process's terminal, and putting them back after a screen that died."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress

from ...client.frontends.plain.console import switch_ansi_on

# Ends a frame, and turns off the mouse, pastes and the second screen; then shows the cursor.
LEAVE_FULL_SCREEN = (
    "\x18\x1b[?2026l\x1b[?1000l\x1b[?1002l\x1b[?1003l\x1b[?1006l\x1b[?1015l\x1b[?2004l"
    "\x1b[0m\x1b[?7h\x1b[?1049l\x1b[?25h"
)

if sys.platform == "win32":
    from ctypes import byref, windll, wintypes
    from msvcrt import get_osfhandle

    def _mode(file: int) -> int:
        mode = wintypes.DWORD()
        windll.kernel32.GetConsoleMode(wintypes.HANDLE(get_osfhandle(file)), byref(mode))
        return mode.value

    def _set_mode(file: int, mode: int) -> bool:
        return bool(windll.kernel32.SetConsoleMode(wintypes.HANDLE(get_osfhandle(file)), mode))

    def _saved_modes() -> Callable[[], object]:
        keys, screen = _mode(0), _mode(1)
        return lambda: (_set_mode(0, keys), _set_mode(1, screen))

else:
    import termios

    def _saved_modes() -> Callable[[], object]:
        modes = termios.tcgetattr(0)

        def restore() -> None:
            with suppress(termios.error):
                termios.tcsetattr(0, termios.TCSANOW, modes)

        return restore


def as_it_is_now() -> Callable[[], None]:
    """Gives the function that makes the terminal so again, whatever a full screen has done."""
    restore_modes = _saved_modes()

    def restore() -> None:
        with suppress(OSError):  # the terminal itself has gone
            if switch_ansi_on():
                os.write(1, LEAVE_FULL_SCREEN.encode())
            restore_modes()

    return restore
