"""How long a game has been played, and how long it has stood still."""

from ...clock import Clock


class GameTime:
    """It starts paused. It never asks the date, so setting the machine's clock changes nothing."""

    __slots__ = ("_now", "_paused_since", "_played", "origin")

    def __init__(self, clock: Clock, played: float, waited: float) -> None:
        self._now = clock.now
        self._played = played
        self._paused_since = clock.now() - waited
        # While it runs: the hall's time at which nothing had been played.
        self.origin: float | None = None

    def played(self) -> float:
        """All of a game's times are these seconds, so a pause stops them all."""
        return self._played if self.origin is None else self._now() - self.origin

    def waited(self) -> float:
        """The seconds that this pause has lasted."""
        return self._now() - self._paused_since if self.origin is None else 0

    def pause(self) -> None:
        if self.origin is not None:
            self._played, self.origin, self._paused_since = self.played(), None, self._now()

    def resume(self) -> None:
        self.origin = self._now() - self.played()
