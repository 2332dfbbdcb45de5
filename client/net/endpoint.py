"""How the screens and the bots get into one hall."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from .connection import Connection, connect_through
from .handshake import Route
from .known_halls import TokenFile
from .reconnect import Greeter, Push


class Endpoint(Route):
    def enter(
        self,
        name: str,
        bot: bool = False,
        token: str | None = None,
        on_push: Callable[[Push], None] | None = None,
        *,
        hold: bool = False,
        keep_token: bool = True,
    ) -> AbstractAsyncContextManager[Connection]:
        """Without a `token`, as the player whom this computer has known by that name."""
        token_file = TokenFile(self.keys, name) if self.keys and keep_token and not token else None
        return connect_through(Greeter(self, name, token, token_file, bot=bot, hold=hold), on_push)
