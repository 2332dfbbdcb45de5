"""The same lines get the same verdicts, messages and marks from the page and from a terminal."""

import random
import re
from fractions import Fraction

import pytest

from cardhall.engine.cards import DECK, card_values
from cardhall.engine.twenty_four import judge, rules
from cardhall.engine.twenty_four.expression import Operation, format_expression
from cardhall.engine.twenty_four.steps import StepSheet
from support.browser import DESKTOP, read_host_key
from support.browser_wifi import Wifi
from support.programs import eventually
from support.terminal import CTRL_Z, ENTER, cardhall

HANDS = [["QS", "6H", "4D", "4C"], ["8S", "3H", "8D", "3C"], ["5S", "2H", "10D", "4C"]]
# For each hand: a line, its verdict, and the message or else the numbers that it leaves.
LINES = [
    [
        ("4+12+", "typo", "A number is missing after the last +."),
        ("  what", "typo", "Cannot read 'what' at character 1"),
        ("6^4", "typo", "Powers are not allowed"),
        ("4+12+6", "step", "22 4"),
        ("undo", "step", "12 6 4 4"),
        ("1+1", "slip", "There is no 1 to use: you have 12, 6, 4 and 4."),
        ("24", "slip", "There is no 24 to use"),
        ("12+6+4+4=24", "try", "12 + 6 + 4 + 4 makes 26, not 24."),
        ("(q+6)/(4-4)", "try", "You cannot divide by zero, and 4 - 4 is 0."),
        ("12/6(4+4)", "try", "That could mean"),
        ("4-4", "step", "12 6 0"),
        ("6/0", "slip", "Nothing can be divided by 0."),
        ("undo", "step", "12 6 4 4"),
        ("q/6", "step", "2 4 4"),
        ("２＋４", "step", "6 4"),
        ("6+4", "try", "6 + 4 makes 10, not 24: try another step, or undo."),
        ("6x4", "right", "(12 / 6 + 4) * 4"),
    ],
    [
        ("8/3", "step", "8/3 8 3"),
        ("3-8/3", "step", "8 1/3"),
        ("8*1/3", "try", "8 * (1/3) makes 8/3, not 24"),
        ("8/(1/3)", "right", "8 / (3 - 8 / 3)"),
    ],
    [
        ("5+2=9", "slip", "5 + 2 is 7, not 9."),
        ("5+2=7", "step", "7 10 4"),
        ("（５×２）＋１０＋４ = 24!", "right", "5 * 2 + 10 + 4"),
    ],
]
TRIES = [
    ["12+6+4+4=24", "(q+6)/(4-4)", "12/6(4+4)", "12 / 6 + 4 + 4"],
    ["8 * (3 - 8 / 3)"],
    [],
]


def in_ascii(text):
    return text.translate(str.maketrans("×÷−", "*/-"))


@pytest.fixture
def lesson(hall, programs, monkeypatch):
    """The host of a running lesson with `HANDS`."""
    monkeypatch.setattr(rules, "deal", lambda seed, options: HANDS)
    host = programs.client(hall, "Teacher", host_key=read_host_key())
    host.code = host.ok("open_meet", format="lesson", game="24", options={"rounds": 3})["meet"]
    host.ok("steer", meet=host.code, do="start")
    return host


def hands_of(lesson, name):
    rows = lesson.ok("report", meet=lesson.code)["report"]["rows"]
    return next(row for row in rows if row["name"] == name)["hands"]


def marks(lesson, name):
    """The accepted answer and the tries, for each hand."""
    return [
        (hand["answer"], [each["text"] for each in hand["tries"]])
        for hand in hands_of(lesson, name)
    ]


