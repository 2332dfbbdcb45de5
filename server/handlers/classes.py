"""The host's requests about stored classes."""

from functools import partial

from ...protocol import requests
from ...protocol.frames import Message
from ...protocol.text import search_key
from ..meets import classes, editing
from ..rooms import forgetting as rooms
from ..storage import forgetting, pupils, renaming
from ..storage import meets as stored_meets
from ..storage.committer import unavailable
from ..storage.database import StorageError
from ..storage.traces import Traces, notes_after
from .call import Call


def list_classes(call: Call, request: requests.ListClasses) -> Message:
    return classes.describe(call.hall.db, request.class_)


def change(call: Call, request: requests.SetClass | requests.EditPupil) -> Message:
    for runner in call.hall.meets.open.values():
        runner.meet.try_to_save()
    reply, changed = call.hall.committer.store(partial(editing.apply, request=request))
    _follow(call, changed)
    return reply


def forget(call: Call, request: requests.Forget) -> Message:
    """Say what would be erased or, with `confirm`, erase it from the hall and from its file."""
    hall, class_ = call.hall, classes.checked_class(request.class_)
    if request.pupil_id is not None:
        editing.find_pupil(hall.db, class_, request.pupil_id)
    for runner in hall.meets.open.values():
        runner.meet.save()
    hall.committer.commit()
    traces = Traces(hall.db, None, class_, request.pupil_id)
    for runner in hall.meets.open.values():
        if runner.meet.saved.number in traces.meets:
            raise stored_meets.still_open(runner.meet.saved)
    if not request.confirm:
        return {"notes": traces.notes_before()}
    if hall.committer.failing:
        raise unavailable()
    players = [*hall.players.by_id.values()]
    gone = [player for player in players if traces.erases(player.id, player.name)]
    for room in hall.rooms():
        rooms.erase(room, traces)
    for player in gone:
        if player.link and not player.host:
            hall.admission.dismiss(player.link, "kicked", rooms.SENT_AWAY)
    hall.committer.store(partial(forgetting.erase, traces=traces))
    hall.meets.drop_finished()
    hall.admission.forget(traces.own_players)
    try:
        forgetting.rewrite_file(hall.committer.journal)
    except StorageError as error:
        return {"notes": [str(error)]}
    return {"notes": notes_after(hall.committer.journal.path.parent)}


def rename_pupil(call: Call, rename: renaming.Rename) -> None:
    """Finish the host's `rename` of a player, once their members have the new name."""
    db, name = call.hall.db, rename.new_name
    members = [
        (meet, member)
        for meet, number in call.hall.meets.memberships(rename.player)
        if (member := meet.saved.members[number]).name == name and member.pupil_id
    ]
    places = [(meet.saved.number, member.pupil_id) for meet, member in members]
    for number, pupil_id in places or renaming.pupils_renamed(db, rename):
        if pupil := pupils.get(db, pupil_id):
            step = partial(editing.rename_in_meet, number=number, pupil=pupil, name=name)
            _follow(call, call.hall.committer.store(step))
    for meet, member in members:
        for pupil in () if meet.saved.roster else pupils.of_class(db, meet.saved.class_ or ""):
            if search_key(pupil.name) == search_key(name):
                member.pupil_id = pupil.id
                meet.try_to_save()


def _follow(call: Call, change: editing.ClassChange) -> None:
    for runner in call.hall.meets.open.values():
        meet = runner.meet
        for number in editing.follow(meet.saved, change):
            meet.enrolment.show_name(number, meet.rooms.player_of(number))
        meet.try_to_save()
