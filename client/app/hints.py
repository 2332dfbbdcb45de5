"""Hints for the open decision: the hall's, which it records, or our own if it has none."""

from ...language import tr
from ..errors import HallError
from .model import Model
from .session import Session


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
