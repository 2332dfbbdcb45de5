"""The hall's bots, stand-ins and hints in the games of the kit, with a thinker that takes time."""

from contextlib import closing

import pytest

from cardhall.engine.thinking import Answer
from cardhall.server.rooms.dealer import MAX_HINT_SECONDS
from support.local_hall import LocalHall, scratch_hall

# With the number of bots, and the options that make each game short.
GAMES = {
    "crazy-eights": (2, {}),
    "go-fish": (1, {}),
    "hearts": (3, {"deals": 1}),
    "gin-rummy": (1, {"deals": 1}),
}


class SlowThinker:
    """Keeps the questions until the test has them answered, by the shortest search."""

    def __init__(self):
        self.waiting, self.asked = [], []

    def __call__(self, question, asker, is_wanted):
        self.asked.append(question)
        self.waiting.append((question, is_wanted, answer := Answer()))
        return answer

    def answer(self, index=0):
        question, _, answer = self.waiting.pop(index)
        answer.set_result(question.search(share=0))

    def answer_all(self):
        while self.waiting:
            self.answer()

    def wanted(self):
        return [is_wanted() for _, is_wanted, _ in self.waiting]


@pytest.fixture
def hall(tmp_path):
    with closing(LocalHall(tmp_path, SlowThinker(), seed="1")) as hall:
        yield hall


def against_bots(hall, game="hearts", level="expert", name="Ann", **options):
    bots, short = GAMES[game]
    (ann,) = hall.table(name, game, start=False, **short | options)
    for _ in range(bots):
        ann.ok("add_bot", level=level)
    ann.ok("start")
    return ann


def moves_of(client):
    return [(m["seat"], m["action"], m["by"]) for m in client.last("proof")["moves"]]


def play_seeded(game, is_killed):
    """Ann moves as soon as she can. The hall is killed when `is_killed` says so for a step."""
    with scratch_hall(thinker=(thinker := SlowThinker()), seed="1") as hall:
        ann, killed_thinking = against_bots(hall, game, seconds=0), 0
        for step in range(1000):
            if ann.state["prompt"]:
                ann.move()
            if ann.state["result"]:
                return moves_of(ann), ann.state["result"], killed_thinking
            if is_killed(step):
                killed_thinking += bool(thinker.waiting)
                thinker.waiting.clear()
                hall.restart(after=3)
                ann = hall.back(ann)
            thinker.answer_all()
            hall.wait(1)
    raise AssertionError("it did not end")


@pytest.mark.parametrize("game", GAMES)
def test_a_hall_that_is_killed_while_experts_think_ends_as_an_undisturbed_one(game):
    *undisturbed, _ = play_seeded(game, lambda step: False)
    *killed, while_thinking = play_seeded(game, lambda step: step in (0, 1, 4, 5, 6, 9, 10))
    assert while_thinking and killed == undisturbed
    assert {by for _, _, by in killed[0]} == {"person", "bot"}


def test_after_a_restart_in_the_pass_a_bot_is_asked_what_it_was_asked_before(hall):
    ann = against_bots(hall)
    ann.move()
    before = hall.thinker.asked.copy()
    hall.restart()
    hall.back(ann)
    assert hall.thinker.asked == before + before and len(before) == 3


def test_a_thinker_is_told_only_what_its_seat_may_know(hall):
    ann = against_bots(hall)
    told = str(hall.thinker.asked)
    assert not any(repr(card) in told for card in ann.view["hand"])
    assert hall.hall.lobby.rooms[ann.room["room"]].dealer.deal.seed not in told


def test_bots_pass_in_the_same_order_whichever_is_answered_first(hall):
    ann = against_bots(hall)
    for _ in range(3):
        assert ann.view["waiting"] == [0, 1, 2, 3]
        hall.thinker.answer(-1)
        hall.wait(2)
    assert [event["seat"] for state in ann.all("state") for event in state["events"]] == [1, 2, 3]


@pytest.mark.long
def test_only_a_search_with_a_choice_needs_the_thinker(hall):
    for level in ("normal", "expert"):
        ann = against_bots(hall, level=level, name=level, passing=False)
        while not ann.state["result"]:
            if ann.state["prompt"]:
                ann.move()
            hall.thinker.answer_all()
            hall.wait(3)
        assert bool(hall.thinker.asked) == (level == "expert")
    assert min(len(question.legal) for question in hall.thinker.asked) == 2


def test_a_bot_whose_clock_runs_out_gets_the_default_move_and_its_late_answer_is_dropped(hall):
    ann = against_bots(hall, seconds=10)
    ann.move()
    hall.wait(10.1)
    assert ann.view["sizes"] == [13] * 4 and hall.thinker.wanted()[:3] == [False] * 3
    before = ann.state
    for _ in range(3):
        hall.thinker.answer()
    hall.wait(0.1)
    assert ann.state is before


