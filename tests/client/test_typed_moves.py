"""What people type for a move in a game of the kit."""

from unittest.mock import patch

import pytest

from cardhall.client.games.presenter import Formatter, InvalidInput, SeatView
from cardhall.client.games.registry import PRESENTERS
from cardhall.engine.cards import DECK
from cardhall.engine.kit import journal
from cardhall.engine.registry import GAMES
from cardhall.language import catalogues, use_language

NAMES = ["Ann", "Ben", "Ben 2", "Host"]
# Each is a game, its seats, the first seat's hand, and the card that is turned up.
EIGHTS = "crazy-eights", 2, "9C 3C AC 8H 6H QC 7S", "KH"
FISH = "go-fish", 4, "7S 5S 10C 9D AD", ""
HEARTS = "hearts", 4, "2C 4S 2D QC QS 7C 9D 8H 10C 6H 4C JC JD", ""
GIN = "gin-rummy", 2, "AS 4S 2D 2C 4H JD 5S 9D JC 6S", "10D"  # it is taken, and then JC knocks


def presenter_of(name, seats, hand, turned_up):
    stack = hand.split()
    stack += [card for card in DECK if card not in (*stack, turned_up)]
    stack[len(hand.split()) * seats : 0] = turned_up.split()
    options, seat = GAMES[name].fill_options({}), 0
    with patch.object(journal, "shuffle", lambda *_: stack[::-1]):
        game = GAMES[name]("seed", seats, options)
    if {"type": "take"} in game.legal(seat):
        game.play(seat, {"type": "take"})
    formatter, table = Formatter(NAMES[:seats], seat, False), game.table(seat, NAMES, True)
    return PRESENTERS[name](
        SeatView(game.view(seat), game.legal(seat), formatter, options, table=table)
    )


def answer_to(game, lines, language="en"):
    """Return the last line's move as words, or the reply to it."""
    with use_language(catalogues.load(language)):
        presenter = presenter_of(*game)
        presenter.situation_lines()
        try:
            *_, last = map(presenter.parse_move, lines.split(";"))
        except InvalidInput as error:
            return str(error)
    return last if isinstance(last, str) else " ".join(map(str, last.values()))


@pytest.mark.parametrize(
    ("game", "move", "spellings"),
    [
        (EIGHTS, "play 6H", "6h|play 6h|Play 6♥.|６Ｈ|6 h|the six of hearts|6р|six"),
        (EIGHTS, "play 8H S", "8h s|8h spades|8♥ ♠|spade 8h|play 8h and choose spades|8h;s|8h;5"),
        (EIGHTS, "play 8H D", "8h d|8h;d|eight of hearts diamonds"),
        (EIGHTS, "draw", "draw|d|DRAW|6|8h;draw"),
        (FISH, "ask 1 7", "ask ben 7|7 ben|ben 7s|ask Ben for sevens|7;ben|9;7 ben|7;7 ben"),
        (FISH, "ask 2 A", "ask ben 2 for a|ace ben 2|ben 2;aces"),
        (FISH, "ask 3 10", "host 10|10 ho|ten, Host"),
        (HEARTS, "pass ['2C', '2D', 'QS']", "pass 2c 2d qs|qs,2d,2c|2c;2d;qs|4s 4c;2c 2d qs"),
        (GIN, "knock JC", "knock jc|jc knock|knock|discard jc and knock|jc;knock"),
        (GIN, "discard JC", "discard jc|jc;discard"),
        (GIN, "discard 9D", "9d|9|discard 9 of diamonds"),
    ],
)
def test_a_move_in_any_spelling(game, move, spellings):
    answers = {line: answer_to(game, line) for line in spellings.split("|")}
    assert answers == dict.fromkeys(answers, move)


@pytest.mark.parametrize(
    ("language", "game", "move", "spellings"),
    [
        ("es", EIGHTS, "play 8H C", "jugar 8h y elegir tréboles|8h trebol|ocho de corazones c"),
        ("es", EIGHTS, "draw", "robar|draw"),
        ("es", FISH, "ask 1 7", "pedir 7 a Ben|sietes ben"),
        ("es", FISH, "ask 1 A", "pedir A a Ben|as ben|ases ben"),
        ("es", GIN, "discard JC", "descartar jc"),
        ("es", GIN, "knock JC", "cerrar|descartar jc y cerrar"),
        ("zh", EIGHTS, "play 6H", "出6h|出红桃6|红桃六"),
        ("zh", EIGHTS, "play 8H S", "出 8H 并指定 黑桃|红桃8黑桃"),
        ("zh", EIGHTS, "draw", "摸牌|摸"),
        ("zh", FISH, "ask 1 7", "向Ben要7"),
        ("zh", GIN, "discard JC", "弃jc"),
        ("zh", GIN, "knock JC", "敲牌|弃梅花J并敲牌"),
    ],
)
def test_a_move_in_the_players_language(language, game, move, spellings):
    answers = {line: answer_to(game, line, language) for line in spellings.split("|")}
    assert answers == dict.fromkeys(answers, move)


@pytest.mark.parametrize(
    ("game", "lines", "reply"),
    [
        (EIGHTS, "8h", "Which one: 2 Play 8H and choose clubs, 3 "),
        (EIGHTS, "9c", "That card does not fit. Play hearts, K or an eight."),
        (EIGHTS, "2d", "You hold no 2D."),
        (EIGHTS, "pass", "That is not one of your moves."),
        (EIGHTS, "99999999999999999999", "That is not one of your moves."),
        (EIGHTS, "...", "That is not one of your moves."),
        (FISH, "7", "Which one: Ask Ben for 7, Ask Ben 2 for 7 or Ask Host for 7?"),
        (FISH, "3 ben", "You hold no 3."),
        (FISH, "ask", "That fits several moves."),
        (HEARTS, "pass 2c", "Add 2 more cards."),
        (HEARTS, "2c 2c 2d", "Add 1 more card."),
        (HEARTS, "2c 2d qs qc", "That is not one of your moves."),
        (HEARTS, "moves", "Type a move such as: Pass "),
        (EIGHTS, "c", "Which one: 2 Play 8H and choose clubs?"),
        (GIN, "td", "You may not discard the card that you have just taken."),
        (GIN, "jc", "Which one: "),
        (GIN, "knock 2c", "That is not one of your moves."),
    ],
)
def test_what_is_no_whole_move_says_what_is_wrong(game, lines, reply):
    assert answer_to(game, lines).startswith(reply)


@pytest.mark.parametrize("language", ["en", "es", "zh"])
@pytest.mark.parametrize("game", [EIGHTS, FISH, HEARTS, GIN])
def test_each_label_can_be_typed_as_it_is_shown(game, language):
    with use_language(catalogues.load(language)):
        presenter = presenter_of(*game)
        for offer in presenter.offers[:12]:
            assert presenter.parse_move(offer.label) == offer.action


def test_a_players_name_is_a_command_unless_it_makes_a_move():
    presenter = presenter_of(*FISH)
    assert [*map(presenter.is_move, ["host 7", "host", "say 7", "look"])] == [True] + [False] * 3
