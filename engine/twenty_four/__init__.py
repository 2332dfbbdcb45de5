"""24 Points: make 24 from four cards."""

from .answers.judge import Verdict, judge
from .solving.hardness import hardness
from .solving.solutions import solutions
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