def test_an_answer_waits_while_the_game_is_paused(hall):
    ann = against_bots(hall)
    ann.drop()
    hall.thinker.answer_all()
    hall.wait(20)
    ann = hall.back(ann)
    assert ann.view["waiting"] == [0, 1, 2, 3]
    hall.wait(2)
    assert ann.view["waiting"] == [0] and len(hall.thinker.asked) == 3


def test_an_answer_from_before_a_rollback_is_dropped(hall):
    ann = against_bots(hall)
    hall.fill_disk()
    assert ann.move()["code"] == "unavailable"
    hall.fill_disk(False)
    hall.wait(1)
    assert hall.thinker.wanted() == [False] * 3 + [True] * 3
    hall.thinker.answer_all()
    hall.wait(2)
    assert ann.view["waiting"] == [0]


def test_a_closed_room_wants_no_answer(hall, caplog):
    against_bots(hall).ok("leave")
    assert hall.thinker.wanted() == [False] * 3
    hall.thinker.answer_all()
    hall.wait(2)
    assert not hall.hall.rooms() and "fault" not in caplog.text


def test_a_fault_in_a_search_ends_that_room_alone(hall, caplog):
    ann, bob = against_bots(hall), against_bots(hall, name="Bob")
    hall.thinker.waiting.pop(0)[2].set_exception(KeyError("QS"))
    hall.thinker.answer_all()
    hall.wait(2)
    assert ann.last("left")["code"] == "failed" and "KeyError: 'QS'" in caplog.text
    assert bob.view["waiting"] == [0]


def test_a_bot_that_gets_no_search_goes_by_the_rule_of_thumb(hall):
    ann = against_bots(hall)
    for *_, answer in hall.thinker.waiting:
        answer.set_result(None)
    hall.wait(2)
    assert ann.view["waiting"] == [0]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("by", ["clock", "stand_in"])
def test_a_game_is_finished_for_those_who_do_not_move(hall, game, by):
    bots, short = GAMES[game]
    names = " ".join(["Ann", "Bob", "Cy", "Di"][: bots + 1])
    ann, *others = hall.table(names, game, seconds=1 if by == "clock" else 0, **short)
    for other in others if by == "stand_in" else ():
        other.ok("leave")
    while not ann.state["result"]:
        if by == "stand_in" and ann.state["prompt"]:
            ann.move()
        hall.wait(1)
    assert {mover for seat, _, mover in moves_of(ann) if seat} == {by}
    assert not hall.thinker.asked


def send_hint(client, then="ping"):
    """Send `hint` and another request without waiting. Return the list of replies so far."""
    client.send({"type": "hint", "id": 101, "prompt": client.state["prompt"]})
    client.send({"type": then, "id": 102})
    client.clock.end_pass()
    return lambda: [message for message in client.heard if message.get("id", 0) > 100]


def test_a_hint_is_searched_once_names_the_players_and_keeps_requests_in_order(hall):
    ann = against_bots(hall, "go-fish", "easy")
    replies = send_hint(ann)
    hall.wait(1)
    assert not replies()
    (question,) = hall.thinker.asked
    hall.thinker.answer()
    hall.wait(0)
    hint, ping = replies()
    rank = question.search(share=0).action["rank"]
    assert (hint["id"], ping["id"], question.level) == (101, 102, "expert")
    assert ann.state["names"][1] in hint["hint"] and rank in hint["hint"]
    assert ann.ok("hint", prompt=ann.state["prompt"])["hint"] == hint["hint"]
    assert len(hall.thinker.asked) == 1


def test_a_hint_that_takes_too_long_is_the_rule_of_thumb(hall):
    ann = against_bots(hall, level="easy")
    replies = send_hint(ann)
    hall.wait(MAX_HINT_SECONDS)
    assert hall.thinker.wanted() == [False]
    hall.thinker.answer()
    assert ann.ok("hint", prompt=ann.state["prompt"])["hint"] == replies()[0]["hint"]


@pytest.mark.parametrize("seconds", [0, MAX_HINT_SECONDS])
def test_a_fault_in_a_hints_search_ends_the_room(hall, seconds):
    replies = send_hint(ann := against_bots(hall, level="easy"))
    hall.wait(seconds)
    hall.thinker.waiting.pop()[2].set_exception(KeyError("QS"))
    hall.wait(0)
    assert ann.last("left")["code"] == "failed" and len(replies()) == 2


def test_a_hint_is_stale_once_the_clock_has_moved_for_the_player(hall):
    replies = send_hint(against_bots(hall, level="easy", seconds=2))
    hall.wait(3)
    hall.thinker.answer()
    hall.wait(0)
    assert [reply.get("code") for reply in replies()] == ["stale", None]
