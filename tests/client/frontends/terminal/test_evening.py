"""An evening on the full screen: doubled keys, dropped connections and a restart of the hall."""

from contextlib import AsyncExitStack

from cardhall.client import HallError, connect
from cardhall.client.app.flows import entering
from cardhall.engine.cards import card_values
from cardhall.engine.twenty_four.solver import solve
from cardhall.server.serve import open_hall
from cardhall.server.settings import Settings
from support.screens import People
from support.sessions import seat


async def table(people, *names, game="twenty-four", **options):
    """Seat people in one room, whose owner is the first."""
    owner, *guests = everyone = [await people.come(name) for name in names]
    code = await owner.session.connection.create(game, options)
    for guest in guests:
        await guest.session.connection.join(code)
    for person in everyone:
        await person.until(f"room {code}")
    return everyone


async def draw(*players):
    for player in players:
        await player.until("Enter DRAW")
        await player.press("enter")
    for player in players:
        await player.until("Enter step")


async def pass_the_game(owner, *guests):
    """Play a game of one round, in which all give up."""
    await owner.press("r" if owner.model.state else "enter")
    await draw(owner, *guests)
    for player in (owner, *guests):
        await player.press("f3", "y")
    for player in (owner, *guests):
        await player.until(lambda player=player: player.model.deal)


def logged(person):
    return [entry.text for entry in person.session.log]


async def test_a_result_has_no_winner_at_nil_and_the_last_solution_and_one_verdict(people):
    ann, bob = await table(people, "Ann", "Bob", rounds=1)
    await pass_the_game(ann, bob)
    table_side = "\n".join(line[:54] for line in ann.text.splitlines())
    assert "Game over: nobody wins." in table_side
    assert "missed" in table_side
    assert ann.text.count("Deal checked") == 1
    await ann.press("esc", "y")
    await ann.choose("history")
    assert "Ann 0, Bob 0" in ann.text
    assert "won" not in ann.text


async def test_a_row_of_the_lobby_has_its_seats_and_its_owner(people):
    await table(people, "Ann", "Bob", game="quick-match")
    cy = await people.come("Cy")
    (row,) = (line for line in cy.text.splitlines() if "Quick Match" in line)
    assert "2/4" in row
    assert "Ann" in row


async def test_a_doubled_key_does_one_thing(people):
    (ann,) = await table(people, "Ann", rounds=1)
    await ann.press("b")
    await ann.press_twice("enter")
    assert (len(ann.model.room["seats"]), ann.model.state) == (2, None)
    await ann.press_twice("enter")
    assert "Enter DRAW" in ann.text
    await draw(ann)
    await ann.press_twice("f2")
    first_hint = ann.screen.notice.text
    assert (
        first_hint
        == ann.model.presenter_class.game.hints(
            ann.model.state["view"], ann.model.legal, ann.model.formatter.notation
        )[0]
    )
    await ann.press("f2")
    assert ann.screen.notice.text not in ("", first_hint)


async def test_two_rematches_at_once_are_one_and_show_no_error(people):
    (ann,) = await table(people, "Ann", rounds=1)
    await pass_the_game(ann)
    ann.frontend.display._handle_events(["r", "r"])
    await ann.until("Enter DRAW")
    assert not ann.screen.notice.text


async def test_answers_typed_offline_are_sent_in_order(people):
    (ann,) = await table(people, "Ann", rounds=1)
    await ann.press("enter")
    await draw(ann)
    values = card_values(ann.model.state["view"]["cards"])
    wrong = "({}+{}+{}+{})".format(*values) if sum(values) != 24 else "{}+{}+{}-{}".format(*values)
    await ann.drop()
    await ann.type(wrong)
    await ann.type(solve(values))
    assert "will be sent" in ann.text
    await ann.come_back()
    await ann.until("You win")
    (game,) = await ann.session.connection.history()
    record = await ann.session.connection.replay(game["id"])
    assert len(record["wrong_answers"]) == 1


async def test_an_answer_typed_offline_is_not_tried_on_the_next_hand(people):
    ann, bob = await table(people, "Ann", "Bob", rounds=2)
    await ann.press("enter")
    await draw(ann, bob)
    await bob.drop()
    await bob.type(solve(card_values(bob.model.state["view"]["cards"])))
    await ann.solve()
    await bob.come_back()
    await draw(ann, bob)
    assert not [entry for entry in bob.session.log if entry.kind == "warning"][1:]
    assert bob.model.state["view"]["scores"][1] == 0


async def test_the_chat_comes_back_without_repeats(people):
    ann, bob = await table(people, "Ann", "Bob")
    await ann.session.chat("one")
    await bob.until("Ann: one")
    for text in ("two", "three"):
        await bob.drop()
        await ann.session.chat(text)
        await bob.come_back()
    assert [line for line in logged(bob) if ":" in line] == ["Ann: one", "Ann: two", "Ann: three"]


