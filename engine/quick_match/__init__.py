"""Quick Match: be the first to hold five cards of one suit."""

from .types import Action, Event, Options, Result, View

__all__ = ["Action", "Event", "Options", "Result", "View"]
