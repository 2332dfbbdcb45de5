"""Checking that a game was dealt from the promised secret and our own salt."""

import asyncio
import secrets
from collections.abc import Callable
from itertools import chain
from typing import Literal, TypedDict, get_args, get_type_hints

from ...engine.game import Game, Refused
from ...engine.registry import rules_for
from ...engine.replay import replay_moves
from ...language import tr
from ...protocol.deal import commit_of, seed_of
from ...protocol.frames import Message


class DealChecked(TypedDict):
    """The library's own message after each game."""

    type: Literal["deal_check"]
    verdict: Literal["checked", "not_checked", "failed"]
    message: str


class DealCheck:
    """Follows one deal of one room, from its commit to its proof."""

    def __init__(self, room: Message) -> None:
        self.room = room
        self.finished = False
        # Whether the connection is down, or on its way back, so that a proof may have been lost.
        self.cut_off = False
        self._salt = secrets.token_hex(16)
        self._reply: asyncio.Future[Message] | None = None
        self._last: Message | None = None
        self._views: list[Message] = []

    def is_for(self, room: Message) -> bool:
        same = all(room.get(key) == self.room.get(key) for key in ("room", "commit"))
        return same and not self.finished

    def add_salt(self, ask: Callable[[Message], asyncio.Future[Message]]) -> None:
        room = self.room
        in_time = room["status"] != "playing" and room.get("you") is not None
        if in_time and room.get("commit") and not self._reply:
            self._reply = ask({"type": "salt", "commit": room["commit"], "salt": self._salt})

    def see(self, state: Message) -> None:
        if state.get("result") and self.room["status"] != "playing":
            return  # the end of the game before, for one who has come back
        self._last = state
        self._views.append(state["view"])

    def broken_off(self, room: Message) -> DealChecked | None:
        """The hall has gone on to another commit without a proof of this one."""
        if self.finished or not self._salted:
            return None
        if (room["room"], room["game"]) != (self.room["room"], self.room["game"]):
            # Before its game, nothing has been dealt that could be checked.
            moved = tr("Deal not checked: you were moved before its game ended.")
            return _not_checked(moved) if self._last else None
        if self.cut_off:
            return _not_checked(
                tr("Deal not checked: the game ended while your connection was down.")
            )
        return _failed(tr("The hall dropped a deal to which you had added, without a proof."))

    def judge(self, proof: Message) -> DealChecked:
        self.finished = True
        rules = rules_for(self.room["game"], proof["rules"])
        if not self.room.get("commit") and (self.room.get("meet") or self.room.get("day")):
            return _not_checked(tr("Deal not checked: other tables have the same hands."))
        if not self.room.get("commit"):
            return _not_checked(tr("Deal not checked: the seed was chosen."))
        if not rules:
            return _other_rules()
        try:
            fault = self._broken_promise(proof)
            if not fault and self._is_newer_than(rules):
                return _other_rules()
            fault = fault or self._difference(rules, proof)
        except (Refused, LookupError, TypeError, ValueError, AttributeError):
            fault = tr("The hall showed moves that its deal does not allow.")
        if fault:
            return _failed(fault)
        if self.room.get("you") is None:
            return _not_checked(tr("Deal not checked: watchers add nothing to the shuffle."))
        if not self._reply:
            return _not_checked(
                tr("Deal not checked: you came back to this game after its shuffle.")
            )
        if not self._salted:
            return _not_checked(tr("Deal not checked: your part of the shuffle came too late."))
        return {"type": "deal_check", "verdict": "checked", "message": tr("Deal checked.")}

    @property
    def _salted(self) -> bool:
        return bool(self._reply and self._reply.done() and not self._reply.exception())

    def _broken_promise(self, proof: Message) -> str | None:
        if commit_of(proof["secret"]) != self.room["commit"]:
            return tr("The hall did not use the secret that it promised.")
        if self._last is None:
            return tr("The hall showed a proof of a game that you never saw.")
        seat, seats = self._last["view"].get("seat"), len(self._last["names"])
        if self._salted and (len(proof["salts"]) != seats or proof["salts"][seat] != self._salt):
            return tr("The hall left out your part of the shuffle.")
        return None

    def _is_newer_than(self, rules: type[Game]) -> bool:
        """Whether the game had an option or an ending that these rules do not know."""
        assert self._last
        try:
            rules.fill_options(self.room["options"])
        except Refused:
            return True
        result = self._last["result"]
        reasons = get_args(get_type_hints(rules.types.result)["reason"])
        return bool(result and reasons and result.get("reason") not in reasons)

    def _difference(self, rules: type[Game], proof: Message) -> str | None:
        assert self._last
        seat, seats = self._last["view"].get("seat"), len(self._last["names"])
        seed = seed_of(proof["secret"], proof["salts"])
        game = rules(seed, seats, rules.fill_options(self.room["options"]))
        # After a dropped connection some views were never seen; those that were must all turn up.
        unmatched = [[view.get(key) for key in rules.checked] for view in reversed(self._views)]
        for _ in chain([None], replay_moves(game, proof["moves"])):
            view = game.view(seat)
            while unmatched and unmatched[-1] == [view[key] for key in rules.checked]:
                unmatched.pop()
        if unmatched:
            return tr("The hall showed you other cards or scores than its seed gives.")
        told: Message = self._last.get("result") or {}
        if not game.result or any(told.get(key) != game.result[key] for key in game.result):
            return tr("The hall gave another result than its seed does.")
        return None


def _failed(fault: str) -> DealChecked:
    """`fault` is a sentence of its own."""
    message = tr("WARNING: this deal was NOT fair. {fault}", fault=fault)
    return {"type": "deal_check", "verdict": "failed", "message": message}


def _not_checked(message: str) -> DealChecked:
    return {"type": "deal_check", "verdict": "not_checked", "message": message}


def _other_rules() -> DealChecked:
    return _not_checked(
        tr("Deal not checked: the hall plays by other rules than this version of cardhall.")
    )
