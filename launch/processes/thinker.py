"""The child process that searches for bots' moves and for hints. It loads little but the engine."""

import faulthandler
import os
import sys
import traceback
from queue import SimpleQueue
from threading import Thread
from time import monotonic, process_time

from ...engine.thinking import Question
from .connection import ParentConnection, lower_priority
from .messages import FatalError, Think, Thinking, Thought

# After its share of this time, a search is cut short: the game is slow, or the machine overloaded.
SEARCH_SECONDS = 4
# Only a game that is stuck uses so much CPU. Real time would blame it for a busy machine.
STUCK_SECONDS = 10
# For code that holds the GIL, so that no other thread can end the process.
FROZEN_SECONDS = 60
POLL_SECONDS = 0.25
MAX_TEXT_LENGTH = 4000


def run_thinker(parent: ParentConnection, first: Think) -> None:
    requests = SimpleQueue[Think]()
    requests.put(first)

    def receive_all() -> None:
        while isinstance(request := parent.receive(), Think):
            requests.put(request)
        os._exit(0)

    Thread(target=receive_all, daemon=True).start()
    lower_priority()
    while True:
        request = requests.get()
        parent.send(Thinking())
        faulthandler.dump_traceback_later(FROZEN_SECONDS, exit=True)
        parent.send(_search(Question(**request.question), request.share))
        faulthandler.cancel_dump_traceback_later()


def _search(question: Question, share: float) -> Thought | FatalError:
    """Search in a thread, so that this one can say where a search is stuck."""
    began, replies = process_time(), list[Thought | FatalError]()
    deadline = monotonic() + SEARCH_SECONDS * share

    def search() -> None:
        try:
            plan = question.search(share, lambda: monotonic() > deadline)
            replies.append(Thought(plan))
        except BaseException:
            replies.append(FatalError(traceback.format_exc()[-MAX_TEXT_LENGTH:]))

    thread = Thread(target=search, daemon=True)
    thread.start()
    while thread.is_alive() and process_time() - began < STUCK_SECONDS:
        thread.join(POLL_SECONDS)
    frame = sys._current_frames().get(thread.ident or 0)  # pyright: ignore[reportPrivateUsage]
    if replies:
        return replies[0]
    stack = "".join(traceback.format_stack(frame))[-MAX_TEXT_LENGTH:]
    return FatalError(f"It is stuck after {STUCK_SECONDS} s, in:\n{stack}")
