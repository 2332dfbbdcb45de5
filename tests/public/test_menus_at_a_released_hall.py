"""Today's `manage` at a released hall, which has no stored classes and no chosen hands."""

import pytest
from public import halls
from public.releases import SECOND


@pytest.mark.long
@pytest.mark.parametrize("commit", [SECOND])
def test_the_menus_say_what_it_cannot_do_and_still_open_a_lesson(release, commands, home):
    hall = halls.empty(release, home / "hall")["hall"]
    script = ["classes", "lesson", "hands", "levels", "worksheet", "class 5b", "roster paste"]
    script += ["Ann Kim", "", "yes", "done", "board", "start", "end", "again"]
    managed = commands.run("manage", hall, "--name", "Ms", input="\n".join(script))
    assert managed.returncode == 0, managed.stderr
    assert managed.stdout.count("This hall is too old") == 5
    assert "Ann Kim: absent" in managed.stdout
