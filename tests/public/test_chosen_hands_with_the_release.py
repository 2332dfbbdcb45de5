"""Released clients sit a lesson whose hands the teacher has chosen."""

import pytest
from public.releases import RELEASES
from public.test_meets_with_the_release import serve_with_host, wait_for_board
from public.test_with_the_release import answer_until_the_end

from cardhall.engine.cards import card_values
from support.meets import outcomes, report_of

pytestmark = pytest.mark.long
HANDS = [[3, 3, 8, 8], [1, 2, 3, 4]]
EASY = {"options": {"operations": "add-subtract"}}
CHOICES = {
    "typed": {"hands": HANDS},
    "levels": {"levels": [EASY, {"hands": HANDS}], "class": "5b", "pace": "together"},
}


@pytest.mark.parametrize("choice", CHOICES)
@pytest.mark.parametrize(
    ("commit", "mixed"), [(commit, "old clients") for commit in RELEASES], indirect=["mixed"]
)
def test_a_person_and_a_bot_play_the_hands_and_call_no_deal_unfair(mixed, tmp_path, choice):
    hall, host = serve_with_host(mixed.server, tmp_path / "hall")
    code = host.ok("open_meet", format="lesson", game="24", **CHOICES[choice])["meet"]
    ann = mixed.guests.start("join", hall.address, "--name", "Ann", "--room", code)
    bot = mixed.guests.start("bot", hall.address, "--name", "Robo", "--room", code, "--games", 1)
    wait_for_board(host, code, lambda board: board["present"] == 2)
    host.ok("steer", meet=code, do="start")
    answer_until_the_end(ann, end="Game over|You have finished, with|The lesson is over")
    assert bot.finish() == 0, bot.output
    host.ask("steer", meet=code, do="end"), ann.wait_for("The lesson is over")
    ann.type("history", "1", "back", "quit")
    said = ann.output + bot.output
    assert (ann.finish(), "NOT fair" in said, "Traceback" in ann.output) == (0, False, False), said
    first, second = report_of(host)["rows"]
    assert [card_values(hand["cards"]) for hand in first["hands"]] == HANDS
    assert (outcomes(first), second["finished"]) == (["solved"] * 2, 2)
