"""What the other side did wrong, with the code that tells it so."""


class ProtocolError(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class BadFrame(ProtocolError):
    """The bytes cannot be followed any further: the connection has to end."""


class BadRequest(ProtocolError):
    """One request is wrong: the connection can go on."""
