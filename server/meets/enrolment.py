"""Who may join a meet, and under which name."""

from typing import NamedTuple

from ...engine.game import Refused
from ...language import Phrase, tr
from ...protocol import limits
from ...protocol.text import lookalike_key
from ..players.notices import WAIT, tell_new_name
from ..players.registry import Player
from ..services import Services
from ..storage.shapes import Member, RosterEntry, SavedMeet
from . import roster
from .tables import MeetTables


class JoinRequest(NamedTuple):
    """A `join` that waits for the host's yes."""

    player: Player
    picked: str | None


class Enrolment:
    def __init__(self, services: Services, meet: SavedMeet, floor: MeetTables) -> None:
        # The members' numbers, by their ids.
        self.numbers = {who.player: n for n, who in enumerate(meet.members) if who.player}
        self._services = services
        self._meet = meet
        self._floor = floor
        self._wishes: dict[str, JoinRequest] = {}

    def wishes(self) -> dict[str, JoinRequest]:
        """Of those who are still waiting, by their ids."""
        self._wishes = {id: wish for id, wish in self._wishes.items() if wish.player.link}
        return self._wishes

    def free_names(self) -> list[str]:
        picked = {member.listed for member in self._meet.members}
        listed = enumerate(self._meet.roster)
        return [entry.short for number, entry in listed if entry.short and number not in picked]

    def must_wait(self, player: Player) -> bool:
        known = player.id in self.numbers or player.id in self._meet.let_in or player.host
        return player.waiting or (self._meet.locked and not known)

    def enter(self, player: Player, picked: str | None) -> int:
        """Make the player a member unless they are, and return their number. Raises `Refused`."""
        meet = self._meet
        if meet.status == "over":
            raise Refused("meet_over", tr("The meet is over."))
        if self.must_wait(player):
            self._wishes[player.id] = JoinRequest(player, picked)
            raise Refused("wait_for_host", str(WAIT))
        self._wishes.pop(player.id, None)
        if (number := self.numbers.get(player.id)) is None:
            number = self._add(player, picked)
        elif meet.roster and meet.members[number].listed is None:
            self._give(meet.members[number], self._pick(picked, player.name))
        member = meet.members[number]
        self.note_client(player)
        if player.name != member.short:
            self._services.players.rename(player, member.short)
            tell_new_name(self._services.outbox, player)
        self._floor.rename(number)
        return number

    def note_client(self, player: Player) -> None:
        if player.link and "hint" not in player.link.can:
            self._meet.members[self.numbers[player.id]].uncounted = True

    def rename(self, number: int, name: str) -> None:
        """The host has given a member this name."""
        member = self._meet.members[number]
        member.name = member.short = member.came_as = name
        if member.listed is not None:
            self._meet.roster[member.listed] = RosterEntry(name, name)

    def free_name(self, number: int) -> None:
        member = self._meet.members[number]
        if member.listed is None:
            raise Refused("bad_request", tr("{name} has no name of the roster.", name=member.name))
        member.listed, member.name, member.short = None, member.came_as, member.came_as
        message = Phrase("That name is someone else's: join again, and pick your own.")
        if player := self._floor.send_off(number, "removed", message):
            self._services.players.rename(player, member.short)
            tell_new_name(self._services.outbox, player)
        self._floor.rename(number)

    def _add(self, player: Player, picked: str | None) -> int:
        meet = self._meet
        if len(meet.members) >= limits.MAX_MEMBERS:
            message = tr("The meet is full: {most} can take part.", most=limits.MAX_MEMBERS)
            raise Refused("room_full", message)
        name, late = player.name, meet.status != "waiting"
        member = Member(player.id, name, short=name, came_as=name, bot=player.bot, late=late)
        if meet.roster:
            self._give(member, self._pick(picked, name))
        elif any(lookalike_key(other.name) == player.lookalike_key for other in meet.members):
            raise _taken(name)
        self.numbers[player.id] = len(meet.members)
        meet.members.append(member)
        return self.numbers[player.id]

    def _pick(self, picked: str | None, own_name: str) -> int:
        index = roster.find(self._meet.roster, picked or own_name)
        taken = index is not None and any(each.listed == index for each in self._meet.members)
        if index is None or (taken and not picked):
            message = tr("Pick your name from the class's list, or come in under your full name.")
            raise Refused("pick_name", message)
        if taken:
            raise _taken(self._meet.roster[index].short)
        return index

    def _give(self, member: Member, index: int) -> None:
        entry = self._meet.roster[index]
        member.listed, member.name, member.short = index, entry.name, entry.short


def _taken(name: str) -> Refused:
    message = tr("Someone has joined as {name}. If that is you, ask the host for help.", name=name)
    return Refused("name_taken", message)
