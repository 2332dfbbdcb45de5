"""Every screen at 60×18, in each language: nothing is cut off, and in en-XA nothing is unmarked."""

import re
from random import Random

import pytest

from cardhall.client import connect
from cardhall.client.app.flows.options import ask_main_option, ask_practice
from cardhall.client.app.flows.questions import ask_name
from cardhall.client.frontends.terminal.canvas import Canvas
from cardhall.client.games.twenty_four.presenter import TwentyFourPresenter
from cardhall.engine.cards import card_values
from cardhall.engine.twenty_four.practice import Practice
from cardhall.engine.twenty_four.solver import solve
from cardhall.language import catalogues
from cardhall.language.catalogues import PSEUDO

# The pseudo-language puts an accent on every vowel, and the people here have none without.
UNMARKED = re.compile(r"\w*[aeiouy]\w*", re.IGNORECASE)
NOT_ENGLISH = re.compile(
    r"http\S+|\b(Enter|Esc|Tab|Home|End|Ctrl-\w|cardhall|English|Español|[A-Z]{1,4}|[0-9a-fA-F]+)\b"
    r"|[\w-]+-\d+|\.ods"
)


def faults_of(frame, language):
    if language == PSEUDO:
        yield from UNMARKED.findall(NOT_ENGLISH.sub("", frame))
        scrolls = re.search(r"↓ \d", frame)
        if not scrolls and frame.count("⟦") != frame.count("⟧"):
            yield "a sentence is cut off"


@pytest.fixture(params=[PSEUDO, *sorted(catalogues.available().keys() - {"en"})])
async def tour(request, people, monkeypatch):
    people.language, people.size = request.param, (60, 18)
    write, overflown = Canvas.write, set()

    def checked(canvas, x, y, text, *more):
        after = write(canvas, x, y, text, *more)
        is_cut = after > canvas.width or y >= canvas.height or re.search(r"\S…(?!⟧)", text)
        if is_cut and re.search(r"[^\W\d]{2}", text):
            overflown.add(text)
        return after

    monkeypatch.setattr(Canvas, "write", checked)
    yield people
    faults = {frame: [*faults_of(frame, request.param)] for frame in people.frames}
    found = [f"{found}\n{frame}" for frame, found in faults.items() if found]
    assert not found, "\n".join(found)
    assert not overflown


def test_the_check_finds_english_and_what_is_cut_off():
    assert [*faults_of("⟦Plǎ nów⟧ Enter quit", PSEUDO)] == ["quit"]
    assert [*faults_of("⟦Plǎ n…", PSEUDO)] == ["a sentence is cut off"]


async def test_the_first_screens_and_practice(tour):
    practice = []

    async def flow(frontend, session):
        await ask_name(frontend)
        await ask_main_option(frontend, TwentyFourPresenter)
        practice.append(Practice(rng=Random(1), missed=[], **await ask_practice(frontend)))
        practice[0].streak = practice[0].best = 1
        await frontend.practise(practice[0])

    ann = await tour.run(flow)
    await ann.press("f2", "esc")
    await ann.type("Á")
    await ann.choose("children", "operations", "no-division", "top", "10", "children")
    await ann.press("f1", "esc", "f2", "enter")
    await ann.type(solve(card_values(practice[0].cards)))
    await ann.press("enter", "f3", "y", "esc")
    assert ann.task.done()


async def test_an_evening(tour):
    ann, bob, cy = [await tour.come(name) for name in ("Ánn", "Bób", "Cý")]
    await ann.press("f", "esc", "q", "esc")
    await ann.choose("history")
    await ann.press("esc")
    await ann.choose("create", "twenty-four", "difficulty", "hard", "stars", "1", "children")
    await ann.choose("rounds", "other")
    await ann.type("1")
    await ann.choose("done")
    await bob.choose(code := ann.model.room["room"])
    await cy.choose("watch")
    await cy.type(code)
    await ann.press("f1", "esc", "f4", "esc", "b", "esc", "enter", "enter")
    await bob.press("enter", "f3", "n", "esc", "n", "tab")
    await bob.type("1")
    await ann.solve()
    await ann.press("v", "esc", "g")
    await ann.choose("rotate")
    await cy.press("s")
    await ann.press("g")
    await ann.choose("quick-match")
    await ann.press("enter")
    mover = next(each for each in (ann, bob, cy) if each.model.legal)
    await mover.press("t", "d", "left", "x", "enter", "f1", "esc")
    for each in (ann, bob, cy):
        await each.press("esc", "y")
    await ann.choose("leaderboard")
    await ann.press("esc")
    await ann.choose("history")
    await ann.press("end", "enter", "right", "end", "esc", "esc")
    assert not ann.model.room


