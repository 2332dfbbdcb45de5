"""A person is not a device: moving by a code or the host's yes, and bans that hold for a device."""

from cardhall.protocol import limits
from cardhall.server.players.moving import MAX_CLAIMS_PER_ADDRESS
from support.clients import check_message, play_out
from support.meets import CAN, Meeting, solve

FAR, OTHER = "192.0.2.7", "192.0.2.8"


def hello(hall, name="", address=FAR, **fields):
    """Return the hall's `ok`, or the code of its refusal."""
    reply = hall.connect(address).ask("hello", protocol=1, name=name, **fields)
    return reply if reply["type"] == "ok" else reply["code"]


def claim(hall, name, device="new", **fields):
    return hello(hall, name, device=device, claim=True, **fields)


def questions(host):
    check_message(reply := host.ok("people"))
    return reply["claims"]


def say_yes(host, choice=0):
    (question,) = questions(host)
    host.ok("answer_claim", claim=question["claim"], player=question["players"][choice]["player"])


def test_a_code_moves_a_seat_once_and_both_tokens_go_on_working(hall):
    ann, _ = hall.table()
    code = ann.ok("move_code")["move_code"]
    phone = hall.player("", FAR, move_code=code.replace(" ", "-").replace("1", "１"))
    assert (phone.id, phone.view, ann.last("bye")["code"]) == (ann.id, ann.view, "replaced")
    assert hello(hall, move_code=code) == "wrong_code"
    desk = hello(hall, move_code=phone.ok("move_code")["move_code"])
    hall.restart()
    all_three = ann.token, phone.token, desk["token"]
    assert [hello(hall, "Ann", token=token)["player"] for token in all_three] == [ann.id] * 3
    hall.host().ok("readmit", player=ann.id), hello(hall, "Ann")
    assert {hello(hall, "Ann", token=token) for token in all_three} == {"name_taken"}


def test_a_code_ends_with_time_a_newer_one_or_a_ban_and_a_host_gets_none(hall):
    host, ann = hall.host(), hall.player("Ann")
    first, second = (ann.ok("move_code")["move_code"] for _ in range(2))
    assert hello(hall, move_code=first) == hello(hall, move_code="") == "wrong_code"
    hall.skip(limits.MOVE_CODE_SECONDS + 1)
    assert hello(hall, move_code=second) == "wrong_code"
    third = ann.ok("move_code")["move_code"]
    host.ok("ban", player=ann.id)
    assert (hello(hall, move_code=third), host.refused("move_code")) == ("banned", "bad_request")


def test_a_full_disk_does_not_spend_a_code(hall):
    ann = hall.player("Ann")
    code = ann.ok("move_code")["move_code"]
    hall.fill_disk()
    assert hello(hall, move_code=code) == "unavailable"
    assert hello(hall, "Ann", token=ann.token, device="another")["player"] == ann.id
    hall.fill_disk(False), hall.wait(2)
    assert hello(hall, move_code=code)["player"] == ann.id


def test_guesses_of_codes_are_limited_like_passwords(hall):
    code, guesser = hall.player("Ann").ok("move_code")["move_code"], hall.connect(FAR)
    for _ in range(limits.WRONG_PASSWORD_BURST):
        assert hello(hall, move_code="x") == "wrong_code"
    guesser.send({"type": "hello", "id": 1, "protocol": 1, "name": "", "move_code": code})
    hall.wait(1)
    assert guesser.heard == []
    assert hello(hall, address=OTHER, move_code=code)["name"] == "Ann"


def test_after_the_hosts_yes_a_pupil_is_in_their_seat_with_their_work(hall):
    lesson = Meeting(hall, "Ann", roster=["Ann Kim", "Ben Eze"]).steer("start")
    (ann,), host = lesson.guests, lesson.host
    solve(ann), ann.drop(), host.ok("lock", on=True)
    assert claim(hall, "ann") == claim(hall, "ann") == "wait_for_host"
    assert [each["code"] for each in host.heard if each["type"] == "notice"] == ["knock"]
    say_yes(host)
    assert (questions(host), claim(hall, "ann", "thief")) == ([], "wait_for_host")
    hall.player("Another tab", FAR, device="new")
    tablet = hall.player("ann", FAR, device="new", claim=True, can=CAN)
    assert (tablet.id, tablet.view) == (ann.id, ann.view)
    assert (claim(hall, "ann"), hall.back(ann).id) == ("wait_for_host", ann.id)


