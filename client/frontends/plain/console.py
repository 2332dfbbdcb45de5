"""The modes of the terminal that plain mode runs in: its echo, and whether it obeys ANSI."""

import atexit
import os
import sys
from collections.abc import Callable
from contextlib import suppress

_ENABLE_ECHO_INPUT = _ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4

# While typing is hidden: what shows it again.
_undo: list[Callable[[], object]] = []


def switch_ansi_on() -> bool:
    """Whether escape sequences on standard output will be obeyed."""
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return False
    return sys.platform != "win32" or _switch(1, _ENABLE_VIRTUAL_TERMINAL_PROCESSING, True)


def hide_typing() -> None:
    """Not by getpass, whose thread could not switch the echo on again when the program ends."""
    if _undo or not os.isatty(0):
        return
    if sys.platform == "win32":
        _switch(0, _ENABLE_ECHO_INPUT, False)
        _undo.append(lambda: _switch(0, _ENABLE_ECHO_INPUT, True))
        return
    import termios

    def set_flags(flags: int) -> None:
        with suppress(termios.error):  # the terminal has gone
            modes = termios.tcgetattr(0)
            modes[3] = flags
            termios.tcsetattr(0, termios.TCSANOW, modes)

    before = termios.tcgetattr(0)[3]
    _undo.append(lambda: set_flags(before))
    set_flags(before & ~termios.ECHO | termios.ECHONL)


@atexit.register
def show_typing() -> None:
    while _undo:
        _undo.pop()()


def _switch(file: int, flag: int, on: bool) -> bool:
    """One mode of a Windows console. False if it has no such mode."""
    if sys.platform != "win32":
        return False
    from ctypes import byref, windll, wintypes
    from msvcrt import get_osfhandle

    handle, mode = wintypes.HANDLE(get_osfhandle(file)), wintypes.DWORD()
    if not windll.kernel32.GetConsoleMode(handle, byref(mode)):
        return False
    wanted = mode.value | flag if on else mode.value & ~flag
    return bool(windll.kernel32.SetConsoleMode(handle, wanted))
