"""A meet in plain mode, for its host: its progress is printed, and typed words steer it."""

from ....language import join_commas, tr
from ....protocol.text import search_key
from ...app.flows.host.running import run_command, show_pupil
from ...app.frontend import Frontend
from ...app.presenter.marks import PupilRow, pupil_rows
from ...app.presenter.meet import MeetPresenter
from ...app.presenter.standing import arrivals_line, placed, podium, ranking
from ...errors import HallError
from ...games.typed_input import parse_command
from .lines import LineIO

MEET_COMMANDS = ("start", "pause", "resume", "next", "end", "more", "qr", "address", "again")


class PlainMeet:
    def __init__(self, frontend: Frontend, lines: LineIO, presenter: MeetPresenter) -> None:
        self.frontend = frontend
        self.lines = lines
        self.presenter = presenter
        self._announced_stage: object = None
        self._announced_names = set(presenter.board.get("names") or [])

    async def run(self) -> None:
        """Read and run the host's commands until they back out or take a seat."""
        presenter, say = self.presenter, self.lines.say
        say(join_commas([*presenter.heading(), presenter.description()]), *_help_lines())
        while not presenter.has_been_seated:
            try:
                if presenter.reconnected:
                    await presenter.follow()
                if (line := await self.lines.next_answer(self._on_change)) is None:
                    continue
                if parse_command(line) in ("back", "leave"):
                    return
                await self._run_line(line)
            except HallError as error:
                presenter.session.raise_if_ended()
                say(error.message)

    def _on_change(self) -> bool:
        """Print what is new, and return whether to stop waiting for a line."""
        presenter, board = self.presenter, self.presenter.board
        presenter.session.raise_if_ended()
        names = board.get("names") or []
        if new_names := [name for name in names if name not in self._announced_names]:
            self._announced_names.update(new_names)
            self.lines.say(tr("Here now: {names}.", names=join_commas(new_names)))
        all_done = presenter.done().fraction == 1
        stage = board["status"], board["round"], board.get("last"), all_done, presenter.link()
        if stage != self._announced_stage:
            self._announced_stage = stage
            self.lines.say(*_projector_lines(presenter))
        return presenter.has_been_seated or presenter.reconnected

    async def _run_line(self, line: str) -> None:
        first, rest, *_ = *line.split(maxsplit=1), "", ""
        word, presenter, say = parse_command(first), self.presenter, self.lines.say
        if word == "qr" and not presenter.link():
            say(tr("This hall has no page for browsers."))
        elif word in MEET_COMMANDS:
            if rest:
                self.lines.put_back(rest)
            code = presenter.code
            await run_command(self.frontend, presenter, word)
            if presenter.code != code:
                self._announced_names.clear()
        elif word == "look":
            await presenter.follow()
            say(*_projector_lines(presenter))
        elif word == "board":
            rows = [str(pupil) for pupil in await self._pupils()]
            say(*rows or [arrivals_line(presenter.board)])
        elif word == "pupil":
            await show_pupil(self.frontend, presenter, _find_pupil(rest, await self._pupils()))
        elif word:
            say(*_help_lines())

    async def _pupils(self) -> list[PupilRow]:
        await self.presenter.follow()
        return pupil_rows(self.presenter.live(public=False))


def _projector_lines(presenter: MeetPresenter) -> list[str]:
    board, status = presenter.board, presenter.status().text
    if board["status"] == "waiting":
        link = presenter.link() and tr("In a browser:  {address}", address=presenter.link())
        code = tr("The code is {code}.", code=presenter.code)
        names = join_commas(board.get("names") or [])
        switch = (
            tr("For another address, type address.") if "address" in presenter.commands() else ""
        )
        ways = [link, *presenter.invitation_without_link(), switch]
        lines = [*ways, code, arrivals_line(board), names]
    elif board["status"] == "over":
        places = ranking(podium(board), board) or [tr("Well done, everyone!")]
        lines = [tr("{label}:", label=tr("The podium")), *places]
        if "again" in presenter.commands():
            lines.append(tr("To repeat the hands that were missed, type again."))
    else:
        title, solutions = presenter.solutions() or ("", [])
        cards = presenter.notation.cards(board.get("cards") or [])
        parts = [presenter.current_round(), cards, presenter.done().label, presenter.clock()]
        summary = join_commas(filter(None, parts))
        lines = [title, *solutions, summary, *ranking(placed(board), board)]
    return [*filter(None, [*lines, status, presenter.session.disk_warning])]


def _help_lines() -> list[str]:
    return [
        tr("Steer with: start, pause, resume, next, end."),
        tr("Also: look, board (not for the class to see), pupil NAME, more, qr, help, back, quit."),
    ]


def _find_pupil(typed: str, pupils: list[PupilRow]) -> PupilRow:
    """Find a pupil by their whole name, or by a prefix that no other name has."""
    key = search_key(typed)
    found = [pupil for pupil in pupils if search_key(pupil.name) == key]
    found = found or [pupil for pupil in pupils if search_key(pupil.name).startswith(key)]
    if len(found) != 1:
        raise HallError("no_such_player", tr("Type pupil, and a name as board shows it."))
    return found[0]
