"""The web door: the page's files over HTTP, and the protocol over WebSocket."""
