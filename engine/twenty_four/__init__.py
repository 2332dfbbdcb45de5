"""24 Points: make 24 from four cards."""

from .answers import Verdict, judge
from .difficulty import hardness
from .solver import solutions
from .types import Action, Event, Options, Result, View

__all__ = [
    "Action",
    "Event",
    "Options",
    "Result",
    "Verdict",
    "View",
    "hardness",
    "judge",
    "solutions",
]
