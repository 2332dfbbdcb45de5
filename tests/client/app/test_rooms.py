"""Seats that are held or given up, watchers, hints and reviews, as a session has them."""

import pytest

from cardhall.client import HallError, connect
from cardhall.client.app.flows.room import review_lines
from cardhall.client.app.presenter import invitation
from cardhall.client.app.presenter.room import RoomPresenter
from cardhall.client.app.replays import describe_record
from cardhall.client.app.session import Session
from cardhall.client.errors import Quit
from cardhall.client.net.address import parse_address
from cardhall.client.net.endpoint import Endpoint
from support.sessions import move, seat, settle

DRAW, PASS = {"type": "draw"}, {"type": "pass"}


def texts(session):
    return [entry.text for entry in session.log]


def as_at_the_release(session):
    """Its hall knows neither `hint` nor `review`."""
    request = session.connection.request
    session.connection.request = lambda kind, **fields: request(
        "unheard_of" if kind in ("hint", "review") else kind, **fields
    )


@pytest.mark.parametrize("released", [False, True])
async def test_hints_come_in_stages_and_the_halls_show_in_the_review(keyboards, released):
    ann = await keyboards.of("Ann")
    if released:
        as_at_the_release(ann)
    await seat([ann], "twenty-four", rounds=1)
    await move(ann, DRAW)
    hints = RoomPresenter(ann).hints
    _, second, third = [await hints.next() for _ in range(3)]
    assert second.startswith("Start with")
    assert third.startswith("A solution is")
    assert "*" not in third
    await move(ann, PASS)
    await keyboards.until(lambda: ann.deal)
    title, effort, missed = await review_lines(ann)
    assert title.startswith("Round 1: ")
    assert effort.startswith("   You: passed after")
    assert effort.endswith("(1 hint)") != released
    assert missed.startswith("   Missed: ")


async def test_a_hint_among_people_says_why_there_is_none(keyboards):
    ann, bob = await keyboards.of("Ann"), await keyboards.of("Bob")
    await seat([ann, bob], "quick-match")
    presenter = RoomPresenter(ann)
    assert "hint" not in presenter.commands()
    assert (
        "only for games in which all the others are the hall's bots" in await presenter.hints.next()
    )


async def test_a_seat_that_was_given_up_differs_from_a_dropped_one(keyboards, address):
    ann, bob = await keyboards.of("Ann"), await keyboards.of("Bob")
    code = await seat([ann, bob], "quick-match", start=False)
    async with connect(address, "Cy") as cy:
        await cy.join(code)
        await ann.start()
        await bob.leave()
    await keyboards.until(lambda: "Cy is away" in texts(ann))
    assert "Bob left" in texts(ann)
    presenter = RoomPresenter(ann)
    assert [
        (hand.seat_label.left, hand.seat_label.away)
        for hand in presenter.game_presenter().other_hands()
    ] == [
        (True, False),
        (False, True),
    ]
    assert [*ann.others_seated()] == ["Cy"]


@pytest.mark.parametrize(
    ("playing", "way_out", "seats"),
    [
        (False, Quit, ["Ann"]),
        (False, ConnectionError, ["Ann", "Bob"]),
        (True, Quit, ["Ann", "Bob"]),
    ],
)
async def test_quitting_frees_a_held_seat_but_not_in_a_game(
    keyboards, address, playing, way_out, seats
):
    ann = await keyboards.of("Ann")
    with pytest.raises(way_out):
        async with Session(Endpoint.to(parse_address(address)), True, lambda: None) as bob:
            bob.hold = True
            await bob.enter("Bob")
            await seat([ann, bob], "quick-match", start=playing)
            raise way_out
    await keyboards.until(lambda: {"Bob left", "Bob is away"} & {*texts(ann)})
    assert [each.name for each in RoomPresenter(ann).seats()] == seats
    assert not RoomPresenter(ann).enough_players


async def test_playing_alone_shows_nothing_of_a_room(keyboards):
    ann = await keyboards.of("Ann")
    ann.private = True
    await seat([ann], "twenty-four", rounds=1)
    await move(ann, DRAW)
    await move(ann, PASS)
    presenter = RoomPresenter(ann)
    assert presenter.title() == ["Easy: no clock", "1 round"]
    assert ([each.tags for each in presenter.seats()], presenter.free_seats()) == ([" (you)"], 0)
    assert presenter.leave_question().question == "Stop playing?"


async def test_a_watcher_is_not_told_of_a_check_that_was_never_theirs(keyboards):
    ann, eve = await keyboards.of("Ann"), await keyboards.of("Eve")
    await eve.connection.join(await seat([ann], "twenty-four", rounds=1), watch=True)
    await move(ann, DRAW)
    await move(ann, PASS)
    await settle([eve])
    assert RoomPresenter(eve).result_summary().deal is None
    assert texts(eve)[-1] == "Game over: the house wins."


async def test_a_replay_ends_on_its_last_cards_and_names_a_stand_in_once(skipping_clock, keyboards):
    ann, bob = await keyboards.of("Ann"), await keyboards.of("Bob")
    await seat([ann, bob], "twenty-four", rounds=1)
    await move(ann, DRAW)
    await move(bob, DRAW)
    cards = " ".join(bob.model.state["view"]["cards"])
    await ann.leave()
    await move(bob, PASS)
    assert await skipping_clock.wait_for(lambda: bob.model.proof)
    (game,) = await bob.connection.history()
    moments = describe_record(await bob.connection.replay(game["id"]), symbols=False)
    assert moments[-1].table[0] == f"Round 1 of 1: {cards}"
    (line,) = (line for moment in moments for line in moment.happened if "stand-in" in line)
    assert line.endswith(" A stand-in passed for Ann")


async def test_a_rooms_link_leads_into_it_and_the_page_is_named_once(keyboards):
    ann = await keyboards.of("Ann")
    ann.connection.hall["page"] = {"url": "http://192.168.1.20:2424/", "version": "1"}
    ann.invitation = ["Guests type: this", "Or open http://192.168.1.20:2424"]
    code = await seat([ann], "quick-match", start=False)
    assert RoomPresenter(ann).link() == f"http://192.168.1.20:2424/{code}"
    assert invitation.invitation_lines(ann) == [
        "In a browser:  http://192.168.1.20:2424/",
        "Guests type: this",
    ]


async def test_an_event_of_a_seat_that_is_not_there_is_reported_as_the_halls_fault(keyboards):
    ann, bob = await keyboards.of("Ann"), await keyboards.of("Bob")
    await seat([ann, bob], "quick-match")
    take = ann.model.apply
    ann.model.apply = lambda push: take({**push, "events": [{"type": "drew", "seat": 7}]})
    await move(ann, DRAW)
    with pytest.raises(HallError, match="The hall is not working properly"):
        ann.raise_if_ended()
