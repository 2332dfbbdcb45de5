"""A meet in plain mode, for its host: told as it goes, and steered by words."""

from ....language import join_commas, tr
from ....protocol.text import search_key
from ...app.flows.host.running import look_at, run_command
from ...app.frontend import Frontend
from ...app.presenter.marks import Pupil, pupils_on
from ...app.presenter.meet import MeetPresenter
from ...app.presenter.standing import PODIUM, company, ranking
from ...errors import HallError
from ...games.typed import command_of
from .lines import Lines

STEERING = ("start", "pause", "resume", "next", "end", "more", "qr")


class PlainMeet:
    def __init__(self, frontend: Frontend, lines: Lines, shown: MeetPresenter) -> None:
        self.frontend = frontend
        self.lines = lines
        self.shown = shown
        self._stage: object = None
        self._come = set(shown.board.get("names") or [])

    async def run(self) -> None:
        shown, say = self.shown, self.lines.say
        say(join_commas([*shown.heading(), shown.about()]), *_help())
        while not shown.seated:
            try:
                if shown.returned:
                    await shown.follow()
                if (line := await self.lines.answer(self._interrupted)) is None:
                    continue
                if command_of(line) in ("back", "leave"):
                    return
                await self._do(line)
            except HallError as problem:
                shown.session.check()
                say(problem.message)

    def _interrupted(self) -> bool:
        """Called whenever something changes while we wait: the time to tell what is new."""
        shown, board = self.shown, self.shown.board
        shown.session.check()
        if come := [name for name in board.get("names") or [] if name not in self._come]:
            self._come.update(come)
            self.lines.say(tr("Here now: {names}.", names=join_commas(come)))
        stage = board["status"], board["round"], board.get("last"), shown.done().part == 1
        if stage != self._stage:
            self._stage = stage
            self.lines.say(*projector_lines(shown))
        return shown.seated or shown.returned

    async def _do(self, line: str) -> None:
        first, rest, *_ = *line.split(maxsplit=1), "", ""
        word, shown, say = command_of(first), self.shown, self.lines.say
        if word == "qr" and not shown.link():
            say(tr("This hall has no page for browsers."))
        elif word in STEERING:
            if rest:
                self.lines.put_back(rest)
            await run_command(self.frontend, shown, word)
        elif word == "look":
            await shown.follow()
            say(*projector_lines(shown))
        elif word == "board":
            say(*[*map(str, await self._pupils())] or [company(shown.board)])
        elif word == "pupil":
            await look_at(self.frontend, shown, _named(rest, await self._pupils()))
        elif word:
            say(*_help())

    async def _pupils(self) -> list[Pupil]:
        await self.shown.follow()
        return pupils_on(self.shown.live(public=False))


def projector_lines(shown: MeetPresenter) -> list[str]:
    board, status = shown.board, shown.status().text
    if board["status"] == "waiting":
        link = shown.link() and tr("In a browser:  {address}", address=shown.link())
        code = tr("The code is {code}.", code=shown.code)
        names = join_commas(board.get("names") or [])
        lines = [link, *shown.other_ways_in(), code, company(board), names]
    elif board["status"] == "over":
        lines = [tr("{label}:", label=tr("The podium")), *ranking(board, PODIUM)]
    else:
        title, solutions = shown.solutions() or ("", [])
        cards = shown.notation.cards(board.get("cards") or [])
        now = join_commas(filter(None, [shown.stage(), cards, shown.done().label, shown.clock()]))
        lines = [title, *solutions, now, *ranking(board, len(board["rows"]))]
    return [*filter(None, [*lines, status])]


def _help() -> list[str]:
    return [
        tr("Steer with: start, pause, resume, next, end."),
        tr("Also: look, board (not for the class to see), pupil NAME, more, qr, help, back, quit."),
    ]


def _named(typed: str, pupils: list[Pupil]) -> Pupil:
    """By their whole name, or by a beginning that nobody else's has."""
    key = search_key(typed)
    found = [pupil for pupil in pupils if search_key(pupil.name) == key]
    found = found or [pupil for pupil in pupils if search_key(pupil.name).startswith(key)]
    if len(found) != 1:
        raise HallError("no_such_player", tr("Type pupil, and a name as board shows it."))
    return found[0]
