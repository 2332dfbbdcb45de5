"""`cardhall practice`: endless hands of 24 Points. It needs no hall."""

from random import Random
from typing import Any

import msgspec

from ..client.app.frontend import Frontend
from ..engine.twenty_four.practice import Practice
from .home import load_value, save_value


async def practise(frontend: Frontend, seed: str | None = None, **options: Any) -> None:
    """Run a practice. Unless it has a seed, load and save the missed hands and the best streak."""
    missed = _load_missed_hands() if seed is None else []
    practice = Practice(rng=Random(seed), missed=missed, **options)
    practice.best = load_best_streak() if seed is None else 0
    try:
        await frontend.practise(practice)
    finally:
        if seed is None:
            save_value("missed", practice.missed)
            # Another terminal may have saved a better streak in the meantime.
            save_value("streak", max(practice.best, load_best_streak()))


def load_best_streak() -> int:
    streak = load_value("streak")
    return streak if type(streak) is int and streak > 0 else 0


def _load_missed_hands() -> list[list[int]]:
    try:
        return msgspec.convert(load_value("missed"), list[list[int]])
    except msgspec.ValidationError:
        return []
