"""The games of the kit on the full screen, which knows them only by their tables."""

import re
import runpy
from functools import partial
from pathlib import Path

import pytest

from cardhall.client import HallError
from cardhall.client.app import session as sessions
from cardhall.client.app.model import Model
from cardhall.client.frontends.terminal.canvas import Canvas
from cardhall.client.frontends.terminal.games.table.hand import Look, draw_cards, lay_out
from cardhall.client.net.stream import Stream
from cardhall.client.net.validation import validate_push
from cardhall.client.text import text_width
from cardhall.engine import registry
from cardhall.engine.cards import DECK, SUIT_SYMBOLS, Notation
from cardhall.engine.classics import CLASSICS
from cardhall.engine.kit.kit_game import game_for
from support.sessions import seat, settle

pytestmark = pytest.mark.parametrize("hall_seed", ["2"])

TOYS = Path(__file__).parents[3] / "toy"
LETTERS = {symbol: suit for suit, symbol in SUIT_SYMBOLS.items()}
written = Notation(symbols=True).card


@pytest.fixture(autouse=True)
def stills_follow_the_skipping_clock(monkeypatch, skipping_clock):
    monkeypatch.setattr(sessions, "Model", partial(Model, now=skipping_clock.now))


def cards_on(text):
    """Return where each card is that a screen draws or writes."""
    lines, found = text.split("\n"), {}
    for y, line in enumerate(lines[:-1]):
        for card in re.finditer("(10|[2-9AJQK])([♣♦♥♠])", line):
            found[card[1] + LETTERS[card[2]]] = text_width(line[: card.start()]), y
    for y, line in enumerate(lines[:-1]):
        for rank in re.finditer("│(10|[2-9AJQK])(?= |│|╭|╰)", line):
            if suit := re.match(" {0,2}([♣♦♥♠])", lines[y + 1][rank.start(1) :]):
                found[rank[1] + LETTERS[suit[1]]] = rank.start(1), y
    return found


async def start(people, game, bots, **options):
    ann = await people.come("Ann")
    await ann.session.connection.create(game, {"seconds": 0, **options})
    for _ in range(bots):
        await ann.session.connection.add_bot("normal")
    await ann.session.start()
    await ann.until(lambda: ann.model.playing and ann.screen and "F1" in ann.text)
    return ann


async def wait_for_turn(ann):
    """Let the bots move and the stills pass, and return whether the game goes on."""
    for _ in range(1000):
        if not ann.model.stills.current and (ann.model.legal or not ann.model.playing):
            return ann.model.playing
        ann.clock.skip(1)
        await ann.settle()
        ann.frontend.changed()
    raise AssertionError(ann.text)


async def play_by_keys(ann):
    """Make the first move that the arrows come to."""
    prompt = ann.model.prompt
    for _ in range(4):
        if ann.model.prompt == prompt:
            await ann.press(*[] if ann.screen.pane._picker.move_on_enter else ["right"], "enter")
    assert ann.model.prompt != prompt, ann.text


async def click(ann, pattern):
    found = re.search(pattern, text := ann.text)
    *above, before = text[: found.start()].split("\n")
    await click_at(ann, text_width(before), len(above))


async def click_at(ann, x, y):
    assert ann.text  # draws the frame
    ann._drawn.click_at(x, y)()
    ann.frontend.changed()
    await ann.settle()


def hand(ann):
    return ann.model.state["view"]["hand"]


def games(*quick):
    return [
        pytest.param(game, id=game.name, marks=[] if game.name in quick else pytest.mark.long)
        for game in CLASSICS
    ]


@pytest.mark.parametrize("rules", games("crazy-eights"))
async def test_each_game_is_played_to_its_end_by_arrows_and_enter(people, rules):
    options = {"deals": 1} if rules.targets else {}
    ann = await start(people, rules.name, rules.seat_counts[0] - 1, **options)
    while await wait_for_turn(ann):
        assert cards_on(ann.text).keys() >= set(hand(ann)), ann.text
        await play_by_keys(ann)
    result = ann.model.state["result"]
    best = result["scores"][result["winners"][0]]
    assert re.search(rf"(?s)Game over.*? {best} *│.*Deal not checked", ann.text), ann.text
    assert not re.search(r" -\d", ann.text)
    await ann.press("r")
    assert ann.model.playing


@pytest.mark.long
@pytest.mark.parametrize("language", ["en", "es", "zh"])
@pytest.mark.parametrize("seats", [0, -1])
@pytest.mark.parametrize("rules", CLASSICS, ids=lambda game: game.name)
async def test_nothing_is_cut_off_in_the_smallest_window(
    people, monkeypatch, rules, seats, language
):
    people.language, people.size = language, (60, 18)
    write, cut = Canvas.write, set()

    def checked(canvas, x, y, text, *more):
        after = write(canvas, x, y, text, *more)
        if (after > canvas.width or y >= canvas.height) and re.search(r"\w", text):
            cut.add(text)
        return after

    monkeypatch.setattr(Canvas, "write", checked)
    options = {"deals": 1} if rules.targets else {}
    ann = await start(people, rules.name, rules.seat_counts[seats] - 1, **options)
    while await wait_for_turn(ann):
        assert cards_on(ann.text).keys() >= set(hand(ann)) or language == "zh", ann.text
        await play_by_keys(ann)
    assert not cut


