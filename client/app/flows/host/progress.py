"""A class's progress, in the host's menus."""

from .....classroom.progress import main_tables, progress_tables
from .....language import tr
from .....protocol.meets import Lesson
from ...frontend import Frontend
from ...session import Session
from ...tables import format_tables

# Inside the frame, on a screen of 80 columns.
PAGE_WIDTH = 74


async def show_class_progress(frontend: Frontend, session: Session, class_: str) -> None:
    """Raise `HallError` if none of the class's lessons has ended."""
    ask, fields = session.connection.request, {"class": class_}
    lessons: list[Lesson] = []
    offset = 0
    while offset is not None:
        page = await ask("progress", offset=offset, **fields)
        lessons += page["lessons"]
        offset = page["next"]
    pupils = (await ask("classes", **fields))["pupils"]
    tables = progress_tables(lessons, [pupil["pupil_id"] for pupil in pupils if pupil["retired"]])
    lines = format_tables((tables[name] for name in main_tables(lessons)), PAGE_WIDTH)
    await frontend.show_text(tr("Progress of {name}", name=class_), lines)
