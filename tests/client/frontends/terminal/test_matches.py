"""Matches, head starts, large tables and choosing a game, on the full screen."""

import re


async def open_room(people, *names):
    """Open a room of 24 Points through the menus, for games of one round."""
    owner, *guests = everyone = [await people.come(name) for name in names]
    await owner.choose("create", "twenty-four", "done")
    await owner.session.connection.set_options({"rounds": 1})
    for guest in guests:
        await guest.session.connection.join(owner.model.room["room"])
    return everyone


async def test_a_child_with_a_head_start_wins_a_match_and_the_deals_are_checked(people):
    mum, kid = await open_room(people, "Mum", "Kid")
    await mum.press("m")
    await mum.choose("match", "2", "headstart", "Kid", "60", "done")
    for key, after in ("enter", "R next game"), ("r", "R new match"):
        await mum.press(key)
        for player in mum, kid:
            await player.until("Enter DRAW")
            await player.press("enter")
        await mum.until("Head start for Kid")
        assert ("round 1 of 1" in mum.text, "1:00" in mum.text or "0:5" in mum.text) == (True, True)
        assert not re.search("[♠♥♦♣]", "".join(line[:54] for line in mum.text.splitlines()))
        assert kid.screen.presenter.clock() is None
        await kid.solve()
        await mum.until(after)
        await mum.until(lambda: mum.model.deal)
        assert mum.model.deal["verdict"] == "checked"
    assert "Kid wins the match!" in mum.text
    assert [seat["name"] for seat in mum.model.room["seats"]] == ["Kid", "Mum"]


async def test_eight_fit_on_the_screen(people):
    (ann,) = await open_room(people, "Ann")
    await ann.press(*["b", "enter"] * 3, "n")
    await ann.choose("8")
    await ann.press(*["b", "enter"] * 4)
    names = [seat["name"] for seat in ann.model.room["seats"]]
    screens = [ann.text]
    await ann.press("enter", "enter")
    await ann.until("Enter step")
    screens.append(ann.text)
    await ann.solve()
    await ann.until("Game over")
    screens.append("".join(line[:54] for line in ann.text.splitlines()))
    assert (len(names), "House" in screens[-1]) == (8, True)
    assert all(name in screen for name in names[1:] for screen in screens), screens


async def test_the_menu_says_whom_a_game_suits_and_starting_offers_bots(people):
    ann = await people.come("Ann")
    await ann.choose("play")
    rows = re.findall(r"\d +(\S.*?) +Age (\d+)\+", ann.text)
    assert [title for title, _ in rows[:3]] == ["Quick Match", "24 Points", "Go Fish"]
    await ann.choose("hearts")
    await ann.until("Waiting for 3 players")
    await ann.press("enter")
    await ann.choose("easy")
    await ann.until(lambda: ann.model.playing)
    assert [seat.get("level") for seat in ann.model.room["seats"]] == [None, *["easy"] * 3]


async def test_a_switch_among_the_options_is_set_and_shown_again(people):
    ann = await people.come("Ann")
    await ann.choose("create", "crazy-eights", "specials", "on", "done")
    assert ann.model.room["options"]["specials"] is True
    await ann.press("o")
    await ann.until(": On")
    await ann.choose("specials", "off", "done")
    assert ann.model.room["options"]["specials"] is False
