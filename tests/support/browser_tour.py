"""A walk through every screen of the page. It yields each one's name while that is shown."""

from contextlib import closing

from support.browser import Tab, best_move, offer, play_on, read_host_key
from support.clients import seat_together

LONG_NAMES = (
    "Maximiliane Oberhauser-W",
    "Bartholomew Featherstone",
    "WWWWWWWWWWWWWWWWWWWWWWWW",
    "Александра Константинова",
)


def open_hall(programs, names=LONG_NAMES):
    """Its deals are always the same. Such games are not rated, so an ordinary one comes first."""
    with closing(programs.serve()) as earlier:
        players = [programs.client(earlier, name) for name in names]
        seat_together(players, "24", rounds=1)
        for player in players:
            player.ok("ping")
            player.act("draw")
        players[-1].answer()
    return programs.serve("--seed", "tour", "--title", "The Okafor family's hall")


def tour(tab, programs, hall, names=LONG_NAMES):
    others = [programs.client(hall, name) for name in names[1:]]
    yield from _lobby(tab, others, names[0])
    yield from _quick_match(tab, others, programs.client(hall, "Grandma"))
    yield from _twenty_four(tab, others)
    yield from _alone_and_watching(tab, others)
    yield from _records(tab)
    yield from _daily(tab)
    yield from _lesson(tab, programs.client(hall, "Teacher", host_key=read_host_key()), others)
    second = Tab(tab.page.context, tab.address).open()
    tab.sees(".splash", "another tab")
    second.page.close()
    yield "elsewhere"
    tab.press("Play here instead")
    tab.sees(".lobby")
    hall.close()
    tab.sees("#connection-status", "Reconnecting")
    yield "reconnecting"


def _dialog(tab, name, button, within=None):
    tab.press(button, within)
    tab.sees("dialog")
    yield name
    tab.press("Close")


def _lobby(tab, others, name):
    tab.open().sees("h1", "Okafor")
    yield "welcome"
    code = others[0].ok("create", game="24", options={"mode": "turns"}, password="x")["room"]
    others[1].ok("join", room=code, password="x")
    others[2].ok("create", game="quick-match")
    tab.come_in(name)
    yield "lobby"
    yield from _dialog(tab, "rules", "Rules", offer("24 Points"))
    yield from _dialog(tab, "invitation", "Invite others")
    yield from _dialog(tab, "bots", "Play bots", offer("24 Points"))
    yield from _dialog(tab, "new-room", "Make a room", offer("Quick Match"))
    yield from _dialog(tab, "code", "Join by code")
    yield from _dialog(tab, "password", "Join", "li:has([role=img])")
    yield from _dialog(tab, "move-code", "Play on another device")
    tab.press("Not you?")
    tab.sees(".who")
    yield "who-is-playing"
    yield from _dialog(tab, "ways-back", "I have played here before")
    tab.tap(".who .plain")
    tab.sees(".lobby")
    for other in others:
        other.ok("leave")


def _fill_the_room(tab, others):
    tab.sees(".waiting")
    for other in others:
        other.ok("join", room=tab.room["room"])
    tab.sees(".waiting li", others[-1].name)


def _leave(tab, others):
    tab.press("Leave")
    tab.sees(".lobby")
    for other in others:
        other.ok("leave")


def _quick_match(tab, others, watcher):
    tab.press("Play now", offer("Quick Match"))
    tab.sees(".waiting")
    yield "waiting-alone"
    yield from _dialog(tab, "add-a-bot", "Add a bot")
    _fill_the_room(tab, others)
    watcher.ok("join", room=tab.room["room"], watch=True)
    yield "waiting"
    others[0].ok("chat", text="Ready when you are!")
    others[2].ok("chat", text="One moment, I am only just finishing my tea and then we can begin.")
    tab.press("Chat")
    tab.field("Your message").fill("Here we go")
    tab.press("Send")
    tab.sees(".lines", "Here we go")
    yield "chat"
    tab.press("Close")
    tab.press("Start")
    play_on([tab, *others], lambda state: state["view"]["turns"] == 8)
    yield "quick-match-turn"
    tab.move()
    tab.tap_card(best_move(tab.state)["card"])
    yield "quick-match-discard"
    yield from _dialog(tab, "menu", "Players and sound")
    yield from _dialog(tab, "leave", "Leave")
    tab.tap(".discards")
    tab.until(lambda: tab.state["prompt"] is None)
    play_on([tab, *others])
    tab.sees(".result")
    yield "quick-match-result"
    yield from _dialog(tab, "quick-match-review", "Review")
    _leave(tab, others)


