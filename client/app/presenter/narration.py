"""A room told in whole lines, for one who hears it or cannot see it all at once."""

from ....language import listing, tr
from ...games.voice import minutes
from .invitation import ways_in
from .room import RoomPresenter
from .standing import title_of_meet, waiting_for


def opening(shown: RoomPresenter) -> str:
    game, room = shown.game, shown.room
    about = {
        "game": game.title,
        "settings": shown.presenter.settings(room["options"], alone=shown.alone),
        "aim": game.aim,
    }
    if meet := room.get("meet"):
        title = title_of_meet(meet)
        return tr("{title}, {game} ({settings}): {aim}. Type help for help.", title=title, **about)
    if shown.session.private or room.get("day"):
        return tr("{game} ({settings}): {aim}. Type help for help.", **about)
    return tr(
        "{game} in room {code} ({settings}): {aim}. Type help for help.", code=room["room"], **about
    )


def help_lines(shown: RoomPresenter) -> list[str]:
    host = [tr("Host: type host for your desk.")] if "host" in shown.commands() else []
    return [
        tr("Moves: {moves}.", moves=shown.presenter.commands),
        tr("Also: hint, look, say TEXT, rules, review, qr, help, leave, quit."),
        tr("Owner: start, bot LEVEL, remove NAME, allow NAME, options."),
        tr("Between games: game NAME and rotate for the owner, sit for a watcher."),
        *host,
    ]


def look(shown: RoomPresenter) -> list[str]:
    """How things stand, and what to type."""
    meet = meet_lines(shown)
    if waiting := waiting_for(shown.model):
        return [*meet, waiting.text]
    if shown.model.playing and (table := shown.table()):
        clock = shown.clock()
        return [*table.situation(), *([tr("Clock: {time}.", time=clock)] if clock else []), *meet]
    if shown.room.get("day"):
        return [tr("Type share for your streak, start to play again, review or leave.")]
    seats = listing(seat.name + seat.tags for seat in shown.seats())
    invitation = [] if shown.model.state else ways_in(shown.session, shown.room["room"])
    tally = [str(tally)] if (tally := shown.tally()) else []
    return [*tally, tr("Seats: {seats}.", seats=seats), *invitation, _what_next(shown)]


def meet_lines(shown: RoomPresenter) -> list[str]:
    left = shown.model.board and shown.model.board.clock
    clock = tr("{time} left", time=minutes(left)) if left else ""
    return [*filter(None, [listing(filter(None, [shown.place(), clock]))])]


def _what_next(shown: RoomPresenter) -> str:
    reviewable = bool(shown.model.proof)
    if "sit" in shown.commands():
        return tr("Type sit to take a seat, or wait for the owner to start.")
    if not shown.session.owns:
        if reviewable:
            return tr("Wait for the owner to start, or review.")
        return tr("Wait for the owner to start.")
    if not shown.enough_players:
        return tr("Wait for another player, or type bot to add one.")
    return tr("Type start to play, or review.") if reviewable else tr("Type start to play.")