def test_the_host_picks_among_namesakes_but_the_one_who_asks_is_not_offered(hall):
    anns = []
    for _ in range(3):
        ann, bob = hall.table()
        play_out([ann, bob]), ann.drop(), bob.drop(), hall.wait(60), anns.append(ann)
    host = hall.host()
    assert claim(hall, "Ann", token=anns[2].token) == "wait_for_host"
    (question,) = questions(host)
    assert [each["player"] for each in question["players"]] == [anns[1].id, anns[0].id]
    assert host.refused("answer_claim", claim=question["claim"], player=host.id) == "no_such_player"
    say_yes(host, 1)
    assert host.refused("answer_claim", claim=question["claim"]) == "stale"
    assert claim(hall, "Ann", token=anns[2].token)["player"] == anns[0].id


def test_nobody_can_claim_a_host_a_banned_player_or_a_stranger(hall):
    host, (_, eve) = hall.host(), hall.table("Ann Eve")
    lesson = Meeting(hall, "Rude")
    host.ok("ban", player=lesson.guests[0].id)
    refusals = [claim(hall, name) for name in ("Teacher", "Rude", "Nobody", "")]
    assert refusals == ["no_such_player", "banned", "no_such_player", "bad_name"]
    assert (claim(hall, "Eve", None), questions(host)) == ("bad_request", [])
    claim(hall, "Eve"), say_yes(host), host.ok("ban", player=eve.id)
    assert claim(hall, "Eve") == "banned"


def test_a_claim_waits_for_a_host_and_ends_with_a_no_or_silence(hall):
    hall.player("Ann")
    refusal = hall.connect().ask("hello", protocol=1, name="Ann", device="new", claim=True)
    assert "No host is here" in refusal["message"]
    (question,) = questions(host := hall.host())
    host.ok("answer_claim", claim=question["claim"])
    assert (claim(hall, "Ann"), questions(host)) == ("kicked", [])
    claim(hall, "Ann", "another"), hall.skip(limits.READMIT_SECONDS + 1)
    assert questions(host) == []


def test_a_flood_of_claims_neither_buries_nor_blocks_a_real_one(hall):
    host, _, _ = hall.host(), hall.player("Ann"), hall.player("Ben")
    assert {claim(hall, "Ann", f"flood {number}") for number in range(40)} == {"wait_for_host"}
    claim(hall, "Ben", address=OTHER)
    assert [each["name"] for each in questions(host)] == ["Ann"] * MAX_CLAIMS_PER_ADDRESS + ["Ben"]


def test_a_ban_holds_for_the_device_until_it_is_lifted(hall):
    host, far = hall.host(device="tablet"), hall.player("Far", device="phone")
    eve, ann = (hall.player(name, device="tablet") for name in ("Eve", "Ann"))
    refusal = host.ask("ban", player=eve.id, warn=True)
    assert (refusal["code"], eve.closed) == ("others_hit", False)
    assert "keeps out Ann there" in refusal["message"]
    host.ok("ban", player=eve.id)
    assert (ann.last("bye")["code"], far.closed, host.closed) == ("banned", False, False)
    hall.restart()
    assert hello(hall, "New", device="tablet") == "banned"
    assert hello(hall, "Ann", token=ann.token, device="tablet") == "banned"
    assert hello(hall, "Ann", token=ann.token, device="own phone")["player"] == ann.id
    hall.host(device="tablet").ok("unban", player=eve.id)
    assert hello(hall, "New", device="tablet")["name"] == "New"
    hall.host("Again").ok("ban", player=hall.player("Solo", device="own").id, warn=True)
    assert "tablet" not in "".join(hall.journal.db.iterdump())


def test_the_hall_says_before_hello_whether_a_lesson_is_open(hall):
    def says_so():
        return hall.connect().ok("about")["hall"].get("lesson", False)

    before, lesson = says_so(), Meeting(hall)
    during, _ = says_so(), lesson.steer("end")
    assert (before, during, says_so()) == (False, True, False)
