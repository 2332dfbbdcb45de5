"""A room told in whole lines, for one who hears it or cannot see it all at once."""

from ....language import listing, tr
from .invitation import ways_in
from .room import RoomPresenter


def opening(shown: RoomPresenter) -> str:
    game, room = shown.game, shown.room
    about = {
        "game": game.title,
        "settings": shown.presenter.settings(room["options"], alone=shown.alone),
        "aim": game.aim,
    }
    if shown.session.private:
        return tr("{game} ({settings}): {aim}. Type help for help.", **about)
    return tr(
        "{game} in room {code} ({settings}): {aim}. Type help for help.", code=room["room"], **about
    )


def help_lines(shown: RoomPresenter) -> list[str]:
    return [
        tr("Moves: {moves}.", moves=shown.presenter.commands),
        tr("Also: hint, look, say TEXT, rules, review, qr, help, leave, quit."),
        tr("Owner: start, bot LEVEL, remove NAME, allow NAME, options."),
    ]


def look(shown: RoomPresenter) -> list[str]:
    """How things stand, and what to type."""
    if shown.model.playing and (table := shown.table()):
        clock = shown.clock()
        return [*table.situation(), *([tr("Clock: {time}.", time=clock)] if clock else [])]
    seats = listing(seat.name + seat.tags for seat in shown.seats())
    invitation = [] if shown.model.state else ways_in(shown.session, shown.room["room"])
    return [tr("Seats: {seats}.", seats=seats), *invitation, _what_next(shown)]


def _what_next(shown: RoomPresenter) -> str:
    reviewable = bool(shown.model.proof)
    if not shown.session.owns:
        if reviewable:
            return tr("Wait for the owner to start, or review.")
        return tr("Wait for the owner to start.")
    if not shown.enough_players:
        return tr("Wait for another player, or type bot to add one.")
    return tr("Type start to play, or review.") if reviewable else tr("Type start to play.")
