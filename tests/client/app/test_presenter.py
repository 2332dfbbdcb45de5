"""What a room shows, asked of its presenter with no terminal."""

from cardhall.client.app.presenter.room import RoomPresenter
from cardhall.client.frontends.plain import room
from support.sessions import move, seat, settle


async def test_the_status_and_the_commands_follow_a_room_from_waiting_to_playing(keyboards):
    ann, bob = await keyboards.of("Ann"), await keyboards.of("Bob")
    code = await seat([ann], "quick-match", start=False)
    owner = RoomPresenter(ann)
    assert owner.status().text == "Waiting for another player, or add a bot"
    assert [*owner.commands()] == ["start", "bot", "options", "game", "table", "chat"]

    await bob.connection.join(code)
    await settle([ann, bob])
    guest = RoomPresenter(bob)
    assert [*owner.commands()] == ["start", "bot", "options", "game", "table", "remove", "chat"]
    assert (guest.status().text, [*guest.commands()]) == ("Waiting for Ann to start", ["chat"])
    assert room.situation_lines(guest) == [
        "Seats: Ann (owner), Bob (you).",
        "Wait for the owner to start.",
    ]

    await ann.start()
    await settle([bob])
    assert owner.status() == ("Your turn: draw from the pile", "strong")
    assert guest.status() == ("Ann is to move", "plain")
    assert owner.heading() == ["Quick Match", f"room {code}", "turn 1"]
    assert "for good" in guest.leave_question().question


async def test_the_log_says_you_to_the_mover_and_a_name_to_the_others(keyboards):
    ann, bob = await keyboards.of("Ann"), await keyboards.of("Bob")
    await seat([ann, bob], "quick-match")
    await move(ann, {"type": "draw"})
    await settle([bob])
    assert (ann.log[-1].text, bob.log[-1].text) == ("You drew", "Ann drew")


async def test_the_clock_runs_down_by_the_time_that_is_handed_in(keyboards):
    ann, bob = await keyboards.of("Ann"), await keyboards.of("Bob")
    ann.model.now = lambda: 100
    await seat([ann, bob], "quick-match", seconds=30)
    presenter = RoomPresenter(ann)
    assert (str(presenter.clock()), presenter.clock().running_out) == ("0:30", False)
    ann.model.now = lambda: 121
    assert (str(presenter.clock()), presenter.clock().running_out) == ("0:09", True)


async def test_a_shared_keyboard_has_no_hand_in_it_until_the_hand_is_revealed(keyboards):
    both = await keyboards.of("Ann", "Bob")
    await seat([both], "quick-match")
    presenter = RoomPresenter(both)
    for name in ("Ann", "Bob", "Ann"):
        assert (presenter.cover.next_player, presenter.game_presenter().hand()) == (name, [])
        assert not any(pile.pick_up for pile in presenter.game_presenter().piles())
        presenter.cover.reveal()
        assert presenter.status().text.startswith(f"{name}'s turn")
        await move(both, presenter.game_presenter().piles()[0].pick_up.action)
        (new,) = (held for held in presenter.game_presenter().hand() if held.new)
        await move(both, new.discard.action)


async def test_a_game_of_24_points_from_its_moves_to_its_result(keyboards):
    ann = await keyboards.of("Ann")
    await seat([ann], "twenty-four", rounds=1, deal="any")
    presenter = RoomPresenter(ann)
    assert [*presenter.game_presenter().available_moves()] == ["draw"]
    await move(ann, presenter.game_presenter().available_moves()["draw"].action)
    available_moves = presenter.game_presenter().available_moves()
    assert [*available_moves] == ["pass", "impossible"]
    assert all(available.question for available in available_moves.values())
    assert "★" not in presenter.status().text
    await move(ann, available_moves["pass"].action)
    await keyboards.until(lambda: ann.deal)
    assert presenter.result_summary().outcome == "Game over: the house wins."
    assert presenter.result_summary().deal == ("Deal checked.", "good")
    assert [score.fraction for score in presenter.game_presenter().scores()] == [0, 1]
    assert {"rematch", "review"} <= presenter.commands().keys()
