"""The rules of the games. Nothing here uses the network or reads a clock."""

from .game import Action, View

__all__ = ["Action", "View"]
