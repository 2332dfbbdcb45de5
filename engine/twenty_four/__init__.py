"""24 Points: make 24 from four cards."""

from .hardness import hardness
from .judge import Verdict, judge
from .solutions import solutions

__all__ = ["Verdict", "hardness", "judge", "solutions"]
