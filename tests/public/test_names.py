"""The exported names and their signatures: none goes or changes, and none comes by accident."""

import inspect
import pkgutil
import re
from importlib import import_module
from pathlib import Path

import pytest

import cardhall.engine
from cardhall.client import HallError
from cardhall.engine.twenty_four import Verdict, hardness, judge, solutions

HERE = Path(__file__).parent
PINNED = [
    line
    for file in ("released/names.txt", "added_names.txt")
    for line in (HERE / file).read_text("utf-8").splitlines()
    if line and not line.startswith("#")
]


def parts_of(line):
    """Whether it is a coroutine, its dotted name, and its parameters if it has any."""
    return re.fullmatch(r"(async )?([\w.]+)(?:\((.*)\))?", line).groups()


def exported():
    games = [each.name for each in pkgutil.iter_modules(cardhall.engine.__path__) if each.ispkg]
    for package in ["client", "engine", *(f"engine.{game}" for game in games)]:
        module = import_module(f"cardhall.{package}")
        for name in getattr(module, "__all__", []):
            yield f"{module.__name__}.{name}", getattr(module, name)


def public_names():
    names = {}
    for name, thing in exported():
        names[name] = thing
        for owner in thing.__mro__ if inspect.isclass(thing) else []:
            if owner.__module__.startswith("cardhall."):
                members = [member for member in vars(owner) if not member.startswith("_")]
                names |= {f"{name}.{member}": getattr(thing, member) for member in members}
    return names


def signature_of(parameters):
    return inspect.signature(eval(f"lambda {parameters}: None"))


def without_additions(today, pinned):
    """Today's signature, less its annotations and its new keyword-only arguments with defaults."""
    kept = [
        each.replace(annotation=each.empty)
        for name, each in today.parameters.items()
        if name in pinned.parameters or each.kind != each.KEYWORD_ONLY or each.default is each.empty
    ]
    return inspect.Signature(kept)


def test_exactly_the_listed_names_are_public():
    listed = {parts_of(line)[1] for line in PINNED}
    assert set(public_names()) == listed, (
        "a name that is meant to be public goes in added_names.txt"
    )


@pytest.mark.parametrize("line", [line for line in PINNED if "(" in line])
def test_a_call_that_worked_still_works(line):
    is_async, name, parameters = parts_of(line)
    function, pinned = public_names()[name], signature_of(parameters)
    assert without_additions(inspect.signature(function), pinned) == pinned
    assert inspect.iscoroutinefunction(function) == bool(is_async)


@pytest.mark.parametrize(
    ("today", "fits"),
    [
        ("a, b=1, *, c=2, new=None", True),
        ("a, b=1, *, c=2, new", False),
        ("a, b=1, new=None, *, c=2", False),
        ("a, *, b=1, c=2", False),
        ("a, b=0, *, c=2", False),
        ("renamed, b=1, *, c=2", False),
        ("a, b=1", False),
    ],
)
def test_a_signature_may_only_gain_keywords_with_defaults(today, fits):
    pinned = signature_of("a, b=1, *, c=2")
    assert (without_additions(signature_of(today), pinned) == pinned) == fits


def test_a_verdict_is_a_tuple_of_three():
    verdict = judge("(6*8-1)/2", [1, 2, 6, 8])
    assert verdict == ("not_24", "(6 * 8 - 1) / 2 makes 47/2, not 24.", "")
    assert verdict == Verdict(verdict.reason, verdict.message)
    assert type(verdict.message) is str
    assert list(verdict._asdict()) == ["reason", "message", "expression"]
    assert judge("(q ÷ 6 + 4) x 4", (12, 6, 4, 4))[2] == "(12 / 6 + 4) * 4"


def test_solutions_are_a_list_of_texts_and_hardness_is_a_share():
    assert (solutions([3, 3, 8, 8]), solutions((1, 1, 1, 1))) == (["8 / (3 - 8 / 3)"], [])
    assert 0 < hardness([1, 2, 3, 4]) < hardness([3, 3, 8, 8]) < hardness([1, 1, 1, 1]) == 1
    with pytest.raises(ValueError):
        hardness([1, 2, 3])


def test_a_hall_error_has_a_code_a_message_and_a_reason():
    error = HallError("wrong_answer", "No.", "not_24")
    assert (error.code, error.message, error.reason) == ("wrong_answer", "No.", "not_24")
    assert str(error) == "No."