@pytest.mark.parametrize(("width", "height"), [(50, 10), (50, 5), (37, 5), (37, 10)])
@pytest.mark.parametrize("size", [1, 13, 30])
def test_each_card_of_a_hand_can_be_read_and_clicked(hall_seed, width, height, size):
    cards, canvas = DECK[-size:], Canvas.blank(width, height + 1)
    layout = lay_out([cards], width, height)
    draw_cards(canvas.part(height=height), layout, lambda card: Look(click=partial(str, card)))
    places = cards_on("\n".join("".join(cell for cell, _ in row) for row in canvas.frame.rows))
    assert {canvas.frame.click_at(*place)(): place for place in places.values()} == places
    assert places.keys() == set(cards)


async def test_picks_outlast_the_others_moves_and_a_doubled_enter_makes_one_move(people):
    ann = await start(people, "hearts", 3)
    await ann.press("4", "s", "2", "h")
    await ann.until(lambda: ann.model.state["view"]["waiting"] == [0])
    await ann.press("1", "0", "c", "k", "h")
    assert "Put a card back first." in ann.text
    assert "Enter Pass 10♣ 2♥ 4♠" in ann.text
    await ann.press_twice("enter")
    assert not {"10C", "2H", "4S"} & set(hand(ann))
    await wait_for_turn(ann)
    assert ann.text.count("+") == 3, ann.text
    await ann.press("enter")
    assert len(hand(ann)) == 13


async def test_a_dimmed_card_says_why_and_a_trick_stays_to_be_read(people):
    ann = await start(people, "hearts", 3, passing=False, deals=2)
    await wait_for_turn(ann)
    await click_at(ann, *cards_on(ann.text)["KH"])
    assert "You have ♣, so you must follow suit." in ann.text
    for _ in range(2):
        await click_at(ann, *cards_on(ann.text)["KC"])
    assert "KC" not in hand(ann)
    await ann.until("Any key go on")
    assert re.search(r"(?s)took the trick.*", ann.text)
    assert re.search(r"│(?: +(?:You|Robo|Bolt|Chip)){4} +│", ann.text), ann.text
    await ann.press("right")
    assert "Any key" not in ann.text


@pytest.mark.long
async def test_a_deals_score_is_shown_before_the_next_deal(people):
    ann = await start(people, "hearts", 3, passing=False, deals=2)
    while "Deal 2" not in ann.text and await wait_for_turn(ann):
        await play_by_keys(ann)
    sheet = next(frame for frame in people.frames if re.search(r"│ You .* \+\d+ +\d+ +│", frame))
    totals = [int(total) for total in re.findall(r"\+\d+ +(\d+) +││", sheet)]
    assert totals == sorted(totals)
    assert sum(totals) in (26, 78)


async def test_a_rank_is_picked_whole_and_a_seat_is_asked_by_a_click(people):
    ann = await start(people, "go-fish", 2)
    rank = hand(ann)[0][:-1]
    await click_at(ann, *cards_on(ann.text)[hand(ann)[0]])
    assert ann.screen.pane._picker.picked == {card for card in hand(ann) if card[:-1] == rank}
    await click(ann, r"Bolt \(bot\)")
    assert f"Ann asked Bolt for {rank}" in ann.text
    assert not re.search("has none|gave", ann.text)  # the log does not run ahead of the table


async def test_a_move_is_made_on_its_zone_and_a_typed_card_is_not_taken_for_it(people):
    ann = await start(people, "crazy-eights", 1)
    absent = next(card for card in DECK if card[-1] == "D" and card not in hand(ann))
    await ann.press(*absent.lower())
    assert f"You hold no {written(absent)}." in ann.text
    await click(ann, "(?<=│)▒▒▒▒▒│")
    assert len(hand(ann)) == 8


async def test_cards_outside_the_hand_can_be_picked(people, monkeypatch):
    market = game_for(runpy.run_path(str(TOYS / "market.py"))["Market"])
    monkeypatch.setitem(registry.GAMES, market.name, market)
    monkeypatch.setitem(registry._VERSIONS, (market.name, market.rules_version), market)
    ann = await start(people, market.name, 1)
    made = set()
    while await wait_for_turn(ann):
        offer = ann.screen.pane.presenter.offers[-1]
        for card in offer.cards:
            await click_at(ann, *cards_on(ann.text)[card])
        assert ann.screen.pane._picker.picked == offer.cards
        await play_by_keys(ann)
        made.add(offer.action["type"])
    assert made >= {"swap", "sell", "dig"}


