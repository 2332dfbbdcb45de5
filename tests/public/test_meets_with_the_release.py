"""Lessons and tournaments between a release and today's cardhall, one with a kill half-way."""

import json
from time import monotonic

import pytest
from public import halls
from public.releases import FIRST, LIBRARY_PLAYER, LIBRARY_TEACHER, RELEASES, python_of
from public.test_with_the_release import answer_until_the_end

from support.meets import outcomes, report_of
from support.programs import PATIENCE, Program

pytestmark = pytest.mark.long
# The first release's guests can take part in a meet, but it has no meets and no host of its own.
each_hosting_release = pytest.mark.parametrize("commit", RELEASES[1:])
each_pairing = pytest.mark.parametrize(
    ("commit", "mixed"),
    [(commit, "old clients") for commit in RELEASES]
    + [(commit, "old hall") for commit in RELEASES[1:]],
    indirect=["mixed"],
)


def serve_with_host(programs, folder, port=0):
    hall = programs.serve("--data", folder, "--no-chat", port=port)
    return hall, halls.connect_host(programs, hall, folder)


def wait_for_board(host, code, condition):
    board = host.ok("board", meet=code, follow=True)
    end = monotonic() + PATIENCE
    while not condition(board := host.last("board") or board):
        assert monotonic() < end, board
        host.receive()


@pytest.mark.parametrize("pace", ["own", "together"])
@each_pairing
def test_guests_take_a_lesson_through_a_kill(commit, mixed, tmp_path, pace):
    hall, host = serve_with_host(mixed.server, tmp_path / "hall")
    lesson = {"format": "lesson", "game": "24", "options": {"rounds": 2}, "pace": pace}
    code = host.ok("open_meet", roster=["Ann Kim", "Robo Bot"], **lesson)["meet"]
    ann = mixed.guests.start("join", hall.address, "--name", "Ann Kim", "--room", code)
    bot = mixed.guests.start("bot", hall.address, "--name", "Robo", "--room", code, "--games", 1)
    wait_for_board(host, code, lambda board: board["present"] == 2)
    host.ok("tell", text="Eyes front"), ann.wait_for("(Host|The host says): Eyes front")
    host.ok("steer", meet=code, do="start")
    if pace == "own":
        ann.type("draw")
    ann.type("/".join(ann.wait_for(r"Make 24 from (.*)\.")[1].split()))
    wait_for_board(host, code, lambda board: any(row["wrong"] for row in board["rows"]))
    hall.close()
    hall, host = serve_with_host(mixed.server, tmp_path / "hall", hall.port)
    ann.wait_for("Connected again"), host.ok("steer", meet=code, do="resume")
    finished = "Game over|You have finished, with|The lesson is over"
    answer_until_the_end(ann, ann.output.rindex("Make 24 from"), finished)
    assert bot.finish() == 0, bot.output
    host.ask("steer", meet=code, do="end"), ann.wait_for("The lesson is over"), ann.type("quit")
    assert (ann.finish(), "NOT fair" in ann.output + bot.output) == (0, False), ann.output
    first, second = report_of(host)["rows"]
    assert (outcomes(first), first["wrong"]) == (["solved"] * 2, 1)
    assert first["uncounted"] == (commit == FIRST)
    assert second["finished"] == 2


@pytest.mark.parametrize("game", ["quick-match", "twenty-four"])
@each_pairing
def test_guests_are_taken_from_table_to_table(mixed, tmp_path, game):
    hall, host = serve_with_host(mixed.server, tmp_path / "hall")
    options = {"seconds": 0} if game == "quick-match" else {"rounds": 1}
    code = host.ok("open_meet", format="tournament", game=game, options=options, games=2)["meet"]
    strategy = ["--strategy", LIBRARY_PLAYER] if game == "quick-match" else ["--level", "expert"]
    command = ["bot", hall.address, "--room", code, "--games", 2, *strategy]
    bots = [mixed.guests.start(*command, "--name", f"Bot {number}") for number in range(3)]
    ann = mixed.guests.start("join", hall.address, "--name", "Ann", "--room", code)
    wait_for_board(host, code, lambda board: board["present"] == 4)
    host.ok("steer", meet=code, do="start")
    answer_until_the_end(ann, end="The tournament is over. Your place")
    ann.type("quit")
    everyone = [ann, *bots]
    said = "".join(guest.output for guest in everyone)
    assert ([guest.finish() for guest in everyone], "NOT fair" in said) == ([0] * 4, False), said
    assert ("Deal checked." in ann.output) == (game == "quick-match")
    assert [row["finished"] for row in report_of(host)["rows"]] == [2] * 4


@each_hosting_release
def test_a_program_holds_a_lesson_through_the_library(mixed, home):
    arguments = LIBRARY_TEACHER, mixed.server.serve().address, home / "hall/host_key"
    teacher = mixed.guests.keep(Program([python_of(mixed.guests), "-P", *arguments]))
    assert (teacher.finish(), teacher.output) == (0, "Pia solved 1 with 1 hint.\n")


@each_hosting_release
def test_a_teacher_manages_a_lesson_and_fetches_its_marks(mixed, home):
    lesson = halls.teaching(mixed.server, home / "hall")
    script = ["people", "Bob L.", "rename", "Bobby", "back", lesson["lesson"], "board", "end"]
    managed = mixed.guests.run("manage", lesson["hall"], "--name", "Ann", input="\n".join(script))
    assert managed.returncode == 0, managed.stderr
    assert "The name is now Bobby." in managed.stdout
    assert "The podium" in managed.stdout

    def report(*flags):
        return mixed.guests.run("report", "--hall", lesson["hall"], *flags).stdout

    rows = json.loads(report("--json"))["rows"]
    assert [(row["solved"], row["wrong"]) for row in rows if not row["absent"]] == [(1, 1)]
    assert [meet["status"] for meet in json.loads(report("--list", "--json"))] == ["over"]
    assert len(json.loads(report("--class", "5b", "--json"))) == 1
    assert ",not_24" in report("--csv", "--rows", "tries")
    assert "Ann Kim" in report()
