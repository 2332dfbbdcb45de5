"""Playing the games of the kit on the page, with nothing but what its table offers."""

from support.browser import best_move

# True once the table has caught up with the hall, and offers a move.
IS_READY = "() => !!document.querySelector('.kit :is([aria-pressed], [data-move])')"


def sit_down(tab, others, game, **options):
    """Start a game with the tab in the second seat. The others are clients at sockets."""
    first, *rest = others
    code = first.ok("create", game=game, options={"seconds": 0, **options})["room"]
    tab.open(code).sees(".waiting")
    for other in rest:
        other.ok("join", room=code)
    first.ok("start")
    tab.sees(".kit")


def card(name):
    return f'[data-pick="{name}"]'


def tap_card(tab, name):
    tab.tap_on_table(card(name))


def catch_up(tab):
    """Let the page's clock, which must be installed, run past the stills."""
    while not tab.page.evaluate(IS_READY):
        tab.page.clock.fast_forward(6000)


def move_by_taps(tab, action=None):
    state = tab.state
    index = state["legal"].index(action or best_move(state))
    move = state["table"]["moves"][index]
    catch_up(tab)
    for name in move["cards"]:
        if not tab.page.evaluate("is => !!document.querySelector(is)", f"{card(name)}.raised"):
            tap_card(tab, name)
    tab.tap_on_table(f'[data-move="{index}"]')
    tab.until(lambda: tab.state["prompt"] != state["prompt"])


def play_on(tab, others, until=lambda state: state["result"], move=move_by_taps):
    while not until(state := tab.state):
        if state["prompt"]:
            move(tab)
            continue
        mover = others[[other.name for other in others].index(_first_waiting(state))]
        mover.ok("ping")
        assert mover.act(**best_move(mover.state))["type"] == "ok"
        tab.until(lambda state=state: tab.state is not state)


def _first_waiting(state):
    return state["names"][state["table"]["waiting"][0]]
