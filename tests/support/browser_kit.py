"""Playing the games of the kit on the page, with nothing but what its table offers.

The page's clock must be installed, so that a test need not wait for stills.
"""

from support.browser import best_move

OFFERS_A_MOVE = ".kit :is([aria-pressed], [data-move])"
# While `holding` is set, a still stays. A paused clock would stop axe-core too.
HOLD_STILLS = """() => {
    const set = window.setTimeout;
    window.setTimeout = (run, ms, ...rest) =>
        window.holding && ms > 100 && String(run).includes("next()") ? 0 : set(run, ms, ...rest);
}"""


def sit_down(tab, others, game, **options):
    """Start a game with the tab in the second seat. The others are clients at sockets."""
    first, *rest = others
    code = first.ok("create", game=game, options={"seconds": 0, **options})["room"]
    tab.open(code).sees(".waiting")
    for other in rest:
        other.ok("join", room=code)
    first.ok("start")
    tab.sees(".kit")


def get_up(tab, others):
    tab.press("Leave")
    if not tab.state["result"]:
        tab.press("Leave")
    tab.sees(".lobby")
    for other in others:
        other.ok("leave")


def card(name):
    return f'[data-pick="{name}"]'


def cards_at(tab, selector):
    found = "all => all.map(each => each.dataset.card)"
    return tab.page.locator(f"{selector} [data-card]").evaluate_all(found)


def has(tab, selector):
    return tab.page.evaluate("selector => !!document.querySelector(selector)", selector)


def catch_up(tab, until=OFFERS_A_MOVE):
    tab.until(lambda: has(tab, until) or tab.page.clock.fast_forward(2000))


def move_by_taps(tab, action=None, tap=None):
    state, tap = tab.state, tap or tab.tap_on_table
    index = state["legal"].index(action or best_move(state))
    catch_up(tab)
    for name in state["table"]["moves"][index]["cards"]:
        if not has(tab, f'{card(name)}.raised, [data-move="{index}"]'):
            tap(card(name))
    tap(f'[data-move="{index}"]')
    tab.until(lambda: tab.state["prompt"] != state["prompt"])


def move_at_socket(tab, other, choose=best_move):
    state = tab.state
    other.ok("ping")
    assert other.act(**choose(other.state))["type"] == "ok"
    tab.until(lambda: tab.state is not state)


def play_on(tab, others, until=lambda state: state["result"], move=move_by_taps, choose=best_move):
    by_name = {other.name: other for other in others}
    while not until(state := tab.state):
        if state["prompt"]:
            move(tab)
        else:
            move_at_socket(tab, by_name[state["names"][state["table"]["waiting"][0]]], choose)


def may(kind):
    return lambda state: any(action["type"] == kind for action in state["legal"])


def hoard(tab, other, count):
    """Draw and pass in Crazy Eights, until the tab has so many cards and is to move."""
    while len(tab.state["view"]["hand"]) < count:
        if tab.state["prompt"]:
            move_by_taps(tab, tab.state["legal"][-1])
        else:
            move_at_socket(
                tab, other, lambda s: s["legal"][0 if len(s["view"]["hand"]) > 2 else -1]
            )


def tour(tab, programs, hall, names):
    """Walk through the four games, and yield each screen's name while it shows."""
    tab.page.clock.install()
    tab.come_in(names[0])
    others = [programs.client(hall, name) for name in (*names[1:], "Eve", "Finn", "Grandma")]
    for game, count in (_hearts, 3), (_go_fish, 5), (_gin, 1), (_eights, 6), (_thirty_cards, 1):
        yield from game(tab, others[:count])
        get_up(tab, others[:count])
    tab.press("History")
    tab.tap(tab.page.locator(".row", has_text=tab.reads("Hearts")))
    for _ in range(8):
        tab.press("Step on")
    yield "hearts-replay"


def _hold_stills(tab):
    tab.page.evaluate(HOLD_STILLS)
    tab.page.evaluate("window.holding = true")


def _hearts(tab, others):
    sit_down(tab, others, "hearts", deals=1)
    for name in best_move(tab.state)["cards"]:
        tab.tap_on_table(card(name))
    yield "hearts-pass"
    play_on(tab, others, lambda state: state["prompt"] and state["view"]["sizes"][1] < 12)
    catch_up(tab)
    yield "hearts-trick"
    play_on(tab, others)
    catch_up(tab, ".result")
    yield "hearts-result"


def _go_fish(tab, others):
    sit_down(tab, others, "go-fish")
    play_on(tab, others, lambda state: state["prompt"] and sum(state["view"]["scores"]) > 2)
    catch_up(tab)
    tab.tap_on_table(card(tab.state["view"]["hand"][0]))
    yield "go-fish-pick"
    _hold_stills(tab)
    tab.tap_on_table(".seat[data-move]")
    tab.sees(".speech")
    yield "go-fish-ask"


def _gin(tab, others):
    sit_down(tab, others, "gin-rummy")
    play_on(tab, others, may("draw"))
    yield "gin-draw"
    play_on(tab, others, may("knock"))
    catch_up(tab)
    knock = tab.state["legal"][-1]
    tab.tap_on_table(card(knock["card"]))
    yield "gin-knock"
    _hold_stills(tab)
    move_by_taps(tab, knock)
    tab.sees(".sheet")
    yield "gin-scores"


def _eights(tab, others):
    sit_down(tab, others, "crazy-eights")
    play_on(tab, others, may("draw"))
    yield "crazy-eights-seven"
    play_on(tab, others)
    tab.sees(".result")
    yield "crazy-eights-result"


def _thirty_cards(tab, others):
    sit_down(tab, others, "crazy-eights")
    hoard(tab, others[0], 30)
    tab.tap_on_table('[data-pick^="8"]')
    yield "crazy-eights-thirty"
