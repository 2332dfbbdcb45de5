"""On a shared keyboard: whose hand may be shown."""

from ..model import Model
from ..session import Session


class Cover:
    """`waits`: whether a hand stays covered until it is asked for. A script has no secrets."""

    def __init__(self, session: Session, waits: bool) -> None:
        self._session = session
        self._waits = waits
        self._has_secrets = session.shared and session.model.presenter.secret_hands
        self._lifted_for: Model | None = None

    @property
    def waits_for(self) -> str | None:
        """The name of the player who must press a key before their hand is shown."""
        in_turn = self._session.in_turn
        if in_turn is not self._lifted_for:
            self._lifted_for = None
        if in_turn and self._waits and self._has_secrets and not self._lifted_for:
            return self._session.players[in_turn].name
        return None

    @property
    def is_down(self) -> bool:
        """Also while the game waits for nobody here."""
        return self._has_secrets and bool(self.waits_for or not self._session.in_turn)

    def lift(self) -> None:
        self._lifted_for = self._session.in_turn
