"""The wire protocol: bytes into messages and back. Nothing here knows a socket or the time."""

VERSION = 1
PORT = 2424
SERVICE = "_cardhall._tcp.local."
