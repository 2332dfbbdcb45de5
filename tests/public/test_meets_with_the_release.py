"""The release's client and bots in today's lessons and tournaments, and a real kill half-way."""

from time import monotonic

import pytest
from public.test_with_the_release import PLAYER, answer_until_the_end

from cardhall.server.players import host_key
from support.meets import outcomes, report_of
from support.programs import PATIENCE

pytestmark = pytest.mark.long


def hosted(programs, folder, port=0):
    hall = programs.serve("--data", folder, "--no-chat", port=port)
    return hall, programs.client(hall, "Teacher", host_key=host_key.read(folder))


def wait_for_board(host, code, happened):
    board = host.ok("board", meet=code, follow=True)
    end = monotonic() + PATIENCE
    while not happened(board := host.last("board") or board):
        assert monotonic() < end, board
        host.receive()


@pytest.mark.parametrize("pace", ["own", "together"])
def test_they_take_a_lesson_through_a_kill(programs, release, tmp_path, pace):
    hall, host = hosted(programs, tmp_path / "hall")
    lesson = {"format": "lesson", "game": "24", "options": {"rounds": 2}, "pace": pace}
    code = host.ok("open_meet", roster=["Ann Kim", "Robo Bot"], **lesson)["meet"]
    ann = release.start("join", hall.address, "--name", "Ann Kim", "--room", code)
    bot = release.start("bot", hall.address, "--name", "Robo", "--room", code, "--games", 1)
    wait_for_board(host, code, lambda board: board["present"] == 2)
    host.ok("tell", text="Eyes front"), ann.wait_for("Host: Eyes front")
    host.ok("steer", meet=code, do="start")
    if pace == "own":
        ann.type("draw")
    ann.type("/".join(ann.wait_for(r"Make 24 from (.*)\.")[1].split()))
    wait_for_board(host, code, lambda board: any(row["wrong"] for row in board["rows"]))
    hall.close()
    hall, host = hosted(programs, tmp_path / "hall", hall.port)
    ann.wait_for("Connected again"), host.ok("steer", meet=code, do="resume")
    answer_until_the_end(ann, ann.output.rindex("Make 24 from"))
    assert bot.finish() == 0, bot.output
    host.ask("steer", meet=code, do="end"), ann.wait_for("The lesson is over"), ann.type("quit")
    assert (ann.finish(), "NOT fair" in ann.output + bot.output) == (0, False), ann.output
    first, second = report_of(host)["rows"]
    assert (outcomes(first), first["wrong"], first["uncounted"]) == (["solved"] * 2, 1, True)
    assert second["finished"] == 2


@pytest.mark.parametrize("game", ["quick-match", "twenty-four"])
def test_they_are_taken_from_table_to_table(programs, release, tmp_path, game):
    hall, host = hosted(programs, tmp_path / "hall")
    options = {"seconds": 0} if game == "quick-match" else {"rounds": 1}
    code = host.ok("open_meet", format="tournament", game=game, options=options, games=2)["meet"]
    strategy = ["--strategy", PLAYER] if game == "quick-match" else ["--level", "expert"]
    orders = ["bot", hall.address, "--room", code, "--games", 2, *strategy]
    bots = [release.start(*orders, "--name", f"Bot {number}") for number in range(3)]
    ann = release.start("join", hall.address, "--name", "Ann", "--room", code)
    wait_for_board(host, code, lambda board: board["present"] == 4)
    host.ok("steer", meet=code, do="start")
    answer_until_the_end(ann, ann.wait_for("Wait for the owner").end())
    read = ann.wait_for("Deal (not )?checked").end()
    answer_until_the_end(ann, read)
    ann.wait_for("The tournament is over. Your place"), ann.type("quit")
    everyone = [ann, *bots]
    said = "".join(each.output for each in everyone)
    assert ([each.finish() for each in everyone], "NOT fair" in said) == ([0] * 4, False), said
    assert ("Deal checked." in ann.output) == (game == "quick-match")
    assert [row["finished"] for row in report_of(host)["rows"]] == [2] * 4
