"""Moves at a table: prompts, clocks and the hall's own bots."""

import pytest


def race(hall, names="Ann Bob", **options):
    """A table of 24 Points with its first cards dealt."""
    players = hall.table(names, "24", **options)
    for player in players:
        player.act("draw")
    return players


def kinds(state):
    return [event["type"] for event in state["events"]]


def test_a_refused_move_gets_the_first_code_that_applies(hall):
    ann, bob = hall.table()
    nonsense = {"prompt": 999, "action": {"type": "fly"}}
    assert hall.player("Cy").refused("act", **nonsense) == "not_in_room"
    assert bob.refused("act", **nonsense) == "not_your_turn"
    assert ann.refused("act", **nonsense) == "stale"
    assert ann.act("fly")["code"] == ann.act("take")["code"] == "illegal_move"
    assert len(bob.all("state")) == 1


def test_a_wrong_answer_carries_its_reason_and_leaves_the_prompt_open(hall):
    ann, _ = race(hall)
    refusal = ann.act("answer", text="2^3")
    assert (refusal["code"], refusal["reason"]) == ("wrong_answer", "not_allowed")
    assert ann.answer()["type"] == "ok"


def test_a_move_that_is_sent_twice_is_played_once(hall):
    ann, _ = hall.table()
    move = {"prompt": ann.state["prompt"], "action": {"type": "draw"}}
    ann.send({"type": "act", **move})
    assert ann.refused("act", **move) == "stale"
    assert len(ann.view["hand"]) == 6


def test_of_two_answers_in_one_instant_one_scores_and_the_other_is_told(hall):
    ann, bob = race(hall)
    ann.send({"type": "act", "prompt": ann.state["prompt"], "action": ann.solution()})
    late = bob.answer()
    assert (late["code"], "too late" in late["message"]) == ("stale", True)
    assert [score > 0 for score in bob.view["scores"]] == [True, False]


def test_a_prompt_stays_through_another_seats_draw_and_pass(hall):
    ann, bob = hall.table(game="24")
    for move in ("draw", "pass"):
        prompt = bob.state["prompt"]
        ann.act(move)
        assert (bob.state["prompt"], ann.state["prompt"]) == (prompt, None)
        bob.act(move)


def test_one_clock_runs_for_a_whole_turn_and_then_the_turn_is_played(hall):
    ann, bob = hall.table(seconds=20)
    hall.wait(8)
    ann.act("draw")
    assert [(each.state["clock"], each.state["clock_total"]) for each in (ann, bob)] == [
        (12, 20)
    ] * 2
    hall.wait(11.9)
    assert bob.state["prompt"] is None
    hall.wait(0.2)
    assert kinds(bob.state) == ["timed_out", "discarded"]
    assert (ann.view["turns"], bob.state["clock"]) == (1, 20)


def test_without_a_clock_the_table_waits(hall):
    ann, _ = hall.table(seconds=0)
    hall.skip(4000)
    assert (len(ann.all("state")), ann.state["clock"]) == (1, None)


def test_the_cards_are_dealt_five_seconds_after_the_first_draw(hall):
    ann, bob = hall.table(game="24")
    hall.wait(100)
    ann.act("draw")
    hall.wait(4.9)
    assert bob.view["cards"] == []
    hall.wait(0.2)
    assert len(bob.view["cards"]) == 4


@pytest.mark.parametrize(("difficulty", "seconds"), [("medium", 300), ("hard", 90)])
def test_when_a_race_runs_out_the_house_takes_the_cards(hall, difficulty, seconds):
    ann, _ = race(hall, difficulty=difficulty)
    hall.wait(seconds - 0.1)
    assert ann.view["house"] == 0
    hall.wait(0.2)
    assert ann.view["house"] == ann.view["last"]["points"]


def test_the_last_solver_cannot_hold_the_table_up(hall):
    ann, bob = race(hall)
    hall.wait(500)
    ann.act("pass")
    assert bob.state["clock"] == 60
    hall.wait(60.1)
    assert kinds(bob.state) == ["timed_out", "round_over"]


def test_the_halls_bot_draws_only_after_a_player_and_hurries_once_they_have_passed(hall):
    (ann,) = hall.table("Ann", "24", start=False)
    ann.ok("add_bot", level="easy")
    ann.ok("start")
    hall.wait(100)
    assert ann.view["waiting"] == [0, 1]
    ann.act("draw")
    hall.wait(2)
    assert (len(ann.view["cards"]), ann.view["waiting"]) == (4, [0, 1])
    ann.act("pass")
    hall.wait(3)
    assert (ann.view["round"], ann.view["cards"]) == (1, [])


@pytest.mark.parametrize("game", ["quick-match", "24"])
def test_a_game_with_a_bot_of_each_level_ends(hall, game):
    (ann,) = hall.table("Ann", game, start=False)
    for level in ("easy", "normal", "expert"):
        ann.ok("add_bot", level=level)
    ann.ok("start")
    for _ in range(2000):
        if ann.state["prompt"]:
            ann.move()
        elif not ann.state["result"]:
            hall.wait(1)
    movers = {(move["seat"], move["by"]) for move in ann.last("proof")["moves"]}
    assert movers == {(0, "person"), (1, "bot"), (2, "bot"), (3, "bot")}
