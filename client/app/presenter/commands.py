"""What can be done in a room besides the game's moves: hints, commands and leaving."""

from typing import Literal, NamedTuple

from ....engine.registry import GAMES
from ....language import tr
from ....protocol.messages import RoomInfo
from ...errors import HallError
from ..model import Model
from ..session import Session

# JOINED


class Hints:
    def __init__(self, session: Session) -> None:
        self._session = session
        # Of our own hints: the prompt that the last was for, and its stage.
        self._given: tuple[int | None, int] = (None, 0)

    @property
    def allowed(self) -> bool:
        room = self._session.model.room
        if meet := self._session.model.meet:
            return meet["hints"]
        seated = room and room.get("you") is not None
        return bool(room and seated and sum(not seat.get("level") for seat in room["seats"]) == 1)

    async def next(self) -> str:
        """Each hint for one decision gives away more than the last."""
        model = self._session.deciding
        if not self.allowed and self._session.model.meet:
            return tr("The host has not allowed hints.")
        if not self.allowed:
            return tr("Hints are only for games in which all the others are the hall's bots.")
        if not (model and model.prompt):
            return tr("You have nothing to decide just now.")
        own = self._own(model)  # before the wait, in which the decision may end
        try:
            given = await self._session.players[model].hint(model.prompt, symbols=model.symbols)
        except HallError as problem:
            if problem.code != "unknown_type":
                raise
            return own
        return given["hint"]

    def _own(self, model: Model) -> str:
        stages = model.presenter.game.hints(model.scene.view, model.legal, model.voice.notation)
        stage = self._given[1] + 1 if self._given[0] == model.prompt else 0
        self._given = model.prompt, stage
        return stages[min(stage, len(stages) - 1)]


# JOINED

Command = Literal[
    "start",
    "rematch",
    "sit",
    "share",
    "review",
    "bot",
    "options",
    "game",
    "hint",
    "remove",
    "allow",
    "qr",
    "chat",
    "host",
]


class Leaving(NamedTuple):
    """What to ask before the player goes, if anything, and what going means just now."""

    question: str
    yes: str
    way: Literal["leave", "step_out", "quit"]


def commands_of(
    session: Session, room: RoomInfo, *, ready: bool, hint: bool, link: bool, chat: bool
) -> dict[Command, str]:
    """Those that are open now, each with its label."""
    model, playing, host = session.model, session.model.playing, session.hall.is_host
    between, day_over = session.in_charge and not playing, room.get("day") and not playing
    free = len(room["seats"]) < GAMES[room["game"]].seat_counts[-1]
    others = session.others_seated() or session.watching
    meet_waits = host and model.board and model.board.board["status"] == "waiting"
    may_sit = free and room.get("you") is None and room["status"] != "playing"
    known: list[tuple[Command, str, object]] = [
        ("sit", tr("take a seat"), may_sit and not model.meet),
        ("start", tr("start"), (between and ready and not model.state) or meet_waits),
        ("share", tr("streak"), day_over),
        ("rematch", tr("rematch"), between and ready and model.state),
        ("rematch", tr("play again"), day_over),
        ("review", tr("review"), not playing and model.proof),
        ("bot", tr("add bot"), between and free),
        ("options", tr("options"), between),
        ("game", tr("switch game"), between),
        ("hint", tr("hint"), hint),
        (
            "remove",
            tr("remove"),
            session.in_charge and others and not (playing and session.private),
        ),
        ("allow", tr("let back in"), session.barred),
        ("qr", tr("QR code"), link and not playing),
        ("chat", tr("chat"), chat),
        ("host", tr("host's desk"), host and not session.private),
    ]
    return {} if model.down else {name: label for name, label, open in known if open}


def leaving_of(session: Session, room: RoomInfo, alone: bool) -> Leaving:
    model = session.model
    if model.down:
        return Leaving(tr("Quit? Your seat is kept, if you have one."), tr("quit"), "quit")
    if room.get("meet") and room.get("you") is not None:
        question = tr("Leave? Your points are kept, and you can come back.")
        return Leaving(question, tr("leave"), "leave")
    if model.playing and session.private:
        question = tr("Leave the game? You can go on with it later.")
        return Leaving(question, tr("leave"), "step_out")
    if room.get("day"):
        question = tr("Leave for good? Only the first try of a day counts.")
        return Leaving(question if model.playing else "", tr("leave"), "leave")
    if session.private:
        return Leaving(tr("Stop playing?"), tr("stop"), "leave")
    if model.playing and alone:
        return Leaving(tr("Leave the game for good?"), tr("leave"), "leave")
    if model.playing and room.get("you") is not None:
        question = tr("Leave the game for good? It will go on without you.")
        return Leaving(question, tr("leave"), "leave")
    return Leaving(tr("Leave the room?"), tr("leave"), "leave")
