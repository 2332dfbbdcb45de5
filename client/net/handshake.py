"""The start of a connection: TLS if the hall has it, `about`, the identity checks, and `hello`."""

import asyncio
import ssl
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from ...language import tr
from ...protocol import VERSION
from ...protocol.frames import Message
from ...protocol.identity import token_issuer
from ...protocol.tls import FIRST_BYTE, Tunnel
from ..errors import HallError
from .known_halls import KnownHalls, TokenFile
from .stream import CONNECT_TIMEOUT_SECONDS, READ_BYTES, ReaderWriter, Stream

if TYPE_CHECKING:
    from .endpoint import Endpoint


class UnverifiedHall(NamedTuple):
    """An open stream on which no secret has been sent yet, and what the hall says of itself."""

    stream: Stream
    about: Message
    # The fingerprint of the key that the hall used for TLS. None if the stream is not encrypted.
    fingerprint: str | None

    @property
    def id(self) -> str:
        return self.about["id"]

    @property
    def should_be_encrypted(self) -> bool:
        """Whether the stream is unencrypted although the hall says that it has a key."""
        return not self.fingerprint and bool(self.about.get("fingerprint"))


class Login:
    """Logs one player in to a hall: the first time, and again after each dropped connection."""

    def __init__(
        self,
        endpoint: "Endpoint",
        name: str,
        token: str | None,
        token_file: TokenFile | None = None,
        *,
        bot: bool,
        hold: bool,
    ) -> None:
        self.endpoint = endpoint
        # The latest stream whose hall has passed the checks. Requests are sent on no other.
        self.stream: Stream | None = None
        self._known_halls = KnownHalls(endpoint)
        self._given_token = token
        self._token_file = token_file
        self._tokens_by_hall: dict[str, str] = {}
        self._hello: Message = {"type": "hello", "protocol": VERSION, "heartbeat": True}
        self._hello.update(name=name, password=endpoint.password, bot=bot, hold=hold)

    async def log_in(self, on_push: Callable[[Message], None]) -> Message:
        """Open a new stream and return the `ok` of its `hello`. Try each stored token in turn."""
        tried: list[str | None] = []
        while True:
            hall, welcome = await open_stream(self.endpoint), None
            try:
                untried = [token for token in self._verify(hall) if token not in tried]
                token = untried[0] if untried else None
                last_try = len(untried) < 2 or bool(self.endpoint.moving)
                welcome = await self._send_hello(hall, token, on_push, last_try)
            finally:
                if not welcome:
                    await hall.stream.close()
            if welcome:
                if not self._tokens_by_hall:
                    is_new = welcome["token"] != token and not self.endpoint.moving
                    self.endpoint.is_newcomer = is_new
                self._remember(hall, welcome)
                return welcome
            tried.append(token)

    def rename(self, hall_id: str, name: str) -> None:
        """Take the name that the hall has given. Store the token for it too, unless it has one."""
        if name == self._hello["name"]:
            return
        self._hello["name"] = name
        if self._token_file and (token := self._tokens_by_hall.get(hall_id)):
            token_file = self._token_file.for_name(name)
            if not token_file.lock_and_read(hall_id, self.endpoint.label):
                token_file.save(token, self.endpoint.label)
            token_file.release()

    async def close(self) -> None:
        if self._token_file:
            self._token_file.release()
        if self.stream:
            await self.stream.close()

    @property
    def _sends_secret(self) -> bool:
        return bool(self._hello["password"] or self.endpoint.host_key)

    def _verify(self, hall: UnverifiedHall) -> list[str]:
        """Return the tokens that this hall may be sent. Raise `HallError` if it is not trusted."""
        if self.endpoint.host_key and not (hall.fingerprint or hall.stream.is_local):
            message = tr(
                "This connection is not encrypted, so the host's key was not sent. Manage the hall"
                " from its own computer."
            )
            raise HallError("encrypted_only", message)
        tokens = self._candidate_tokens(hall.id)
        if not self.endpoint.encrypt:
            return tokens
        self._known_halls.check_key(hall, tokens)
        if self._sends_secret:
            self._known_halls.check_address(hall)
        return [
            token for token in tokens if token_issuer(token) in (None, (hall.id, hall.fingerprint))
        ]

    def _candidate_tokens(self, hall_id: str) -> list[str]:
        # Look the token up by the hall's id, so that another hall at this address never gets it.
        current = self._tokens_by_hall.get(hall_id) if self._tokens_by_hall else self._given_token
        tokens = [current] if current else []
        if self._token_file:
            tokens += self._token_file.lock_and_read(hall_id, self.endpoint.label)
        return list(dict.fromkeys(tokens))

    async def _send_hello(
        self,
        hall: UnverifiedHall,
        token: str | None,
        on_push: Callable[[Message], None],
        last_try: bool,
    ) -> Message | None:
        """Return the `ok`, or None if the hall does not know `token` and another can be tried."""
        endpoint = self.endpoint
        if endpoint.vouch:
            secret, address = endpoint.vouch
            await hall.stream.request({"type": "vouch", "secret": secret, "address": address})
        self.stream = hall.stream
        self.stream.on_push = on_push
        # A ban of one bot must not hit the computer's other bots, or its people.
        is_person = self._token_file and not self._hello["bot"]
        optional = {
            **endpoint.moving,
            "device": endpoint.device or (is_person and self._known_halls.device_id(hall.id)),
            "host_key": endpoint.host_key,
            "can": [*endpoint.can],
            "language": endpoint.language,
        }
        given = {name: value for name, value in optional.items() if value}
        try:
            welcome = await hall.stream.request({**self._hello, **given, "token": token})
        except HallError as error:
            if last_try or error.code != "name_taken":
                raise
            return None
        return welcome if last_try or welcome["token"] == token else None

    def _remember(self, hall: UnverifiedHall, welcome: Message) -> None:
        """Keep the name, the token and the hall's identity for the next login."""
        self._tokens_by_hall[hall.id] = welcome["token"]
        if self._token_file and self.endpoint.moving:
            self._token_file.release()
            self._token_file = self._token_file.for_name(welcome["name"])
            self._token_file.lock_and_read(hall.id, self.endpoint.label)
        if self._token_file:
            self._token_file.save(welcome["token"], self.endpoint.label)
        self.rename(hall.id, welcome["name"])
        if self.endpoint.encrypt:
            self._known_halls.remember_address(hall, sent_secret=self._sends_secret)
            # A man in the middle would relay the real hall's fingerprint, so report the one
            # that TLS has shown us.
            welcome["hall"].pop("fingerprint", None)
            if hall.fingerprint:
                welcome["hall"]["fingerprint"] = hall.fingerprint