class Page:
    def __init__(self, tab):
        self.tab = tab

    def draw(self):
        self.tab.tap_on_table(".draw")
        self.tab.sees(".tiles")

    def enter(self, line):
        if line == "undo":
            return self.tab.press("Undo")
        if not self.tab.page.locator(".typing input").is_visible():
            self.tab.press("Type")
        self.tab.page.fill(".typing input", line)
        return self.tab.page.keyboard.press("Enter")

    def merge(self, *steps):
        if not self.tab.page.locator(".signs").is_visible():
            self.tab.press("Type")
        self.tab.merge(*steps)

    def says(self, message):
        self.tab.until(lambda: in_ascii(message) in in_ascii(self.tab.page.inner_text(".bubble")))

    def has_left(self, numbers):
        def shown():
            prompt = self.tab.page.get_attribute(".typing input", "placeholder")
            return sorted(re.findall(r"[-\d/]+", in_ascii(prompt)))

        self.tab.until(lambda: shown() == sorted(numbers.split()))


class FullScreen:
    def __init__(self, terminal):
        self.terminal = terminal

    def draw(self):
        self.terminal.wait_for("Enter DRAW")
        self.terminal.press(ENTER)

    def enter(self, line):
        self.terminal.wait_for("Enter step")
        self.terminal.press(CTRL_Z if line == "undo" else line + ENTER)

    def says(self, message):
        self.terminal.until(lambda text: message in in_ascii(text))

    def has_left(self, numbers):
        self.terminal.wait_for(f"left: +{numbers.replace(' ', ' +')} +│")


class PlainMode:
    def __init__(self, program):
        self.program, self.read = program, 0

    def draw(self):
        self.enter("draw")
        self.says("Make 24 from")

    def enter(self, line):
        self.read = len(self.program.output)
        self.program.type(line)

    def says(self, message):
        self.program.wait_for(re.escape(message), self.read)

    def has_left(self, numbers):
        self.says(f"Left: {numbers}\n")


def test_three_front_ends_give_the_same_verdicts_and_marks(hall, lesson, programs, new_tab):
    join = "join", hall.address, "--room", lesson.code, "--name"
    pupils = {
        "Ben": FullScreen(cardhall(programs, *join, "Ben", size=(120, 30))),
        "Cy": PlainMode(programs.start(*join, "Cy")),
        "Ann": Page(new_tab(hall, DESKTOP).come_in("Ann", lesson.code)),
    }
    expected = [(lines[-1][2], tries) for lines, tries in zip(LINES, TRIES, strict=True)]
    for name, pupil in pupils.items():
        for hand in LINES:
            pupil.draw()
            for line, verdict, outcome in hand:
                pupil.enter(line)
                if verdict == "step":
                    pupil.has_left(outcome)
                elif verdict != "right":
                    pupil.says(outcome)
        eventually(lambda name=name: hands_of(lesson, name)[-1]["outcome"] == "solved")
        assert marks(lesson, name) == expected, name


def test_the_hall_reads_those_lines_so_and_marks_a_bot_alike(hall, lesson, programs):
    bot = programs.client(hall, "Bot", bot=True, can=["meet"])
    bot.ok("join", room=lesson.code)
    for hand in LINES:
        bot.until(lambda: bot.state and bot.state["prompt"])
        assert bot.refused("read", prompt=bot.state["prompt"], lines=["1"]) == "illegal_move"
        bot.act("draw")
        assert bot.refused("read", prompt=bot.state["prompt"] - 1, lines=["1"]) == "stale"
        steps = []
        for line, verdict, _ in hand:
            if line == "undo":
                steps.pop()
                continue
            reading = bot.ok("read", prompt=bot.state["prompt"], lines=[*steps, line])["reading"]
            assert reading["kind"] == verdict
            steps += [line] * (verdict == "step")
            bot.act(**reading["action"] or {"type": "answer", "text": line})
    assert [tries for _, tries in marks(lesson, "Bot")] == TRIES


