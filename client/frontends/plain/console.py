"""Switching the terminal's echo and its ANSI support, for plain mode."""

import atexit
import os
import sys
from collections.abc import Callable
from contextlib import suppress

_ENABLE_ECHO_INPUT = _ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4

# While typing is hidden, this holds the function that turns the echo back on.
_restore_echo: list[Callable[[], object]] = []


def switch_ansi_on() -> bool:
    """Enable escape sequences on standard output if possible, and return whether they work."""
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return False
    return sys.platform != "win32" or _set_console_mode(
        1, _ENABLE_VIRTUAL_TERMINAL_PROCESSING, True
    )


def hide_typing() -> None:
    """Turn the echo off. getpass is not used: its thread could not turn it on again at exit."""
    if _restore_echo or not os.isatty(0):
        return
    if sys.platform == "win32":
        _set_console_mode(0, _ENABLE_ECHO_INPUT, False)
        _restore_echo.append(lambda: _set_console_mode(0, _ENABLE_ECHO_INPUT, True))
        return
    import termios

    def set_flags(flags: int) -> None:
        with suppress(termios.error):  # the terminal has gone
            modes = termios.tcgetattr(0)
            modes[3] = flags
            termios.tcsetattr(0, termios.TCSANOW, modes)

    before = termios.tcgetattr(0)[3]
    _restore_echo.append(lambda: set_flags(before))
    set_flags(before & ~termios.ECHO | termios.ECHONL)


@atexit.register
def show_typing() -> None:
    while _restore_echo:
        _restore_echo.pop()()


def _set_console_mode(descriptor: int, flag: int, on: bool) -> bool:
    """Set or clear a mode flag of a Windows console. Return False if it is not supported."""
    if sys.platform != "win32":
        return False
    from ctypes import byref, windll, wintypes
    from msvcrt import get_osfhandle

    handle, mode = wintypes.HANDLE(get_osfhandle(descriptor)), wintypes.DWORD()
    if not windll.kernel32.GetConsoleMode(handle, byref(mode)):
        return False
    wanted = mode.value | flag if on else mode.value & ~flag
    return bool(windll.kernel32.SetConsoleMode(handle, wanted))
