"""Piped scripts through every menu and question of plain mode."""

from contextlib import closing

import pytest
from public.dialogue import dialogue_of, released_dialogues, without_additions
from public.in_process import InProcess
from public.releases import HERE, RELEASES
from public.transcript import play

TRANSCRIPTS = {path.stem: path for path in (HERE / "transcripts").glob("*.txt")}
DIALOGUES = {commit: released_dialogues(commit) for commit in RELEASES}
NAMES = sorted(set(TRANSCRIPTS).union(*DIALOGUES.values()))


@pytest.mark.parametrize("name", NAMES)
def test_a_script_goes_as_recorded(name, home, pytestconfig):
    with closing(InProcess()) as programs:
        check_script(name, programs, home, pytestconfig.getoption("record", False))


@pytest.mark.long
@pytest.mark.parametrize("name", NAMES)
def test_it_goes_the_same_with_real_processes(name, programs, home):
    check_script(name, programs, home, record=False)


def check_script(name, programs, home, record):
    recorded = TRANSCRIPTS[name].read_text("utf-8")
    today = play(recorded, programs, home)
    for commit, dialogues in DIALOGUES.items():
        if released := dialogues.get(name):
            kept = without_additions(dialogue_of(today), released)
            assert kept == released, f"this breaks a script for {commit}; recording cannot mend it"
    if record:
        TRANSCRIPTS[name].write_text(today, "utf-8", newline="\n")
    else:
        assert today == recorded, f"if this is meant: pytest tests/public --record -k {name}"


SAMPLE = """\
$ cardhall
< 2 Ann
  Which game?
  1. Quick Match [quick-match]: five of a suit
  2. 24 Points [twenty-four]
  Your name: [Player]
exit 0
"""


@pytest.mark.parametrize(
    ("old", "new", "fits"),
    [
        ("[twenty-four]\n", "[twenty-four]\n  3. Snap [snap]\n", True),
        ("five of a suit", "a flush", True),
        ("  Which", "  Scan this:\n  ██ █\n  Which", True),
        ("  2. 24", "  2. Snap [snap]\n  3. 24", False),
        ("  2. 24 Points [twenty-four]\n", "", False),
        ("[twenty-four]", "[24]", False),
        ("  Your name: [Player]\n", "", False),
        ("  Which", "  Your name: [Player]\n  Which", False),
        ("  Your", "  Which language?\n  Your", False),
        ("  Your", "  1. English [en]\n  Your", False),
        ("< 2 Ann", "< 3 Ann", False),
        ("exit 0", "exit 1", False),
    ],
)
def test_a_dialogue_may_only_be_extended(old, new, fits):
    released, today = dialogue_of(SAMPLE), dialogue_of(SAMPLE.replace(old, new))
    assert (without_additions(today, released) == released) == fits
