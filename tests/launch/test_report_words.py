"""What people read in `cardhall report` and its sheets: words, not codes, and nothing cut off."""

import openpyxl

from support.meets import Meeting


def shown(commands, hall, *flags):
    result = commands.run("report", "--data", hall.folder, *flags)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_why_an_answer_was_wrong_is_in_words_except_in_a_csv(commands, hall, tmp_path):
    (ann,) = Meeting(hall, "Ann").steer("start").guests
    ann.act("draw"), ann.miss()
    assert shown(commands, hall, "--rows", "tries").endswith("does not make 24\n")
    assert shown(commands, hall, "--rows", "tries", "--csv").split()[-1].endswith(",not_24")
    shown(commands, hall, "--output", file := tmp_path / "marks.xlsx")
    assert openpyxl.load_workbook(file)["tries"]["E2"].value == "does not make 24"


def test_the_list_has_all_of_a_lessons_options(commands, hall):
    options = Meeting(hall, options={"operations": "add-subtract"}).board()["info"]["options"]
    listed = shown(commands, hall, "--list")
    assert all(f"{name}={value}" in listed for name, value in options.items())


def test_a_tournaments_report_says_why_each_has_their_place_or_none(commands, hall):
    tournament = Meeting(hall, "Ann Bob Cy Di Ed", "tournament", games=1).steer("start")
    tournament.host.ok("ban", player=tournament.guests[0].id), tournament.steer("next")
    lines = {line.split()[0]: line for line in shown(commands, hall).splitlines() if line}
    assert lines["Ann"].endswith("banned")
    assert lines["Bob"].endswith("shared: equal points, and equal opponents' points")
    assert lines["Ed"].endswith("finished no game")