def _twenty_four(tab, others):
    tab.make_room("24 Points", Rounds="3", Difficulty="Hard")
    _fill_the_room(tab, others)
    yield from _dialog(tab, "options", "Change")
    tab.press("Start")
    tab.sees(".draw")
    yield "24-draw"
    play_on([tab, *others], lambda state: state["view"]["cards"])
    yield "24-cards"
    tab.merge((0, "/", 1))
    tab.press("−")
    yield "24-step"
    tab.tap(tab.page.locator(".tile").nth(2))
    tab.merge((2, "*", 3))
    tab.sees(".bubble.wrong")
    yield "24-wrong"
    for _ in range(3):
        tab.press("Undo")
    yield from _dialog(tab, "give-up", "Give up")
    others[0].ok("ping")
    others[0].answer()
    tab.sees(".recap h2")
    yield "24-recap"
    play_on([tab, *others])
    tab.sees(".result")
    yield "24-result"
    yield from _dialog(tab, "24-review", "Review")
    _leave(tab, others)


def _alone_and_watching(tab, others):
    for title, name in ("Quick Match", "quick-match-hint"), ("24 Points", "24-hint"):
        tab.press("Play bots", offer(title))
        if title == "24 Points":
            tab.tap("summary")
            tab.choose("Deal", "Any")
        tab.press("Start")
        tab.sees(".table")
        tab.move()
        tab.press("Hint")
        tab.sees(".bubble")
        if title == "24 Points" and tab.touch:
            tab.press("Type")
        yield name
        tab.press("Leave")
        tab.press("Leave")
        tab.sees(".lobby")
    code = others[0].ok("create", game="quick-match")["room"]
    for other in others[1:]:
        other.ok("join", room=code)
    others[0].ok("add_bot", level="easy")
    others[0].ok("start")
    tab.press("Watch", "li:not(:has(.primary))")
    tab.sees(".table")
    others[1].ok("leave")
    tab.sees(".absence", "left")
    yield "watching"
    _leave(tab, others[::2])


def _records(tab):
    tab.press("History")
    tab.sees(".row")
    yield "history"
    for title, name in ("Quick Match", "quick-match-replay"), ("24 Points", "24-replay"):
        tab.tap(
            tab.page.locator(
                ".row", has_text=tab.reads(title), has_not_text=tab.reads("Abandoned")
            ).first
        )
        for _ in range(3):
            tab.press("Step on")
        yield name
        tab.press("Back")
    tab.sees(".row")
    tab.press("Back")
    tab.press("Leaderboard")
    tab.sees(".place")
    yield "leaderboard"
    tab.press("Back")
    tab.sees(".lobby")


def _daily(tab):
    tab.press("Today's hands")
    tab.sees(".day")
    yield "daily"
    tab.press("Play now")
    tab.sees(".table")
    tab.move()
    tab.press("Give up")
    tab.press("Give up")
    tab.sees(".recap h2")
    play_on([tab])
    tab.sees(".share")
    yield "daily-result"
    tab.press("Leave")
    tab.sees(".records .share")
    tab.press("Back")
    tab.press("Personal bests")
    tab.sees(".records")
    yield "bests"
    tab.press("Back")


def _lesson(tab, host, others):
    pupils = ["Ann Kim", "Ann Okafor", "Bartholomew Featherstone", "Chidi Eze", "Dee Silva"]
    how = {"format": "lesson", "game": "24", "options": {"rounds": 2}, "minutes": 20}
    meet = host.ok("open_meet", **how, title="Class 5b", roster=pupils)["meet"]
    for other, pupil in zip(others, pupils[2:], strict=True):
        other.ok("join", room=meet, **{"as": pupil})
    host.ok("lock", on=True, meet=meet)
    tab.sees(".meets li")
    yield "lobby-with-lesson"
    tab.tap(".meets button")
    tab.sees(".splash")
    yield "at-the-door"
    host.ok("lock", on=False, meet=meet)
    tab.sees(".roster")
    yield "roster"
    tab.press("Ann K.")
    tab.sees(".waiting .muted", "4")
    yield "lesson-waiting"
    host.ok("steer", meet=meet, do="start")
    for other in others[:2]:
        other.ok("ping")
        other.act("draw")
        other.answer()
    tab.sees(".table")
    tab.move()
    tab.sees(".meet-status", ":")
    yield "lesson-table"
    host.ok("tell", text="5 + 5!")
    tab.sees("dialog")
    yield "from-the-host"
    tab.press("Close")
    play_on([tab])
    tab.sees(".rest .place")
    yield "lesson-done"
    host.ok("steer", meet=meet, do="end")
    tab.sees(".podium")
    yield "podium"
    tab.press("Back to the lobby")
    tab.sees(".lobby")