@pytest.mark.long
async def test_a_watcher_sees_no_hand_and_a_player_gets_the_halls_hint(people):
    ann = await start(people, "crazy-eights", 1)
    await ann.press("f2")
    await ann.until("The expert's choice: ")
    wes = await people.come("Wes")
    await wes.session.connection.join(ann.model.room["room"], watch=True)
    await wes.until("Waiting for Ann")
    await wes.press("right", "enter", "d")
    assert "It is not your turn." in wes.text
    assert cards_on(wes.text).keys() == set(ann.model.state["view"]["discards"])


@pytest.mark.long
async def test_a_player_who_comes_back_is_at_the_table_and_is_told_what_was_played(people):
    ann, bob = await people.come("Ann"), await people.come("Bob")
    await seat([ann.session, bob.session], "gin-rummy", seconds=10)
    await ann.drop()
    for _ in range(12):
        ann.clock.skip(1)
        await bob.settle()
    await ann.come_back()
    await ann.until("While you were away:")
    assert "Ann ran out of time" in ann.text


@pytest.mark.long
async def test_a_tournaments_table_is_played_like_any_other(people):
    host, ann = await people.come("Host", host=True), await people.come("Ann")
    request = host.session.connection.request
    fields = {"format": "tournament", "game": "crazy-eights", "options": {"seconds": 0}}
    code = (await request("open_meet", **fields))["meet"]
    bob = await people.come("Bob")
    for player in (ann, bob):
        await player.session.connection.join(code)
    await request("steer", meet=code, do="start")
    await ann.until(lambda: ann.model.playing and bob.model.playing)
    while ann.model.playing:
        await play_by_keys(ann if ann.model.legal else bob)
        await settle([ann.session, bob.session])
    assert any("Game over" in frame for frame in [ann.text, *people.frames])


@pytest.mark.parametrize("rules", games("gin-rummy"))
async def test_people_at_one_keyboard_never_see_each_others_cards(people, rules):
    async def play(frontend, session):
        session.private = True
        for name in ("Ann", "Bob"):
            await session.enter(name, shared=True)
        await seat([session], rules.name, start=False, seconds=0)
        for _ in range(rules.seat_counts[0] - 2):
            await session.connection.add_bot("normal")
        await session.start()
        await frontend.show_room(session)

    both = await people.run(play)
    session, seen = both.session, {seat: set() for seat in (0, 1)}

    def check():
        for model in session.players:
            view = model.state["view"]
            seen[model.seat] |= {c for z in view["zones"].values() for c in z["cards"] + z["known"]}
            seen[model.seat] |= {c for t in model.state["table"]["moved"] for c in t["cards"]}
        is_open = "Any key" not in both.text and session.player_in_turn
        allowed = seen[session.player_in_turn.seat] if is_open else seen[0] & seen[1]
        assert cards_on(both.text).keys() <= allowed, both.text

    for _ in range(60):
        await settle([session])
        if not both.model.playing:
            break
        check()
        if "Any key" in both.text:
            await both.press("x" if "go on" in both.text else "y")
        elif session.player_deciding:
            await both.press(*[] if both.screen.pane._picker.move_on_enter else ["right"], "enter")
        else:
            both.clock.skip(1)
    assert len([entry for entry in session.log if entry.kind == "move"]) > 3


async def test_a_halls_text_cannot_reach_the_terminal_as_controls(people, monkeypatch):
    def changed(stream, message, handle=Stream._handle_message):
        if table := message.get("table"):
            table["prompt"] = table["heading"] = "Go\x1b[2J\x07 on\n" + "and on " * 5000
            for zone in table["zones"]:
                zone.update(label="\x9b31m", caption="\x1b]0;x\x07", count=10**15)
            table["stills"] = [{**table, "stills": [], "seconds": float("nan")}]
        handle(stream, message)

    monkeypatch.setattr(Stream, "_handle_message", changed)
    ann = await start(people, "gin-rummy", 1)
    await wait_for_turn(ann)
    assert "and on" in ann.text
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]", "".join(people.frames))


async def test_a_malformed_table_is_named_as_the_halls_fault(people):
    ann = await start(people, "gin-rummy", 1)
    zones = [{"seat": 9}, {"groups": [["ZZ"]]}, {"by": {"2C": "x"}}, {"count": 0.5}]
    faults = [{"zones": [ann.model.state["table"]["zones"][0] | zone]} for zone in zones]
    faults += [{"scores": []}, {"moves": []}, {"why_not": {"2C": 5}}, {"stills": [{}]}]
    validate_push(ann.model.state)
    for fault in faults:
        with pytest.raises(HallError, match="The hall is not working properly"):
            validate_push(ann.model.state | {"table": ann.model.state["table"] | fault})
