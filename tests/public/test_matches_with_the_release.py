"""Released clients play a match with a head start, at a table of eight."""

import pytest
from public.releases import RELEASES
from public.test_with_the_release import answer_until_the_end

pytestmark = pytest.mark.long


@pytest.mark.parametrize("head_start", ["Ann", "Robo", None])
@pytest.mark.parametrize(
    ("commit", "mixed"), [(commit, "old clients") for commit in RELEASES], indirect=["mixed"]
)
def test_a_person_and_a_bot_go_on_working_and_call_no_deal_unfair(mixed, head_start):
    hall = mixed.server.serve()
    owner = mixed.server.client(hall, "Owner")
    code = owner.ok("create", game="24", options={"rounds": 2})["room"]
    owner.ok("set_options", seats=8, match=1)
    for _ in range(5):
        owner.ok("add_bot", level="easy")
    ann = mixed.guests.start("join", hall.address, "--name", "Ann", "--room", code)
    flags = ["--name", "Rob", "--level", "easy", "--games", 1]
    bot = mixed.guests.start("bot", hall.address, "--room", code, *flags)
    ann.wait_for("Seats"), bot.wait_for("sat down")
    owner.ok("set_options", head_starts={head_start: 1} if head_start else {})
    owner.ok("start"), owner.ok("leave")
    answer_until_the_end(ann)
    ann.wait_for("Deal not checked" if head_start else "Deal checked")
    ann.type("review", "leave", "history", "1", "done", "back", "quit")
    assert (ann.finish(), bot.finish()) == (0, 0), ann.output + bot.output
    said = ann.output + bot.output
    assert ("NOT fair" in said, "Traceback" in said) == (False, False), said
