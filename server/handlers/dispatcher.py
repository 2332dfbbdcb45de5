"""Reads each link's requests, one at a time and in order, and gives each its one reply."""

from collections.abc import Callable
from functools import partial
from types import GeneratorType
from typing import cast

from ...engine.game import Refused
from ...language import Phrase, catalogues, tr
from ...language import current as current_language
from ...protocol import limits
from ...protocol.errors import BadFrame, BadRequest
from ...protocol.frames import Message
from ...protocol.requests import Ping, Request, is_id, parse_request
from ..link import Link
from ..scheduler import Task
from .call import Call, Parts, Steps
from .routes import ROUTES, Route


class Dispatcher:
    def __init__(self, hall: Parts) -> None:
        self._hall = hall
        self._scheduler = hall.services.scheduler
        self._outbox = hall.services.outbox
        self._now = hall.services.clock.now
        self._player_on = hall.services.players.by_link.get

    def wake(self, link: Link) -> None:
        if not link.open:
            return
        if not link.busy:
            link.busy = True
            self._scheduler.submit(
                Task(partial(self._read, link), link.account, None, True, link.language)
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
            admission.lose(link)
        except BadFrame as error:
            self._scheduler.commit_moves()
            admission.dismiss(link, error.code, Phrase("{problem}", problem=error.message))
        except Exception:
            self._scheduler.commit_moves()
            admission.lose(link)
            raise
        else:
            if message is None:
                self._go_on(link)
            else:
                self._take(link, message)

    def _take(self, link: Link, message: Message) -> None:
        now = self._now()
        if link.heartbeat:
            link.deadline = now + limits.SILENT_SECONDS
        if "language" in message:
            _switch_language(link, message)
        call = Call(self._hall, link, self._player_on(link))
        try:
            request = parse_request(message, call.sender is not None)
        except BadRequest as refusal:
            number = message.get("id")
            self._refuse(link, number if is_id(number) else None, refusal, paid=False)
            self._go_on(link)
            return
        route = ROUTES[type(request)]
        if call.sender and type(request) is not Ping:
            call.sender.active = now
        if route.only_reads:
            self._scheduler.submit_background(
                _task(link, partial(self._answer, call, route, request))
            )
            return
        if not route.batched:
            self._scheduler.commit_moves()
        self._answer(call, route, request)

    def _answer(self, call: Call, route: Route, request: Request) -> None:
        link, paid = call.link, False
        if not link.open:
            return
        try:
            if route.held_back and route.held_back(call, request):
                self._scheduler.later(1, _task(link, partial(self._answer, call, route, request)))
                return
            if not (route.free and route.free(call, request)):
                paid = True
                if not link.request_limit.try_take(self._now()):
                    raise _too_fast()
            route.sender(call)
            fields = route.handler(call, request)
            if isinstance(fields, GeneratorType):
                self._step(link, route, request, fields)
                return
            self._outbox.reply_ok(link, request.id, cast("Message | None", fields))
        except (Refused, BadRequest) as refusal:
            self._refuse(link, request.id, refusal, paid)
        except Exception:
            self._scheduler.handle_fault(partial(self._fail, link, route, request))
        self._go_on(link)

    def _step(self, link: Link, route: Route, request: Request, steps: Steps) -> None:
        if not link.open:
            return
        try:
            aside = next(steps)
        except StopIteration as end:
            self._outbox.reply_ok(link, request.id, end.value)
        except (Refused, BadRequest) as refusal:
            self._outbox.reply_error(link, request.id, refusal)
        except Exception:
            self._scheduler.handle_fault(partial(self._fail, link, route, request))
        else:
            step = _task(link, partial(self._step, link, route, request, steps))
            if aside:
                self._hall.services.clock.in_thread(
                    aside, partial(self._scheduler.submit_background, step)
                )
            else:
                self._scheduler.submit_background(step)
            return
        self._go_on(link)

    def _refuse(
        self, link: Link, number: int | None, message: Refused | BadRequest, paid: bool
    ) -> None:
        allowed = paid or link.request_limit.try_take(self._now())
        self._outbox.reply_error(link, number, message if allowed else _too_fast())

    def _fail(self, link: Link, route: Route, request: Request) -> None:
        room = self._hall.lobby.room_of(self._player_on(link))
        if room and not route.only_reads:
            room.fail()
        fault = Refused("internal", tr("The hall has run into a fault: tell its host."))
        self._outbox.reply_error(link, request.id, fault)

    def _go_on(self, link: Link) -> None:
        link.busy = False
        if link.has_input():
            self.wake(link)
        elif link.paused:
            link.paused = False
            link.resume()


def _switch_language(link: Link, message: Message) -> None:
    """Before the request is checked, so that a refusal is in it."""
    wishes = message["language"]
    if message.get("type") in ("hello", "language") and isinstance(wishes, str):
        link.language = catalogues.load(catalogues.negotiate(wishes))
        current_language.set(link.language)


def _task(link: Link, work: Callable[[], None]) -> Task:
    return Task(work, link.account, language=link.language)


def _too_fast() -> Refused:
    return Refused("rate_limited", tr("Too many requests: slow down."))
