"""`MeetScreen`: the screen of a meet's host, with the projector's view and the teacher's board."""

from collections.abc import Callable
from functools import partial
from math import ceil
from time import monotonic

from ....language import tr
from ...app.flows.host.running import run_command, show_pupil
from ...app.frontend import Frontend
from ...app.presenter.marks import PupilRow, legend, pupil_rows
from ...app.presenter.meet import MeetCommand, MeetPresenter
from ...app.session import Session
from ...qr import qr_size
from ...text import clip_text, join_to_fit, pad_text, text_width, wrap_text
from .canvas import ACCENT, BOLD, DIM, SELECTED, STYLES, Canvas
from .dialogs import SCROLL_STEPS, qr_fits, scroll_to
from .projector import COLUMNS_BESIDE_QR, draw_arrivals, draw_projector
from .screen import KeyBinding, Notice, Screen

# The columns that a pupil's row needs, and those of its name and its notes.
MIN_PUPIL_COLUMNS = 56
MIN_NAME_COLUMNS, MAX_NAME_COLUMNS = 12, 24
NOTE_COLUMNS = 22

COMMAND_KEYS: dict[MeetCommand, str] = {
    "start": "S",
    "pause": "P",
    "resume": "P",
    "next": "N",
    "end": "E",
    "qr": "Q",
    "address": "A",
    "again": "A",
    "more": "M",
}
# The heading, the box, the address and the key bar take this many rows around a QR code.
ROWS_AROUND_QR = 8
# Nobody presses a key here for minutes, so a notice has to expire by itself.
NOTICE_SECONDS = 20


