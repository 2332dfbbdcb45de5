"""The words that may be typed into a game's field in place of a key."""

from ....games.typed import command_of

# Each stands for the key that does the same.
KEYS = {"hint": "f2", "help": "f1", "rules": "f1", "leave": "esc", "quit": "esc", "exit": "esc"}


def key_for(text: str) -> str | None:
    return KEYS.get(command_of(text))
