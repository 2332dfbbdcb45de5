"""The exported names and their signatures: none goes or changes, and none comes by accident."""

import inspect
import pkgutil
import re
from importlib import import_module

import pytest
from public.releases import HERE, RELEASES, frozen_file

import cardhall.engine
from cardhall.client import HallError
from cardhall.engine.twenty_four import Verdict, hardness, judge, solutions

LISTS = [*(frozen_file(commit, "names.txt") for commit in RELEASES), HERE / "added_names.txt"]
# Members that only the kit itself uses, which its manual does not name.
KIT_ONLY = "cardhall.engine.kit.Phrase."
LISTED = sorted(
    {
        line
        for file in LISTS
        for line in file.read_text("utf-8").splitlines()
        if line and not line.startswith("#")
    }
)


def parse_line(line):
    """Return whether the line is a coroutine, its dotted name, and its parameters or None."""
    return re.fullmatch(r"(async )?([\w.]+)(?:\((.*)\))?", line).groups()


def exported():
    games = [found.name for found in pkgutil.iter_modules(cardhall.engine.__path__) if found.ispkg]
    for package in ["client", "engine", *(f"engine.{game}" for game in games)]:
        module = import_module(f"cardhall.{package}")
        for name in getattr(module, "__all__", []):
            yield f"{module.__name__}.{name}", getattr(module, name)


def public_names():
    names = {}
    for name, value in exported():
        names[name] = value
        for owner in value.__mro__ if inspect.isclass(value) else []:
            if owner.__module__.startswith("cardhall."):
                members = [member for member in vars(owner) if not member.startswith("_")]
                names |= {f"{name}.{member}": getattr(value, member) for member in members}
    return {name: value for name, value in names.items() if not name.startswith(KIT_ONLY)}


def signature_of(parameters):
    return inspect.signature(eval(f"lambda {parameters}: None"))


def without_additions(today, listed):
    """Return today's signature without annotations and without new optional keywords."""
    kept = [
        parameter.replace(annotation=parameter.empty)
        for name, parameter in today.parameters.items()
        if name in listed.parameters
        or parameter.kind != parameter.KEYWORD_ONLY
        or parameter.default is parameter.empty
    ]
    return inspect.Signature(kept)


def test_exactly_the_listed_names_are_public():
    listed = {parse_line(line)[1] for line in LISTED}
    assert set(public_names()) == listed, (
        "a name that is meant to be public goes in added_names.txt"
    )


@pytest.mark.parametrize("line", [line for line in LISTED if "(" in line])
def test_a_call_that_worked_still_works(line):
    is_async, name, parameters = parse_line(line)
    function, listed = public_names()[name], signature_of(parameters)
    assert without_additions(inspect.signature(function), listed) == listed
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
    listed = signature_of("a, b=1, *, c=2")
    assert (without_additions(signature_of(today), listed) == listed) == fits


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
