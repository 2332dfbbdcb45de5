"""Putting one screen at a time on a terminal: the only file that knows prompt_toolkit."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import groupby
from typing import Any

from prompt_toolkit.application import Application, create_app_session
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.output.vt100 import Vt100_Output

from ....language import tr
from ....protocol.text import harmless
from ...errors import Quit
from ...text import ASCII
from .canvas import Canvas, Click
from .dialogs import Waiting
from .screen import Screen

NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace", "escape": "esc"}
WHEEL = {MouseEventType.SCROLL_UP: "wheel-up", MouseEventType.SCROLL_DOWN: "wheel-down"}
SMALLEST = (50, 16)


class Display:
    def __init__(self, ascii_only: bool, colour: bool, banner: Callable[[], str]) -> None:
        self._ascii = ascii_only
        self._depth = ColorDepth.DEPTH_4_BIT if colour else ColorDepth.DEPTH_1_BIT
        self._banner = banner
        self._screen: Screen = Waiting("")
        self._answer: asyncio.Future[Any] | None = None
        # Keys that come while no screen is up wait for the next, so that nothing typed is lost.
        self._keys: list[str] = []
        self._redraw: asyncio.TimerHandle | None = None
        self._has_cursor = False

    @asynccontextmanager
    async def running(
        self, keys: Input | None = None, output: Output | None = None
    ) -> AsyncGenerator[None]:
        """Take the terminal over, and put it back as it was on every way out."""
        self._task = asyncio.current_task()
        with create_app_session(keys, output):
            app = self._app = self._application()
            started = asyncio.Event()
            shown = asyncio.create_task(
                app.run_async(started.set, set_exception_handler=False, handle_sigint=False)
            )
            shown.add_done_callback(self._gone)
            try:
                await started.wait()
                yield
            finally:
                shown.remove_done_callback(self._gone)
                if self._redraw:
                    self._redraw.cancel()
                if app.future and not app.future.done():
                    app.exit()
                with suppress(EOFError, OSError):  # the terminal itself has gone
                    await shown

    async def show(self, screen: Screen) -> Any:
        """Show a screen until it closes, and return what it closes with."""
        answer = self._answer = asyncio.get_running_loop().create_future()

        def close(value: Any) -> None:
            if not answer.done():
                answer.set_result(value)

        screen.close, screen.ring = close, self._app.output.bell
        self._screen = screen
        self.changed()
        self._press_waiting_keys()
        return await answer

    def hold(self, screen: Screen) -> None:
        """Show a screen that asks nothing, until the next."""
        self._screen = screen
        self._app.invalidate()

    def changed(self) -> None:
        self._on_screen(self._screen.refresh)
        self._app.invalidate()

    def interrupt(self) -> None:
        if self._answer and not self._answer.done():
            self._answer.set_exception(Quit())
        elif self._task:
            self._task.cancel()

    def _gone(self, _: object) -> None:
        if self._task:
            self._task.cancel()

    def _on_screen(self, do: Callable[[], object]) -> None:
        """What a screen raises goes to the flow that is waiting for it."""
        if self._answer and not self._answer.done():
            try:
                do()
            except Exception as problem:
                if self._answer.done():
                    raise
                self._answer.set_exception(problem)

    def _application(self) -> Application[None]:
        bindings = KeyBindings()
        bindings.add(Keys.Any)(self._pressed)
        control = FormattedTextControl(self._fragments, focusable=True)
        app = Application[None](
            Layout(Window(control, always_hide_cursor=Condition(lambda: not self._has_cursor))),
            key_bindings=bindings,
            full_screen=True,
            mouse_support=True,
            color_depth=self._depth,
            include_default_pygments_style=False,
        )
        app.ttimeoutlen = 0.05  # so that Esc answers at once
        if isinstance(app.output, Vt100_Output):
            app.before_render += _begin_frame
            app.after_render += _end_frame
        return app

    def _pressed(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        name = key.value if isinstance(key, Keys) else key
        if key == Keys.ControlC:
            self.interrupt()
        elif key == Keys.BracketedPaste:
            self._on_screen(partial(self._screen.paste, harmless(event.data)))
        else:
            self._keys.append(NAMES.get(name, name))
            self._press_waiting_keys()

    def _press_waiting_keys(self) -> None:
        while self._keys and self._answer and not self._answer.done():
            self._on_screen(partial(self._screen.press, self._keys.pop(0)))
            self.changed()
        del self._keys[100:]

    def _clicked(self, click: Click | None, event: MouseEvent) -> Any:
        if event.event_type in WHEEL:
            self._on_screen(partial(self._screen.typed, WHEEL[event.event_type]))
        elif click and event.event_type == MouseEventType.MOUSE_UP:
            self._on_screen(click)
        else:
            return NotImplemented
        self.changed()
        return None

    def _fragments(self) -> StyleAndTextTuples:
        rows, columns = self._app.output.get_size()
        canvas = Canvas.blank(columns, rows)
        if columns < SMALLEST[0] or rows < SMALLEST[1]:
            canvas.paragraph(0, tr("Make this window larger: cardhall needs 60 by 18."))
        else:
            self._on_screen(self._screen.refresh)
            self._paint(canvas)
        self._has_cursor = canvas.sheet.cursor is not None
        fragments: StyleAndTextTuples = []
        for y, row in enumerate(canvas.sheet.rows):
            cursor = canvas.sheet.cursor
            at = cursor[0] if cursor and cursor[1] == y else columns
            for part in (row[:at], None, row[at:]) if at < columns else (row,):
                if part is None:
                    fragments.append(("[SetCursorPosition]", ""))
                    continue
                for (style, click), cells in groupby(part, lambda cell: cell[1:]):
                    text = "".join(cell.text for cell in cells)
                    text = text.translate(ASCII) if self._ascii else text
                    fragments.append((style, text, partial(self._clicked, click)))
            fragments.append(("", "\n"))
        return fragments[:-1]

    def _paint(self, canvas: Canvas) -> None:
        if self._redraw:
            self._redraw.cancel()
        try:
            self._screen.paint(canvas, self._banner())
            if (seconds := self._screen.redraw_in()) is not None:
                self._redraw = asyncio.get_running_loop().call_later(seconds, self.changed)
        except Exception as problem:
            if self._answer and not self._answer.done():
                self._answer.set_exception(problem)


def _begin_frame(app: Application[None]) -> None:
    """A terminal with synchronised output shows nothing until the end; others ignore this."""
    app.output.write_raw("\x1b[?2026h")


def _end_frame(app: Application[None]) -> None:
    app.output.write_raw("\x1b[?2026l")
    app.output.flush()