class MeetScreen(Screen):
    """Shows a meet to its host.

    A command closes the screen with a `MenuAction`. `FullScreen` runs that, and shows the screen
    again.
    """

    single_keys = ("n", "p", "a", "click")

    def __init__(self, presenter: MeetPresenter) -> None:
        self.presenter = presenter
        # The teacher's board, or None while the projector's view is shown.
        self.pupil_board: PupilBoard | None = None
        self._compact = False
        self._timed_notice = Notice(), 0.0

    def show_notice(self, notice: Notice) -> None:
        self.notice, self._timed_notice = notice, (notice, monotonic())

    def refresh(self) -> None:
        self.presenter.session.raise_if_ended()
        notice, since = self._timed_notice
        if self.notice == notice and monotonic() > since + NOTICE_SECONDS:
            self.notice = Notice()
        if self.presenter.has_been_seated:
            self.close(None)
        elif self.presenter.reconnected:
            self.close(self._follow_again)
        elif self.pupil_board:
            self.pupil_board.refresh()

    def seconds_to_redraw(self) -> float | None:
        return 1 if self.presenter.board["status"] == "running" or self.notice.text else None

    def heading(self) -> list[str]:
        return [*self.presenter.heading(), self.presenter.clock(), self.presenter.current_round()]

    def render(self, canvas: Canvas, banner: str) -> None:
        """In a small window, give the QR code the whole height and put the rest beside it."""
        link = self.presenter.link()
        arriving = self.presenter.board["status"] == "waiting" and not self.pupil_board
        self._compact = (
            arriving
            and qr_fits(link, canvas, COLUMNS_BESIDE_QR, 1)
            and not qr_fits(link, canvas, COLUMNS_BESIDE_QR + 6, ROWS_AROUND_QR)
        )
        if self._compact:
            columns, rows = qr_size(link)
            canvas.part(0, (canvas.height - 1 - rows) // 2, columns).qr(link)
            canvas.write(0, canvas.height - 1, link, BOLD)
            canvas = canvas.part(columns, height=canvas.height - 1)
        super().render(canvas, "")

    def draw(self, canvas: Canvas) -> None:
        status, emphasis = self.presenter.status()
        if status:
            line = canvas.middle(canvas.width - 2)
            top = canvas.height - len(wrap_text(status, line.width))
            line.paragraph(top, status, STYLES[emphasis])
            canvas = canvas.part(height=top)
        if self.pupil_board:
            self.pupil_board.draw(canvas)
        elif self._compact:
            draw_arrivals(canvas.middle(canvas.width - 2), self.presenter, with_invitation=False)
        else:
            draw_projector(canvas, self.presenter)

    def keys(self) -> list[KeyBinding]:
        steering = [
            KeyBinding(COMMAND_KEYS[command], label, partial(self._run_command, command))
            for command, label in self.presenter.commands().items()
            if not (command == "qr" and (self._compact or self.pupil_board))
        ]
        if self.pupil_board:
            back = KeyBinding("Tab", tr("projector"), self._toggle_board, ("tab", "esc"))
            return [*self.pupil_board.keys(), *steering, back]
        leave = KeyBinding("Esc", tr("back"), lambda: self.close(None))
        return [*steering, KeyBinding("Tab", tr("your board"), self._toggle_board), leave]

    def handle_key(self, key: str) -> None:
        if self.pupil_board:
            self.pupil_board.handle_key(key)

    def _toggle_board(self) -> None:
        self.notice = Notice()
        if self.pupil_board:
            self.pupil_board = None
        else:
            self.pupil_board = PupilBoard(self.presenter, self._open_pupil)

    def _run_command(self, command: MeetCommand) -> None:
        async def menu_action(frontend: Frontend, session: Session) -> None:
            await run_command(frontend, self.presenter, command)

        self.notice = Notice()
        self.close(menu_action)

    def _open_pupil(self, pupil: PupilRow) -> None:
        async def menu_action(frontend: Frontend, session: Session) -> None:
            await show_pupil(frontend, self.presenter, pupil)

        self.notice = Notice()
        self.close(menu_action)

    async def _follow_again(self, frontend: Frontend, session: Session) -> None:
        await self.presenter.follow()


class PupilBoard:
    """The teacher's private board: a row for each pupil, of which one is selected."""

    def __init__(self, presenter: MeetPresenter, open_pupil: Callable[[PupilRow], None]) -> None:
        self._presenter = presenter
        self._open_pupil = open_pupil
        self._pupils: list[PupilRow] = []
        self._selected = self._first_visible = 0
        self._rows = 1
        # None until the selection is moved: it stays on top, where those who need help appear.
        self._selected_name: str | None = None
        self.refresh()

    def refresh(self) -> None:
        self._pupils = pupil_rows(self._presenter.live(public=False))
        names = [pupil.name for pupil in self._pupils]
        if self._selected_name in names:
            self._selected = names.index(self._selected_name)
        else:
            self._selected = min(self._selected, len(names) - 1)
        self._selected = max(0, self._selected)

    def keys(self) -> list[KeyBinding]:
        if not self._pupils:
            return []
        return [
            KeyBinding("Enter", tr("open"), partial(self._open_pupil, self._pupils[self._selected]))
        ]

    def handle_key(self, key: str) -> None:
        step = {**SCROLL_STEPS, "left": -self._rows, "right": self._rows}.get(key)
        if step and self._pupils:
            self._selected = max(0, min(len(self._pupils) - 1, self._selected + step))
            self._selected_name = self._pupils[self._selected].name if self._selected else None

    def draw(self, canvas: Canvas) -> None:
        board = self._presenter.board
        here = tr("{present} of {count} here", present=board["present"], count=len(self._pupils))
        page = canvas.box(join_to_fit([tr("Your board"), here], canvas.width - 5))
        signs = [f"{mark.sign} {mark.word}" for mark in legend(self._pupils)]
        unbroken = "  ".join(sign.replace(" ", "\N{NO-BREAK SPACE}") for sign in signs)
        below = wrap_text(unbroken, page.width - 2) if signs else []
        for y, line in enumerate(below, page.height - len(below)):
            page.write(1, y, line, DIM)
        if (more := self._draw_pupils(page.part(height=page.height - len(below)))) > 0:
            label = tr("↓ {count} more", count=more)
            canvas.write(
                4, canvas.height - 1, f" {label} ", "", partial(self.handle_key, "pagedown")
            )

    def _draw_pupils(self, page: Canvas) -> int:
        """Draw the rows in as many columns as fit, and return how many are left below."""
        pupils, self._rows = self._pupils, max(1, page.height)
        columns = max(1, min(page.width // MIN_PUPIL_COLUMNS, ceil(len(pupils) / self._rows)))
        visible, width = columns * self._rows, page.width // columns
        self._first_visible = scroll_to(self._selected, self._first_visible, visible, len(pupils))
        hands = self._presenter.board["info"]["rounds"]
        longest = max((text_width(pupil.name) for pupil in pupils), default=0)
        name_width = min(
            longest, MAX_NAME_COLUMNS, max(MIN_NAME_COLUMNS, width - hands - NOTE_COLUMNS - 9)
        )
        for place, pupil in enumerate(pupils[self._first_visible : self._first_visible + visible]):
            line = page.part(place // self._rows * width, place % self._rows, width - 1, 1)
            self._draw_pupil(
                line, pupil, name_width, hands, self._first_visible + place == self._selected
            )
        return len(pupils) - self._first_visible - visible

    def _draw_pupil(
        self, line: Canvas, pupil: PupilRow, name_width: int, hands: int, is_selected: bool
    ) -> None:
        click, style = partial(self._open_pupil, pupil), STYLES[pupil.emphasis]
        line.write(0, 0, " " * line.width, "", click)
        x = line.write(0, 0, "›" if is_selected else " ", ACCENT, click)
        name = pad_text(clip_text(pupil.name, name_width), name_width)
        x = line.write(x, 0, name, f"{SELECTED} {BOLD}" if is_selected else style, click) + 1
        if pupil.points:
            line.write(x, 0, "·" * hands, DIM, click)
            for index, mark in enumerate(pupil.marks):
                line.write(x + index, 0, mark.sign, STYLES[mark.emphasis], click)
            x = line.write(x + hands, 0, pupil.points.rjust(5), BOLD, click) + 1
        line.write(x, 0, join_to_fit(pupil.notes, line.width - x, tr(", ")), style, click)