async def test_what_was_played_meanwhile_is_said_once(people):
    ann, bob = await table(people, "Ann", "Bob", game="quick-match", seconds=5)
    await ann.press("enter")
    await ann.drop()
    people.clock.skip(5)
    await bob.until("D draw")
    await ann.come_back()
    await ann.drop()
    await ann.come_back()
    assert logged(ann).count("While you were away:") == 1
    after = logged(ann)[logged(ann).index("While you were away:") :]
    assert any(line.startswith("You discarded") for line in after)


async def test_the_owner_is_asked_about_a_sleeper_who_then_plays_the_next_game(people):
    ann, bob = await table(people, "Ann", "Bob", rounds=1)
    await bob.drop()
    await ann.until("Bob is away")
    await ann.press_twice("enter")
    await ann.until("Start without them?")
    await ann.press("n")
    assert not ann.model.state
    await ann.press("enter", "y")
    await ann.until("Bob sits this game out")
    await bob.come_back()
    await bob.until("You play in the next one")
    await draw(ann)
    await ann.press("f3", "y")
    await bob.until("Waiting for Ann to start")
    await ann.until("R rematch")
    await pass_the_game(ann, bob)
    assert bob.model.deal["verdict"] == "checked"
    assert [line for line in logged(bob) if "eal" in line and "Dealt" not in line] == [
        "Deal checked."
    ]
    assert "Bob left" not in logged(ann)


async def test_one_who_is_put_out_while_away_reads_why_once(people):
    ann, bob = await table(people, "Ann", "Bob")
    await bob.drop()
    await ann.until("Bob is away")
    await ann.press("f4")
    await ann.choose("Bob")
    await bob.come_back()
    await bob.until("Lobby")
    assert "removed" in bob.screen.notice.text
    assert not any("lost your place" in frame for frame in people.frames)
    assert not [entry for entry in bob.session.log if entry.kind == "notice"]


async def test_the_evening_goes_on_after_a_restart_between_games(tmp_path, skipping_clock):
    async with AsyncExitStack() as hall:
        opened = await hall.enter_async_context(open_hall(Settings(), tmp_path, "127.0.0.1", 0))
        people = People(f"127.0.0.1:{opened.port}", None, skipping_clock)
        async with people.stack:
            ann, bob = await table(people, "Ann", "Bob", rounds=1)
            await pass_the_game(ann, bob)
            await hall.aclose()
            await skipping_clock.wait_for(lambda: ann.model.offline_message)
            await hall.enter_async_context(
                open_hall(Settings(), tmp_path, "127.0.0.1", opened.port)
            )
            for person in (ann, bob):
                await person.come_back()
            await pass_the_game(ann, bob)
            for person in (ann, bob):
                assert "in 2 games" in person.text
                assert [line for line in logged(person) if "Deal " in line] == ["Deal checked."] * 2


async def test_a_password_that_the_hall_is_too_busy_to_check_is_asked_for_again(
    people, monkeypatch
):
    def too_many(*_, **__):
        raise HallError("rate_limited", "Too many wrong passwords.")

    ann = await people.come("Ann")
    async with connect(people.address, "Bob") as bob:
        code = await bob.create("quick-match", password="secret")
        await ann.choose(code)
        with monkeypatch.context() as busy:
            busy.setattr(ann.session.connection, "request", too_many)
            ann.frontend.display._handle_events([*"secret", "enter"])
            await people.clock.wait_for(lambda: "Too many" in ann.text)
        assert "The room's password" in ann.text
        await ann.type("secret")
        await ann.until(f"room {code}")


async def test_asking_for_another_room_gives_up_a_seat_that_was_held(people):
    (ann,) = await table(people, "Ann")
    async with connect(people.address, "Bob") as bob:
        code = await bob.create("quick-match")
        await entering.join_room(ann.frontend, ann.session, code)
        assert ann.model.room["room"] == code


async def test_each_player_at_one_keyboard_comes_back_and_has_the_deal_checked(people):
    async def together(frontend, session):
        session.hold = True
        for name in ("Ann", "Bob"):
            await session.enter(name, shared=True)
        await seat([session], "twenty-four", start=False, rounds=1, mode="turns")
        await frontend.show_room(session)

    both = await people.run(together)

    async def drop_and_come_back():
        await both.drop()
        both.wifi.restore()
        await both.until(lambda: not any(model.offline_message for model in both.session.players))

    await both.session.chat("hello")
    await drop_and_come_back()
    await both.press("enter")
    await draw(both)
    await both.drop()
    await both.type(solve(card_values(both.model.state["view"]["cards"])))
    both.wifi.restore()
    await both.until("Ann wins")
    await both.until(lambda: all(model.deal for model in both.session.players))
    assert [model.deal["verdict"] for model in both.session.players] == ["checked"] * 2
    assert logged(both).count("Ann: hello") == 1
