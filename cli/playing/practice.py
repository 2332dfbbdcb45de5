"""Practice, and what of it is kept from one time to the next."""

from random import Random
from typing import Any

import msgspec

from ...client.app.frontend import Frontend
from ...engine.twenty_four.practice import Practice
from ..home import recall, remember


async def practise(frontend: Frontend, seed: str | None = None, **hands: Any) -> None:
    """The missed hands and the best streak are kept, unless a seed has chosen the hands."""
    try:
        missed = msgspec.convert(recall("missed") if seed is None else [], list[list[int]])
    except msgspec.ValidationError:
        missed = []
    practice = Practice(chance=Random(seed), missed=missed, **hands)
    practice.best = best_streak() if seed is None else 0
    try:
        await frontend.practise(practice)
    finally:
        if seed is None:
            remember("missed", practice.missed)
            remember("streak", max(practice.best, best_streak()))


def best_streak() -> int:
    kept = recall("streak")
    return kept if type(kept) is int and kept > 0 else 0
