"""Saying hello, each time that a connection is made: to the right hall, with the right token."""

from collections.abc import Callable

from ...language import tr
from ...protocol import VERSION
from ...protocol.frames import Message
from ...protocol.identity import issuer_of
from ..errors import HallError
from .handshake import Reached, reach
from .keyring import TokenFile
from .known_halls import KnownHalls
from .route import Route
from .stream import Stream


class Greeter:
    def __init__(
        self,
        route: Route,
        name: str,
        token: str | None,
        token_file: TokenFile | None = None,
        *,
        bot: bool,
        hold: bool,
    ) -> None:
        # The latest that has passed the checks. Nothing is ever sent on another.
        self.stream: Stream | None = None
        self._route = route
        self._known = KnownHalls(route)
        self._given = token
        self._token_file = token_file
        self._tokens: dict[str, str] = {}
        self._hello: Message = {"type": "hello", "protocol": VERSION, "heartbeat": True}
        self._hello.update(name=name, password=route.password, bot=bot, hold=hold)

    async def greet(self, on_push: Callable[[Message], None]) -> Message:
        """Open a new stream, and return the `ok` of its `hello`."""
        tried: list[str | None] = []
        while True:
            hall, welcome = await reach(self._route), None
            try:
                token, *others = [each for each in self._vet(hall) if each not in tried] or [None]
                welcome = await self._say_hello(hall, token, on_push, last_try=not others)
            finally:
                if not welcome:
                    await hall.stream.close()
            if welcome:
                self._remember(hall, welcome)
                return welcome
            tried.append(token)

    def speak(self, language: str) -> None:
        self._route.language = language

    async def close(self) -> None:
        if self._token_file:
            self._token_file.release()
        if self.stream:
            await self.stream.close()

    @property
    def _has_a_secret(self) -> bool:
        return bool(self._hello["password"] or self._route.host_key)

    def _vet(self, hall: Reached) -> list[str]:
        """The tokens that this hall may see. Raises `HallError` if it is to see nothing."""
        if self._route.host_key and not (hall.fingerprint or hall.stream.stays_on_this_machine):
            problem = tr(
                "This connection is not encrypted, so the host's key was not sent. Manage the hall"
                " from its own computer."
            )
            raise HallError("encrypted_only", problem)
        # A token is for one hall: another at the same address never sees it.
        own = self._tokens.get(hall.hall_id) if self._tokens else self._given
        tokens = [own] if own else []
        if self._token_file:
            tokens += self._token_file.take(hall.hall_id, self._route.where)
        tokens = list(dict.fromkeys(tokens))
        if not self._route.encrypt:
            return tokens
        self._known.check_key(hall, tokens)
        if self._has_a_secret:
            self._known.check_address(hall)
        return [
            each for each in tokens if issuer_of(each) in (None, (hall.hall_id, hall.fingerprint))
        ]

    async def _say_hello(
        self, hall: Reached, token: str | None, on_push: Callable[[Message], None], last_try: bool
    ) -> Message | None:
        """None if the hall does not know this token, and there is another to try."""
        if self._route.vouch:
            secret, address = self._route.vouch
            await hall.stream.ask({"type": "vouch", "secret": secret, "address": address})
        self.stream, hall.stream.on_push = hall.stream, on_push
        route = self._route
        wishes = {"host_key": route.host_key, "can": [*route.can], "language": route.language}
        given = {name: value for name, value in wishes.items() if value}
        try:
            welcome = await hall.stream.ask({**self._hello, **given, "token": token})
        except HallError as problem:
            if last_try or problem.code != "name_taken":
                raise
            return None
        return welcome if last_try or welcome["token"] == token else None

    def _remember(self, hall: Reached, welcome: Message) -> None:
        self._hello["name"] = welcome["name"]
        self._tokens[hall.hall_id] = welcome["token"]
        if self._token_file:
            self._token_file.keep(welcome["token"], self._route.where)
        if self._route.encrypt:
            self._known.note_address(hall, had_password=self._has_a_secret)
            # Someone in between would pass on the real hall's, so we give what we have seen.
            welcome["hall"].pop("fingerprint", None)
            if hall.fingerprint:
                welcome["hall"]["fingerprint"] = hall.fingerprint
