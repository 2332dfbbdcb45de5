"""The rules of the games. Nothing here knows a network or the time."""

from .game import Action, View

__all__ = ["Action", "View"]
