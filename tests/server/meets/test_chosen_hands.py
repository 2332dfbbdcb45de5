"""Lessons whose hands the teacher has previewed, swapped or typed in."""

import json
from contextlib import closing
from itertools import pairwise

import pytest

from cardhall.client.app.replays import replay_rounds
from cardhall.engine.cards import card_values
from cardhall.engine.twenty_four import judge
from cardhall.server.meets import archive
from support.clients import check_message
from support.local_hall import LocalHall, scratch_hall
from support.meets import CAN, Meeting, solve

HANDS = [[8, 3, 8, 3], [1, 2, 3, 4], [13, 13, 12, 12]]
LESSON = {"format": "lesson", "game": "24"}
EASIEST = {"operations": "add-subtract", "top": 10, "stars": 1}


def plan(host, **fields):
    (hands,) = host.ok("plan", **fields)["planned"]
    return hands


def values(planned):
    return [hand["values"] for hand in planned]


@pytest.mark.parametrize("pace", ["own", "together"])
def test_everyone_gets_the_typed_hands_in_their_order_through_a_restart(hall, pace):
    lesson = Meeting(hall, "Ann Bob", hands=HANDS, options={"rounds": 13}, pace=pace)
    lesson.steer("start")
    for number in range(len(HANDS)):
        if number == 1:
            lesson.restart(), lesson.steer("resume")
        for pupil in lesson.guests:
            solve(pupil)
        hall.wait(4)
    lesson.host.ask("steer", meet=lesson.code, do="end")
    report = lesson.report()
    for hands in (report["hands"], *(row["hands"] for row in report["rows"])):
        assert [card_values(hand["cards"]) for hand in hands] == HANDS
    assert [(row["solved"], row["place"]) for row in report["rows"]] == [(3, 1), (3, 1)]
    assert archive.report(hall.folder) == report
    ann = lesson.guests[0]
    record = ann.ok("replay", record=ann.ok("history")["games"][0]["id"])["record"]
    assert [card_values(each.cards) for each in replay_rounds(record)] == HANDS
    assert len(ann.ok("review", record=record["id"])["rounds"]) == 3
    for message in ann.heard:
        check_message(message)


def test_only_chosen_hands_need_the_third_version_of_the_rules(hall):
    choices = [{"options": {"rounds": 1}}, {"options": {"rounds": 1, "stars": 1}}]
    for version, fields in enumerate([*choices, {"hands": HANDS[:1]}], 1):
        (pupil,) = Meeting(hall, f"Pupil{version}", **fields).steer("start").guests
        solve(pupil)
        assert pupil.last("proof")["rules"] == version


def test_a_guest_cannot_choose_hands_or_see_a_plan(hall):
    ann = hall.player("Ann")
    assert ann.refused("create", game="24", options={"hands": HANDS}) == "bad_option"
    assert ann.refused("plan") == "not_host"


def test_no_guest_is_told_the_coming_hands_before_or_after_a_restart(hall):
    lesson = Meeting(hall, "Ann Bob", hands=HANDS).steer("start")
    ann, bob = lesson.guests
    solve(ann, 3), bob.act("draw")
    assert ann.last("proof")
    spy = hall.player("Spy", can=CAN)
    guests = [bob, spy]
    for restarted in (False, True):
        if restarted:
            guests += [lesson.restart()[1], hall.back(spy, can=CAN)]
        for guest in guests[-2:]:
            guest.ok("rooms"), guest.ok("history"), guest.ok("history", player="Ann")
            guest.ok("board", meet=lesson.code, follow=True, public=False)
            guest.ask("replay", record="1"), guest.ask("review", record="1")
        hall.wait(1)
    assert card_values(guests[2].view["cards"]) == HANDS[0]
    for guest in guests:
        heard = json.dumps(guest.heard)
        assert '"hands": ' not in heard and "13, 13" not in heard and '"KS"' not in heard


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"hands": [[1, 2, 3, 4], [1, 1, 1, 1]]}, "1 1 1 1 cannot make 24"),
        ({"hands": [[1, 2, 3]]}, "'1 2 3' is not a hand"),
        ({"hands": [[1, 2, 3, 14]]}, "'1 2 3 14' is not a hand"),
        ({"hands": [[0, 2, 3, 4]]}, "'0 2 3 4' is not a hand"),
        ({"hands": [[]]}, "'' is not a hand"),
        ({"hands": []}, "1 to 13 hands, not 0"),
        ({"hands": HANDS[:1] * 14}, "1 to 13 hands, not 14"),
        ({"hands": HANDS, "options": {"top": 10}}, "13 13 12 12 has a court card"),
        ({"hands": HANDS, "options": {"operations": "no-division"}}, "8 3 8 3 needs other"),
        ({"levels": [{"hands": HANDS}, {"hands": HANDS[1:]}]}, "the same number of hands"),
        ({"levels": [{"options": {"seconds": 5}}, {}]}, "cannot differ in 'seconds'"),
        ({"levels": [{"options": {"top": 9}}, {}]}, "Top card: choose 13 or 10"),
    ],
)
def test_a_plan_and_a_lesson_refuse_the_same_by_name(hall, fields, words):
    host = hall.host()
    for reply in (host.ask("plan", **fields), host.ask("open_meet", **LESSON, **fields)):
        assert (reply["code"], words in reply["message"]) == ("bad_option", True), reply
    assert host.ok("meets")["meets"] == []


