"""Connecting to a hall, and staying connected.

From the top: `Endpoint.enter` or `connect` gives a `Connection`, which sends its requests through
a `Reconnector`. That has `Login` open a new `Stream` (one socket) whenever the last one drops.
"""