@pytest.mark.long
def test_taps_and_typed_steps_mix_with_undo_and_a_reload(hall, lesson, new_tab):
    ann = Page(tab := new_tab(hall).come_in("Ann", lesson.code))
    ann.draw()
    ann.enter("4+12+6"), ann.has_left("22 4")
    tab.page.reload(), ann.has_left("22 4")
    ann.merge((0, "-", 2)), ann.says("4 + 12 + 6 - 4 makes 18, not 24.")
    ann.enter("22+4"), ann.says("22 + 4 makes 26, not 24")
    ann.enter("undo"), ann.has_left("12 6 4 4")
    ann.merge((0, "/", 1)), ann.enter("4+2"), ann.has_left("6 4")
    tab.page.reload(), ann.has_left("6 4")
    ann.enter("undo"), ann.has_left("2 4 4")
    ann.enter("2+4"), ann.has_left("6 4")
    reads = sum("reading" in frame for frame in tab.heard)
    ann.merge((1, "*", 2)), tab.sees(".recap", "You take")
    assert sum("reading" in frame for frame in tab.heard) == reads
    assert marks(lesson, "Ann") == [("(12 / 6 + 4) * 4", ["4 + 12 + 6 - 4", "4 + 12 + 6 + 4"])]


@pytest.mark.long
@pytest.mark.parametrize("how", ["typed, then typed", "typed, then tapped", "tapped, then typed"])
def test_a_wrong_and_a_right_answer_made_offline_go_in_order(hall, lesson, programs, new_tab, how):
    wifi = programs.keep(Wifi(hall))
    ann = Page(tab := new_tab(wifi).come_in("Ann", lesson.code))
    ann.draw()
    wifi.drop()
    if how.startswith("typed"):
        ann.enter("12 - 6 - 4 - 4")
    else:
        ann.merge((0, "-", 1), (1, "-", 2), (2, "-", 3))
        ann.enter("undo"), ann.enter("undo"), ann.enter("undo")
    if how.endswith("typed"):
        ann.enter("12/6"), ann.enter("2+4"), ann.enter("6*4")
    else:
        ann.merge((0, "/", 1), (1, "+", 2), (2, "*", 3))
    tab.page.evaluate("dispatchEvent(new Event('online'))")  # so that it checks its connection
    tab.sees(".prompt", "Your move will be sent")
    wifi.up = True
    tab.sees(".recap", "You take")
    assert marks(lesson, "Ann") == [("(12 / 6 + 4) * 4", ["12 - 6 - 4 - 4"])]


@pytest.mark.long
def test_the_engine_reads_and_writes_any_taps_as_the_page_does(hall, new_tab):
    chance, cases = random.Random(24), []
    for _ in range(2000):
        cards, places, steps = chance.sample(DECK, 4), [0, 1, 2, 3], []
        values, parts = [*map(Fraction, card_values(cards))], card_values(cards)
        while len(places) > 1:
            first, second = chance.sample(places, 2)
            a, b = values[first], values[second]
            made = {"+": a + b, "−": a - b, "×": a * b} | ({"÷": a / b} if b else {})
            sign, values[second] = chance.choice([*made.items()])
            parts[second] = Operation(parts[first], in_ascii(sign), parts[second])
            steps.append([first, sign, second])
            places.remove(first)
        cases.append((cards, steps, values[places[0]], format_expression(parts[places[0]])))
    work_out = """async cases => {
        const {workOut} = await import('/static/games/twenty-four/step-editor.js');
        return cases.map(each => workOut(...each)) }"""
    worked = new_tab(hall).open().page.evaluate(work_out, [list(case[:2]) for case in cases])
    for (cards, _, value, expression), work in zip(cases, worked, strict=True):
        (tile,) = filter(None, work["tiles"])
        assert (tile["numerator"], tile["denominator"]) == value.as_integer_ratio()
        assert tile["expression"] == expression
        sheet = StepSheet(card_values(cards))
        *_, last = map(sheet.enter, work["lines"])
        assert f"makes {value}" in judge(last.answer, card_values(cards)).message