async def open_stream(endpoint: "Endpoint") -> UnverifiedHall:
    """Connect to the hall, with TLS if it has a certificate, and send `about`."""
    if not endpoint.encrypt:
        return await _identify(endpoint, await endpoint.dial(), None)
    hall = await _open_preferring_tls(endpoint)
    if hall.should_be_encrypted:  # retry once: the hall may have been full, or just starting
        await hall.stream.close()
        return await _open_preferring_tls(endpoint)
    return hall


async def _open_preferring_tls(endpoint: "Endpoint") -> UnverifiedHall:
    reader, writer = await endpoint.dial()
    tunnel = Tunnel(_tls_context())
    try:
        with suppress(OSError):
            async with asyncio.timeout(CONNECT_TIMEOUT_SECONDS):
                await _tls_handshake(reader, writer, tunnel)
    finally:
        if not tunnel.established:
            writer.transport.abort()
    if tunnel.established:
        return await _identify(endpoint, (reader, writer), tunnel)
    return await _identify(endpoint, await endpoint.dial(), None)


async def _tls_handshake(
    reader: asyncio.StreamReader, writer: asyncio.StreamWriter, tunnel: Tunnel
) -> None:
    tunnel.decrypt(b"")
    writer.write(tunnel.outgoing())
    data = await reader.read(READ_BYTES)
    if not data or data[0] != FIRST_BYTE:
        return  # a hall without a certificate answers with a `bye` frame
    while data:
        tunnel.decrypt(data)
        writer.write(tunnel.outgoing())
        if tunnel.established:
            return
        data = await reader.read(READ_BYTES)


@cache
def _tls_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    # A hall's certificate is self-signed, so `KnownHalls` pins its key instead.
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


async def _identify(
    endpoint: "Endpoint", reader_writer: ReaderWriter, tunnel: Tunnel | None
) -> UnverifiedHall:
    stream = Stream(reader_writer, tunnel)
    try:
        about = await _request_about(stream, endpoint.label)
    except BaseException:
        await stream.close()
        raise
    return UnverifiedHall(stream, about, tunnel and tunnel.fingerprint)


async def _request_about(stream: Stream, address: str) -> Message:
    try:
        reply = await asyncio.wait_for(stream.request({"type": "about"}), CONNECT_TIMEOUT_SECONDS)
        return {**reply["hall"], "id": str(reply["hall"]["id"])}
    except HallError as error:
        if error.code in ("hello_first", "unknown_type"):
            return {"id": address}  # this hall implements only the core of the protocol
        if error.code not in ("not_a_hall", "disconnected"):
            raise
    except (TimeoutError, LookupError, TypeError):
        pass
    message = tr(
        "What answers at {address} is not a hall: check the address and the port.", address=address
    )
    raise HallError("not_a_hall", message)
