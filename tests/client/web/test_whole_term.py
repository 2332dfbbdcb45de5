"""A teacher's whole term in browsers, after which each pupil's progress is what they did."""

import json
from collections import defaultdict

import pytest

from cardhall.engine.cards import card_values
from support.browser import DESKTOP
from support.browser_host import code_of, downloaded, open_as_host, texts

LIST = (
    "Class 5b, autumn term\n\nSurname;First name;Born\nKim;Ann;2016-03-04\n"
    "Ray;Ben;2016-05-06\nNguyn;Cy;2016-07-08\nWu;Zoë;2016-09-10\n"
)


class Term:
    """The teacher's tab, and its own account of each lesson: by pupil, the hands and outcomes."""

    def __init__(self, teacher):
        self.teacher = teacher
        self.lessons = []

    def open_lesson(self):
        self.teacher.press("Open the lesson")
        self.code = code_of(self.teacher)
        self.lessons.append(defaultdict(list))

    def sit(self, tablet, name):
        """Scan the code on the wall, and tap one's name if the tablet knows it."""
        tablet.page.goto("about:blank")
        tablet.open(self.code).sees(".splash .primary")
        known = [short for short in self.names_on(tablet) if short.startswith(name)]
        tablet.press(known[0]) if known else tablet.give_name(name)
        tablet.sees(".waiting, .table, .result")

    @staticmethod
    def names_on(tablet):
        if "cardhall token" in tablet.page.evaluate("JSON.stringify(localStorage)"):
            tablet.sees(".who")
        return texts(tablet, ".who .name")

    def work(self, tablet, name, outcomes):
        """Solve a hand for each `s`, and give one up for each `p`."""
        for outcome in outcomes:
            tablet.sees(".table")
            if not tablet.state["view"]["cards"]:
                tablet.move()
            state = tablet.state
            self.lessons[-1][name].append((sorted(card_values(state["view"]["cards"])), outcome))
            if outcome == "s":
                tablet.move()
            else:
                tablet.press("Give up")
                tablet.press("Give up")
                tablet.until(lambda prompt=state["prompt"]: tablet.state["prompt"] != prompt)

    def end_lesson(self):
        for button in "End", "End", "Report":
            self.teacher.press(button)
        self.teacher.sees(".report")

    def unfold(self, title):
        self.teacher.tap(self.teacher.page.locator("summary", has_text=title))

    def edit(self, name, action):
        self.teacher.open("host").tap(".class-row .row")
        self.teacher.tap(self.teacher.page.locator("button.row", has_text=name))
        self.teacher.press(action)

    def hands_of(self, lesson, name, outcomes="sp"):
        return [hand for hand, outcome in self.lessons[lesson][name] if outcome in outcomes]


def counted(lessons):
    """From `progress`, earliest first: the hands that each given name solved and finished."""
    return [
        {
            row["name"].split()[0]: tuple(map(sum, zip(*row["skills"].values(), strict=True)))
            for row in lesson["rows"]
            if not row["absent"]
        }
        for lesson in reversed(lessons)
    ]


