"""24 Points: make 24 from four cards."""

from .answers.judge import Verdict, judge
from .solving.hardness import hardness
from .solving.solutions import solutions

__all__ = ["Verdict", "hardness", "judge", "solutions"]
