"""A request that says from where it steps does one thing, however often it is sent."""

from support.clients import play_out


def names(client):
    return [seat["name"] for seat in client.room["seats"]]


def test_a_double_click_on_start_or_rematch_starts_one_game(hall):
    (ann,) = hall.table("Ann", "24", start=False, rounds=1)
    for played in range(2):
        ann.ok("start", games_played=played)
        assert ann.refused("start", games_played=played) == "stale"
        assert ann.refused("start", games_played=played + 1) == "stale"
        assert ann.refused("start") == "already_started"
        play_out([ann])
        assert ann.refused("start", games_played=played) == "stale"
    assert (ann.room["status"], ann.room["games_played"]) == ("over", 2)


def test_a_double_click_adds_one_bot_and_removes_one_player(hall):
    ann, bob, _ = hall.table("Ann Bob Cy", start=False)
    ann.ok("add_bot", level="easy", seats=3)
    assert ann.refused("add_bot", level="easy", seats=3) == "stale"
    assert bob.refused("add_bot", level="easy", seats=3) == "not_owner"
    for seat, name in [(3, "Robo"), (1, "Bob")]:
        ann.ok("remove", seat=seat, name=name)
        assert ann.refused("remove", seat=seat, name=name) == "stale"
    assert names(ann) == ["Ann", "Cy"]
    ann.ok("start"), ann.ok("remove", seat=1, name="Cy")
    assert ann.refused("remove", seat=1, name="Cy") == "stale"


def test_a_double_click_gives_one_hint_and_a_skipped_stage_still_counts(hall):
    (ann,) = hall.table("Ann", "24", rounds=2)

    def stage(**fields):
        return ann.ok("hint", prompt=ann.state["prompt"], **fields)["stage"]

    ann.act("draw")
    assert [stage(stage=0), stage(stage=0), stage(), stage(stage=0)] == [1, 1, 2, 1]
    ann.answer(), ann.act("draw")
    assert stage(stage=99) == ann.heard[-1]["stages"]
    ann.answer()
    assert len(ann.ok("replay", record="1")["record"]["hints"]) == 2
