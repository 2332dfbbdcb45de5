"""The client library, and all that is built on it: screens, plain mode, bots and the SSH door."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .errors import HallError
    from .net.connection import Connection
    from .net.endpoint import connect

__all__ = ["Connection", "HallError", "connect"]


def __getattr__(name: str) -> Any:
    """Import the library on first use, so that the arena and `--help` need no asyncio."""
    if name not in __all__:
        raise AttributeError(name)
    from .errors import HallError
    from .net.connection import Connection
    from .net.endpoint import connect

    return {"Connection": Connection, "HallError": HallError, "connect": connect}[name]
