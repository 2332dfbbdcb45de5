"""The handlers of requests. dispatcher.py calls them, by the table in routes.py.

A handler takes a `Call` and the parsed request. It returns the fields of its `ok` (or None), or
raises `Refused`. It is synchronous, so it needs no locks. A slow one is a generator: see `Steps`.
"""
