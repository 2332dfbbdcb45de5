"""The errors for a frame or a request that breaks the protocol."""


class ProtocolError(Exception):
    """The other side's mistake. It is sent the `code` and the `message`."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class BadFrame(ProtocolError):
    """The byte stream cannot be parsed any further, so the connection must be closed."""


class BadRequest(ProtocolError):
    """One request is invalid. The connection can stay open."""