async def test_playing_alone(tour):
    ann = await tour.come("Ánn")
    await ann.choose("create", "twenty-four", "done")
    await ann.press("enter")
    for _ in range(13):
        await ann.solve()
    assert ann.model.room["beaten"]
    await ann.press("esc", "y", "d")
    await ann.press("enter", "f2", "esc", "n")
    for _ in range(5):
        await ann.solve()
    await ann.press("esc", "esc", "d", "esc", "p", "esc")
    assert not ann.model.room


# The hands are fixed, because one with three tens makes the projector's title too long in en-XA,
# which pads every sentence. In the real languages it fits.
@pytest.mark.parametrize("hall_seed", ["2"])
async def test_a_lesson(tour):
    host, ann, bob = await tour.come("Mś", host=True), await tour.come("Á"), await tour.come("B")
    await host.choose("host", "lesson", "class")
    await host.type("5b")
    await host.choose("roster", "paste")
    await host.type("Ánn Kím\nBób Ród\nCý Lú\n")
    await host.choose("yes", "minutes")
    await host.type("0.5")
    await host.type("20")
    await host.choose("pace", "together", "hints", "yes", "children", "options", "done", "done")
    code = host.screen.presenter.code
    await ann.choose(code, "Ánn K.", "yes")
    await host.press("m")
    await host.choose("door")
    await host.press("esc")
    await bob.choose(code)
    await host.until(lambda: host.screen.presenter.live(public=False).board.get("knocking"))
    await host.press("tab", "enter")
    await host.choose("yes")
    await bob.choose("Bób R.", "yes")
    await host.press("tab", "s")
    await ann.solve()
    await bob.type("+".join(map(str, [99, 1])))
    await host.press("p")
    await ann.until(lambda: ann.model.board.board["status"] == "paused")
    await host.press("p", "tab", "enter")
    await host.choose("tries")
    await host.press("esc", "enter")
    await host.choose("readmit", "no")
    await host.press("enter")
    await host.choose("ban", "no")
    await host.press("tab", "n", "e")
    await host.choose("yes")
    await ann.until(lambda: not ann.model.room)
    await host.press("tab", "tab", "esc")


@pytest.mark.long(but=[0])
@pytest.mark.parametrize("hall_seed", ["2"])
async def test_a_stored_class(tour):
    host = await tour.come("Mś", host=True)
    await host.choose("host", "classes", "new")
    await host.type("5b")
    await host.choose("paste")
    await host.type("Ánn Kím\nBób Ród\nCý Lú\n")
    await host.choose("yes", "5b", "roster", "paste")
    await host.type("Ánn Kìm\nBób Ród\nDí Fóx\n")
    await host.choose("yes", "yes", "pupils", "Cý Lú", "merge", "Dí Fóx", "no")
    await host.choose("Dí Fóx", "level", "1", "Dí Fóx", "forget", "no")
    await host.press("esc", "esc", "esc")
    await host.choose("lesson", "other", "class", "5b", "levels", "3", "pupils")
    await host.press("esc")
    await host.choose("done", "hands", "level", "1", "swap", "solutions", "done", "done")
    await host.press("s", "e", "y", "a", "esc", "esc")
    await host.choose("lesson", "5b")


async def test_a_changed_language_keeps_what_was_typed(people):
    ann = await people.run(lambda frontend, session: ask_name(frontend))
    await ann.press("A", "n", "f2")
    await ann.choose("es")
    await ann.press("n", "enter")
    assert ann.task.result() == "Ann"


async def test_a_tournament_and_the_desk(tour):
    host, ann = await tour.come("Mś", host=True), await tour.come("Ánn")
    await ann.choose("create", "quick-match", "done")
    await host.choose("host", "rooms", ann.model.room["room"], "close", "yes")
    await host.press("esc")
    await host.choose("page", "no", "tell")
    await host.type("Sh")
    await host.choose("lock")
    bob = await tour.come("Bób")
    await host.choose("unlock", "people", "Bób", "rename")
    await host.type("Rób")
    await host.press("esc")
    await host.choose("tournament", "twenty-four", "options", "rounds", "3", "done", "done")
    code = host.screen.presenter.code
    async with connect(tour.address, "Bót") as bot:
        await bot.join(code)
        await ann.choose(code)
        await bob.choose(code)
        await host.press("s")
        await ann.until(lambda: ann.model.board and ann.model.board.board["round"])
        await bob.until(lambda: ann.model.playing or bob.model.playing)
        await host.press("n", "tab", "enter", "esc", "tab", "e")
        await host.choose("yes")
    await ann.until(lambda: not ann.model.room)
