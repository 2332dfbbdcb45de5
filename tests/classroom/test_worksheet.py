"""Worksheets, as the command writes them and as a hall sends them."""

import re
from base64 import b64decode
from html import unescape

import pytest

from cardhall.engine.cards import card_values
from support.meets import Meeting, solve


@pytest.fixture
def worksheet(commands, tmp_path):
    def write(*flags):
        result = commands.run("worksheet", "--output", tmp_path / "sheet.html", *flags)
        assert (result.returncode, result.stderr) == (0, "")
        return (tmp_path / "sheet.html").read_text("utf-8")

    return write


def sheets(html):
    """Return each sheet's name and hands."""
    found = []
    for page in html.split("<section>")[1:-1]:
        values = [int(value) for value in re.findall(r"</small><b>(\d+)</b>", page)]
        hands = [values[start : start + 4] for start in range(0, len(values), 4)]
        found.append((unescape(re.search("<bdi>(.*?)</bdi>", page)[1]), hands))
    return found


def key(html):
    """Return each list of answers, of hands and their solutions, by its heading."""
    return {
        unescape(heading): [
            ([int(value) for value in hand.split()], solution)
            for hand, solution in re.findall("<span>(.*?)</span><span>(.*?)</span>", answers)
        ]
        for heading, answers in re.findall("(?s)<h2>(.*?)</h2>(.*?)</ol>", html)
    }


@pytest.mark.parametrize(
    ("operations", "signs"), [("add-subtract", "+−"), ("no-division", "+−×"), ("all", "+−×÷")]
)
def test_the_key_solves_each_hand_with_the_operations_allowed(worksheet, home, operations, signs):
    html = worksheet("--operations", operations, "--top", 10, "--seed", 1)
    ((_, hands),), (answers,) = sheets(html), key(html).values()
    assert [hand for hand, _ in answers] == hands and len(hands) == 10
    for hand, solution in answers:
        assert sorted(map(int, re.findall(r"\d+", solution))) == sorted(hand)
        assert eval(solution.translate(str.maketrans("−×÷", "-*/"))) == pytest.approx(24)
    assert set(re.findall("[+−×÷]", html.partition("</style>")[2])) == set(signs)
    assert html == worksheet("--operations", operations, "--top", 10, "--seed", 1)
    assert not (home / "hall").exists() and not re.search("src=|href=|url\\(|<script", html)


def test_impossible_hands_are_not_given_away(worksheet):
    html = worksheet("--hands", "1 1 1 1, 3 3 8 8", "--deal", "any")
    assert key(html)[""] == [([1, 1, 1, 1], "impossible"), ([3, 3, 8, 8], "8 ÷ (3 − 8 ÷ 3)")]
    assert "★" not in html and "★★★" in worksheet("--hands", "3 3 8 8")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--hands", "1 1 1 1"], "1 1 1 1 cannot make 24"),
        (["--again"], "No lesson has ended"),
        (["--title", "x" * 61], "title"),
        (["quick-match"], "Quick Match"),
        (["--output", "sheet.pdf"], ".html"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(commands, tmp_path, flags, cause):
    result = commands.run("worksheet", "--output", "sheet.html", *flags, cwd=tmp_path)
    assert result.returncode and cause in result.stderr
    assert not list(tmp_path.glob("sheet*"))


def test_each_pupil_gets_their_level_without_being_told_it(hall, worksheet):
    host, class_ = hall.host(), {"class": "5b"}
    names = [["Zoe", "Adams"], ["Ann", "<b>&amp;"], ["Bob", "Kim"], ["Cy", "Gone"]]
    host.ok("set_class", name_parts=names, save=True, **class_)
    ids = {pupil["given"]: pupil["pupil_id"] for pupil in host.ok("classes", **class_)["pupils"]}
    host.ok("edit_pupil", do="level", pupil_id=ids["Zoe"], level=1, **class_)
    host.ok("edit_pupil", do="retire", pupil_id=ids["Cy"], **class_)
    title = "</title><script>"
    html = worksheet("--levels", 3, "--class", "5b", "--data", hall.folder, "--title", title)
    hands, answers = dict(sheets(html)), key(html)
    assert list(hands) == ["Ann <b>&amp;", "Bob Kim", "Zoe Adams"]
    assert list(answers) == ["Zoe Adams", "Ann <b>&amp;, Bob Kim"]
    assert hands["Bob Kim"] == hands["Ann <b>&amp;"] != hands["Zoe Adams"]
    assert [hand for hand, _ in answers["Zoe Adams"]] == hands["Zoe Adams"]
    assert not any("×" in solution for _, solution in answers["Zoe Adams"])
    assert "Level" not in html and "<script" not in html
    assert len(set(re.findall("</header><p>(Make.*?)</p>", html))) == 1


def test_without_a_class_only_the_key_names_the_levels(worksheet):
    html = worksheet("--levels", 2)
    assert list(key(html)) == ["■ Level 1", "● Level 2"]
    assert "Level" not in html.rpartition("<section>")[0] and len(sheets(html)) == 2


def test_the_hall_gives_each_pupil_their_own_missed_hands_in_the_hosts_language(hall):
    lesson = Meeting(hall, "Ann Bob", options={"rounds": 2}, **{"class": "5b"}).steer("start")
    missed = {}
    for pupil, solved in zip(lesson.guests, (0, 1), strict=True):
        solve(pupil, solved)
        pupil.act("draw")
        missed[pupil.name] = [card_values(pupil.view["cards"])]
        pupil.act("pass")
    lesson.steer("end")
    hall.wait(2)
    reply = hall.host("Profe", language="es").ok("worksheet", again="", own=True)
    html = b64decode(reply["data"]).decode()
    assert dict(sheets(html)) == missed
    assert '<html lang="es">' in html and "Soluciones" in html
    assert lesson.guests[0].refused("worksheet") == "not_host"
