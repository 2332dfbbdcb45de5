"""The screens that ask or tell one thing: a question, a menu, a page of text, a replay."""

from .code import CodeScreen
from .dialog import Waiting
from .listing import ListQuestion
from .menu import MenuScreen
from .page import Page
from .question import Question
from .replay import ReplayScreen

__all__ = [
    "CodeScreen",
    "ListQuestion",
    "MenuScreen",
    "Page",
    "Question",
    "ReplayScreen",
    "Waiting",
]