def test_only_a_lesson_takes_hands_and_only_as_numbers(hall):
    host = hall.host()
    for fields in ({"hands": [None]}, {"hands": ["3 3 8 8"]}, {"levels": [{}, {}]}):
        assert host.refused("open_meet", **LESSON, **fields) == "bad_option"
    assert host.refused("open_meet", format="tournament", game="24", hands=HANDS) == "bad_option"


def test_an_impossible_hand_is_dealt_if_any_deal_is_allowed(hall):
    fields = {"hands": [[1, 1, 1, 1]], "options": {"deal": "any"}}
    lesson = Meeting(hall, "Ann", **fields).steer("start")
    assert plan(lesson.host, **fields) == [{"values": [1] * 4, "stars": None, "solution": None}]
    (ann,) = lesson.guests
    ann.act("draw"), ann.act("impossible")
    assert lesson.report()["rows"][0]["solved"] == 1


def test_a_plan_has_different_hands_that_fit_with_the_stars_that_pupils_will_see(hall):
    options = {"operations": "add-subtract", "top": 10, "stars": "rising", "rounds": 12}
    planned = plan(hall.host("Planner"), options=options)
    assert [hand["stars"] for hand in planned] == [1] * 4 + [2] * 4 + [3] * 4
    assert len({tuple(sorted(hand)) for hand in values(planned)}) == 12
    (ann,) = Meeting(hall, "Ann", options=options, hands=values(planned)).steer("start").guests
    for hand in planned:
        assert judge(hand["solution"], hand["values"]).reason == "correct"
        assert max(hand["values"]) <= 10 and not set(hand["solution"]) & set("*/")
        ann.act("draw")
        assert (card_values(ann.view["cards"]), ann.view["stars"]) == (
            hand["values"],
            hand["stars"],
        )
        ann.answer()


def test_a_swap_keeps_the_other_hands_and_repeats_none_even_when_few_are_left(hall):
    host = hall.host()
    hands = values(plan(host, options=EASIEST | {"rounds": 13}))  # there are 19 such hands
    for index in range(13):
        kept = [*hands[:index], None, *hands[index + 1 :]]
        hands = values(plan(host, options=EASIEST, hands=kept))
        assert [*hands[:index], None, *hands[index + 1 :]] == kept
        assert len({tuple(sorted(hand)) for hand in hands}) == 13


def test_a_plan_reads_typed_text(hall):
    host = hall.host()
    planned = values(plan(host, hands=[HANDS[0], "a 2 3 4, K K Q Q", None]))
    assert (planned[:3], len(planned)) == (HANDS, 4)
    assert "'3 3 8' is not a hand" in host.ask("plan", hands=["3 3 8"])["message"]


def test_a_plan_is_random_unless_the_hall_has_a_seed():
    def two_plans(**settings):
        with scratch_hall(**settings) as hall:
            host = hall.host()
            return plan(host), plan(host)

    first, second = two_plans()
    assert (len(first), first != second) == (13, True)
    assert two_plans(seed="1") == two_plans(seed="1") != two_plans(seed="2")


def test_each_swap_brings_another_hand_also_with_a_seed(tmp_path):
    with closing(LocalHall(tmp_path / "seeded", seed="a")) as hall:
        host, seen = hall.host(), []
        for _ in range(4):
            seen.append(sorted(values(plan(host, hands=[[3, 3, 8, 8], None]))[1]))
    assert all(one != other for one, other in pairwise(seen))
