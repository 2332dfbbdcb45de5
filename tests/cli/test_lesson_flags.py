"""The flags that choose a lesson's class and its hands."""

import pytest

from cardhall.classroom.levels import parse_levels
from cardhall.classroom.meet_form import READY_LEVELS

HERE = ("--bind", "127.0.0.1", "--port", 0)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--hands", "3 3 8"], "--hands: '3 3 8' is not a hand"),
        (["--hands", "nowhere.txt"], "--hands: nowhere.txt cannot be read"),
        (["--hands", "1 2 3 4, 1 1 1 1"], "--hands: "),
        (["--hands", "1 2 3 4", "--again"], "only one of --hands or --again"),
        (["--again"], "--again: No lesson has ended"),
        (["--own"], "--again: No lesson has ended"),
        (["--levels", "2"], "--levels needs --class"),
        (["--class", "5b", "--levels", "4"], "--levels: Give 2 or 3"),
        (["--class", "5b", "--levels", "easy, all"], "--levels: 'easy' describes no level"),
        (["--remembered"], "--remembered needs --class"),
        (["--class", "5b", "--remembered"], "--remembered: 5b has no stored list"),
        (["--encoding", "cp1250"], "--encoding needs --roster"),
    ],
)
def test_a_mistake_names_its_flag_before_the_hall_opens(commands, flags, said):
    result = commands.run("lesson", *HERE, *flags)
    assert (result.returncode, result.stdout) == (2, "")
    assert said in result.stderr


def test_levels_are_ready_made_or_described_in_any_order():
    assert [level["options"] for level in parse_levels("2")] == list(READY_LEVELS[:2])
    assert [level["options"] for level in parse_levels("10 Add-Subtract 1，3, all rising")] == [
        {"operations": "add-subtract", "top": 10, "stars": 1},
        {"stars": 3},
        {"operations": "all", "stars": "rising"},
    ]
