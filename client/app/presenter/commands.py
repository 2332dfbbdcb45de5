"""What a player can do in a room besides moves: commands, hints and leaving."""

from collections import Counter
from typing import Literal, NamedTuple

from ....language import tr
from ....protocol.messages import RoomInfo
from ...errors import HallError
from ..session import Session
from .room_list import max_seats, may_have_seat

RoomCommand = Literal[
    "start",
    "rematch",
    "sit",
    "share",
    "review",
    "bot",
    "options",
    "game",
    "table",
    "seats",
    "hint",
    "remove",
    "allow",
    "qr",
    "chat",
    "host",
]


def available_commands(
    session: Session,
    room: RoomInfo,
    *,
    can_start: bool,
    can_hint: bool,
    has_link: bool,
    can_chat: bool,
) -> dict[RoomCommand, str]:
    """Return the commands that can be used now, each with its label."""
    model, playing, is_host = session.model, session.model.playing, session.connection.is_host
    if model.offline_message:
        return {}
    may_set_up = session.can_manage_room and not playing
    may_start = may_set_up and can_start
    day_over = room.get("day") and not playing
    has_free_seat = len(room["seats"]) < max_seats(room, session.games)
    others = session.others_seated() or session.watchers or room.get("sitting_out")
    may_remove = session.can_manage_room and others and not (playing and session.private)
    meet_waits = is_host and model.board and model.board.board["status"] == "waiting"
    may_sit = room.get("you") is None and may_have_seat(room, session.games)
    again = tr("next game") if room.get("match") else tr("rematch")
    again = tr("new match") if room.get("match_winner") else again
    game = model.presenter_class.game
    may_race = game.allows_head_start(room["options"])
    may_grow = not has_free_seat and len(room["seats"]) < game.most_seats()
    candidates: list[tuple[RoomCommand, str, object]] = [
        ("sit", tr("take a seat"), may_sit and not model.meet),
        ("start", tr("start"), (may_start and not model.state) or meet_waits),
        ("share", tr("streak"), day_over),
        ("rematch", again, may_start and model.state),
        ("rematch", tr("play again"), day_over),
        ("review", tr("review"), not playing and model.proof),
        ("bot", tr("add bot"), may_set_up and has_free_seat),
        ("seats", tr("more seats"), may_set_up and may_grow),
        ("options", tr("options"), may_set_up),
        ("game", tr("switch game"), may_set_up),
        ("table", tr("match, head start") if may_race else tr("match"), may_set_up),
        ("hint", tr("hint"), can_hint),
        ("remove", tr("remove"), may_remove),
        ("allow", tr("let back in"), session.barred),
        ("qr", tr("QR code"), has_link and not playing),
        ("chat", tr("chat"), can_chat),
        ("host", tr("host's desk"), is_host and not session.private),
    ]
    return {name: label for name, label, available in candidates if available}


class LeaveQuestion(NamedTuple):
    """What to ask before the player leaves ("" for nothing), and the command that leaves."""

    question: str
    yes_label: str
    command: Literal["leave", "step_out", "quit"]


def leave_question(session: Session, room: RoomInfo, alone: bool) -> LeaveQuestion:
    model = session.model
    if model.offline_message:
        return LeaveQuestion(tr("Quit? Your seat is kept, if you have one."), tr("quit"), "quit")
    if room.get("meet") and room.get("you") is not None:
        question = tr("Leave? Your points are kept, and you can come back.")
        return LeaveQuestion(question, tr("leave"), "leave")
    if model.playing and session.private:
        question = tr("Leave the game? You can go on with it later.")
        return LeaveQuestion(question, tr("leave"), "step_out")
    if room.get("day"):
        question = tr("Leave for good? Only the first try of a day counts.")
        return LeaveQuestion(question if model.playing else "", tr("leave"), "leave")
    if session.private:
        return LeaveQuestion(tr("Stop playing?"), tr("stop"), "leave")
    if model.playing and alone:
        return LeaveQuestion(tr("Leave the game for good?"), tr("leave"), "leave")
    if model.playing and room.get("you") is not None:
        question = tr("Leave the game for good? It will go on without you.")
        return LeaveQuestion(question, tr("leave"), "leave")
    return LeaveQuestion(tr("Leave the room?"), tr("leave"), "leave")


class Hints:
    """Gets hints from the hall, or from the engine if the hall is too old to give them."""

    def __init__(self, session: Session) -> None:
        self._session = session
        # How many hints have been shown for each prompt.
        self._stages = Counter[int]()

    @property
    def allowed(self) -> bool:
        """In a meet its host decides. Elsewhere all the other seats must be the hall's bots."""
        room = self._session.model.room
        if meet := self._session.model.meet:
            return meet["hints"]
        seated = room and room.get("you") is not None
        return bool(room and seated and sum(not seat.get("level") for seat in room["seats"]) == 1)

    async def next(self) -> str:
        """Return a hint, or why there is none. Each further hint for a prompt reveals more."""
        model = self._session.player_deciding
        if not self.allowed and self._session.model.meet:
            return tr("The host has not allowed hints.")
        if not self.allowed:
            return tr("Hints are only for games in which all the others are the hall's bots.")
        if not (model and (prompt := model.prompt)):
            return tr("You have nothing to decide just now.")
        # The prompt may end during the request.
        game, seat_view = model.presenter_class.game, model.seat_view
        stage, request = self._stages[prompt], self._session.players[model].request
        try:
            hint = (await request("hint", prompt=prompt, symbols=model.symbols, stage=stage))[
                "hint"
            ]
        except HallError as error:
            if error.code != "unknown_type" or seat_view.table:
                raise
            local_hints = game.hints(seat_view.view, [*seat_view.legal], model.formatter.notation)
            hint = local_hints[min(stage, len(local_hints) - 1)]
        self._stages[prompt] = stage + 1
        return hint