@pytest.mark.long
def test_a_term(hall, host, new_tab, commands, tmp_path):
    teacher, red, blue, phone = new_tab(hall, DESKTOP), *(new_tab(hall) for _ in range(3))
    term = Term(teacher)
    open_as_host(teacher, host)

    # The first lesson: a list, and two tablets for four children.
    (file := tmp_path / "5b.csv").write_text(LIST, "cp1252")
    teacher.press("Run a lesson")
    teacher.page.locator("[list=classes]").fill("5b")
    teacher.page.set_input_files("dialog input[type=file]", file)
    term.unfold("More options")
    teacher.choose("Rounds", "3")
    teacher.press("Check the names")
    teacher.field("Encoding").last.select_option("windows-1252")  # one accent is too few to tell
    teacher.sees(".list-preview .taken", "Zoë · Wu")
    term.open_lesson()
    term.sit(red, "Ann"), term.sit(blue, "Ben")
    teacher.press("Start")
    term.work(red, "Ann", "sss"), term.work(blue, "Ben", "psp")
    term.sit(red, "Cy"), term.sit(blue, "Zoë")
    term.work(red, "Cy", "sps"), term.work(blue, "Zoë", "ss")
    term.end_lesson()

    # The second: a name is corrected, the tablets go to others, and Ben's battery runs out.
    term.edit("Cy Nguyn", "Rename")
    teacher.field("Family name").fill("Nguyen")
    teacher.press("Rename")
    teacher.sees(".pupils", "Cy Nguyen")
    teacher.press("Next lesson")
    term.open_lesson()
    term.sit(red, "Ben"), term.sit(blue, "Cy")
    teacher.press("Start")
    term.work(red, "Ben", "p"), term.work(blue, "Cy", "sss")
    red.page.goto("about:blank")
    teacher.press("Teacher's board")
    phone.open(term.code).give_name("Ben")
    phone.press("I have joined already, on another device")
    phone.press("Ask the host")
    teacher.sees("[data-claim]", "Ben R.")
    teacher.tap(teacher.page.locator("[data-claim] .primary").first)
    term.work(phone, "Ben", "ps")
    term.sit(red, "Ann")
    term.work(red, "Ann", "sps")
    term.end_lesson()

    # The third: Zoë has left and Omar has come, and Ben works at an easier level.
    teacher.open("host").tap(".class-row .row")
    teacher.press("New list")
    teacher.page.locator("textarea").fill("Ann Kim\nBen Ray\nCy Nguyen\nOmar Haddad")
    for button in "Check the names", "Compare with the stored list":
        teacher.press(button)
    teacher.sees(".changed-names")
    assert texts(teacher, ".changed-names li") == ["Omar Haddad", "Zoë Wu"]
    teacher.press("Store the list")
    teacher.sees("h2", "Retired")
    teacher.tap(teacher.page.get_by_label("Level of Ben Ray").get_by_label("1"))
    teacher.press("Next lesson")
    term.unfold("Hands, levels")
    teacher.choose("Levels", "2")
    term.open_lesson()
    term.sit(red, "Ann"), term.sit(blue, "Omar"), term.sit(phone, "Ben")
    teacher.press("Start")
    term.work(red, "Ann", "pss"), term.work(blue, "Omar", "sps"), term.work(phone, "Ben", "ssp")
    term.end_lesson()
    assert term.hands_of(2, "Ann") == term.hands_of(2, "Omar") != term.hands_of(2, "Ben")

    # The fourth repeats what each has missed, which also goes on paper.
    teacher.press("Again")
    teacher.choose("Hands", "Again: what each pupil missed")
    teacher.press("Print a worksheet")
    sheets = teacher.page.frame_locator("iframe").locator("body")
    teacher.until(lambda: "Omar Haddad" in sheets.text_content())
    term.open_lesson()
    term.sit(red, "Omar"), term.sit(blue, "Ann"), term.sit(phone, "Ben")
    teacher.press("Start")
    for tablet, name, outcome in (red, "Omar", "s"), (blue, "Ann", "s"), (phone, "Ben", "p"):
        term.work(tablet, name, outcome)
        assert term.hands_of(3, name) == term.hands_of(2, name, "p")
    term.end_lesson()

    done = [
        {name: (len(term.hands_of(n, name, "s")), len(hands)) for name, hands in lesson.items()}
        for n, lesson in enumerate(term.lessons)
    ]
    assert counted(host.ok("progress", **{"class": "5b"})["lessons"]) == done
    teacher.press("The class's progress")
    teacher.sees("h1", "Progress of 5b")
    names = ["Ann Kim", "Ben Ray", "Cy Nguyen", "Omar Haddad", "Zoë Wu"]
    assert texts(teacher, ".figures .name") == names * 3

    # The lesson after a repeat is as long as usual.
    (stored,) = host.ok("classes")["classes"]
    assert (stored["last"]["rounds"], stored["last"]["options"]["rounds"]) == (1, 3)

    teacher.open("host")
    (backup := tmp_path / "backup.zip").write_bytes(downloaded(teacher, "Download a backup"))
    other = tmp_path / "another folder"
    assert commands.run("restore", backup, "--data", other, "--yes").returncode == 0
    restored = commands.run("report", "--class", "5b", "--json", "--data", other).stdout
    assert counted(json.loads(restored)) == done
