"""Reads each link's requests one at a time, calls their handlers, and sends each one reply."""

from collections.abc import Callable
from functools import partial
from types import GeneratorType
from typing import TYPE_CHECKING, cast

from ...engine.game import Refused
from ...language import Phrase, catalogues, current_language, tr
from ...protocol import limits
from ...protocol.errors import BadFrame, BadRequest
from ...protocol.frames import Message
from ...protocol.requests import Ping, Request, is_request_id, parse_request
from ..link import Link
from ..players.passwords import MAX_WAIT_SECONDS, MustWait
from ..scheduler import FAULTS, Task
from .call import Call, Steps
from .routes import ROUTES, Route

if TYPE_CHECKING:
    from ..hall import Hall


class Dispatcher:
    """Takes a request from `wake` through `_read`, `_dispatch` and `_run_handler` to `_finish`.

    A link is `busy` for all that time, and its next request is not read before. That keeps each
    link's requests and replies in order.
    """

    def __init__(self, hall: "Hall") -> None:
        self._hall = hall
        self._scheduler = hall.scheduler
        self._outbox = hall.outbox
        self._now = hall.clock.now
        self._player_on = hall.players.by_link.get

    def wake(self, link: Link) -> None:
        """Schedule the reading of a link's next request. If it is busy, pause its input instead."""
        if not link.open:
            return
        if not link.busy:
            link.busy = True
            # The request may be a move, so the task is batched. If it turns out to be anything
            # else, the waiting moves are committed before it is handled.
            self._scheduler.submit(
                Task(partial(self._read, link), link.account, batched=True, language=link.language)
            )
        elif not link.paused:
            link.paused = True
            link.pause()

    def _read(self, link: Link) -> None:
        if not link.open:
            return
        admission = self._hall.admission
        try:
            message = link.read()
        except EOFError:
            self._scheduler.commit_moves()
            admission.disconnect(link)
        except BadFrame as error:
            self._scheduler.commit_moves()
            admission.dismiss(link, error.code, Phrase("{problem}", problem=error.message))
        except Exception:
            self._scheduler.commit_moves()
            admission.disconnect(link)
            raise
        else:
            if message is None:
                self._finish(link)
            else:
                self._dispatch(link, message)

    def _dispatch(self, link: Link, message: Message) -> None:
        """Validate a message and find its route. Then handle it, or queue it if it only reads."""
        now = self._now()
        if link.heartbeat:
            link.deadline = now + limits.HEARTBEAT_TIMEOUT_SECONDS
        if "language" in message:
            _switch_language(link, message)
        call = Call(self._hall, link, self._player_on(link))
        try:
            request = parse_request(message, call.sender is not None)
        except BadRequest as refusal:
            request_id = message.get("id")
            self._refuse(
                link, request_id if is_request_id(request_id) else None, refusal, counted=False
            )
            self._finish(link)
            return
        route = ROUTES[type(request)]
        if call.sender and type(request) is not Ping:
            call.sender.last_active = now
        if route.read_only:
            handle = partial(self._run_handler, call, route, request)
            self._scheduler.submit_background(_task_for(link, handle))
            return
        if not route.batched:
            self._scheduler.commit_moves()
        self._run_handler(call, route, request)

    def _run_handler(self, call: Call, route: Route, request: Request) -> None:
        """Check the limits and the sender, call the handler, and put the reply in the outbox."""
        link, counted = call.link, False
        if not link.open:
            return
        try:
            if route.delay_if and route.delay_if(call, request):
                retry = partial(self._run_handler, call, route, request)
                self._scheduler.later(1, _task_for(link, retry))
                return
            if not (route.unlimited_if and route.unlimited_if(call, request)):
                counted = True
                if not link.request_limit.try_take(self._now()):
                    raise _rate_limited()
            route.check_sender(call)
            result = route.handler(call, request)
            if isinstance(result, GeneratorType):
                self._run_step(link, route, request, result)
                return
            self._outbox.reply_ok(link, request.id, cast("Message | None", result))
        except MustWait as wait:
            link.deadline = max(link.deadline, self._now() + MAX_WAIT_SECONDS + 1)
            task = _task_for(link, partial(self._run_handler, call, route, request))
            guess_limiter = self._hall.admission.guess_limiter
            guess_limiter.wait_for_turn(wait.source, partial(self._scheduler.run, task))
            return
        except (Refused, BadRequest) as refusal:
            self._refuse(link, request.id, refusal, counted)
        except FAULTS:
            self._scheduler.handle_fault(partial(self._on_fault, link, route, request))
        self._finish(link)

    def _run_step(self, link: Link, route: Route, request: Request, steps: Steps) -> None:
        """Run one step of a slow handler. Then queue the next, or reply if that was the last."""
        if not link.open:
            return
        try:
            job = next(steps)
        except StopIteration as end:
            self._outbox.reply_ok(link, request.id, end.value)
        except (Refused, BadRequest) as refusal:
            self._outbox.reply_error(link, request.id, refusal)
        except FAULTS:
            self._scheduler.handle_fault(partial(self._on_fault, link, route, request))
        else:
            next_step = _task_for(link, partial(self._run_step, link, route, request, steps))
            resume = partial(self._scheduler.submit_background, next_step)
            if callable(job):
                self._hall.clock.in_thread(job, resume)
            elif job:
                job.add_done_callback(lambda _: resume())
            else:
                resume()
            return
        self._finish(link)

    def _finish(self, link: Link) -> None:
        """Go on to the link's next request, or let it receive again."""
        link.busy = False
        if link.has_input():
            self.wake(link)
        elif link.paused:
            link.paused = False
            link.resume()

    def _refuse(
        self, link: Link, request_id: int | None, refusal: Refused | BadRequest, counted: bool
    ) -> None:
        """Send an error. A refused request always counts towards the link's rate limit."""
        within_limit = counted or link.request_limit.try_take(self._now())
        self._outbox.reply_error(link, request_id, refusal if within_limit else _rate_limited())

    def _on_fault(self, link: Link, route: Route, request: Request) -> None:
        """After an unexpected exception, close the room that the handler may have left broken."""
        room = self._hall.lobby.room_of(self._player_on(link))
        if room and not route.read_only:
            room.fail()
        refusal = Refused("internal", tr("The hall has run into a fault: tell its host."))
        self._outbox.reply_error(link, request.id, refusal)


def _switch_language(link: Link, message: Message) -> None:
    """Set the link's language before the request is validated, so that a refusal uses it too."""
    wanted = message["language"]
    if message.get("type") in ("hello", "language") and isinstance(wanted, str):
        link.language = catalogues.load(catalogues.negotiate(wanted))
        current_language.set(link.language)


def _task_for(link: Link, work: Callable[[], None]) -> Task:
    return Task(work, link.account, language=link.language)


def _rate_limited() -> Refused:
    return Refused("rate_limited", tr("Too many requests: slow down."))
