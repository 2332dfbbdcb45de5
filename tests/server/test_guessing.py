"""A class behind one address mistypes its password, and a guesser among them gains nothing."""

from itertools import count

import pytest

from cardhall.protocol import limits
from cardhall.server.players import host_key
from cardhall.server.players.passwords import MAX_WAIT_SECONDS

SCHOOL = "10.0.0.1"
SECONDS_PER_GUESS = 60 / limits.WRONG_PASSWORDS_PER_MINUTE
numbers = count()


@pytest.fixture
def hall(hall, monkeypatch):
    monkeypatch.setattr("cardhall.server.players.passwords.HASH_ROUNDS", 1)
    hall.restart(password="sesame", ssh_secret="door")
    return hall


def knock(hall, password=None, address=SCHOOL, client=None, **fields):
    """Say hello without waiting for the reply. By default the password is a new wrong one."""
    client, number = client or hall.connect(address), next(numbers)
    hello = {"protocol": 1, "name": f"Pupil {number}", "password": password or f"guess {number}"}
    client.send({"type": "hello", "id": 0, **hello, **fields})
    hall.clock.end_pass()
    return client


def outcome(client):
    """`ok`, an error's code, or None while there is no reply."""
    replies = [message for message in client.heard if message.get("id") == 0]
    return replies[-1].get("code", "ok") if replies else None


def use_up_guesses(hall):
    for _ in range(limits.WRONG_PASSWORD_BURST):
        guesser = knock(hall)
        assert outcome(guesser) == "wrong_password"
        guesser.drop()


def test_200_pupils_mistype_and_all_come_in(hall):
    pupils = [hall.connect(SCHOOL) for _ in range(200)]
    for pupil in pupils:
        assert outcome(knock(hall, client=pupil)) == "wrong_password"
    for pupil in pupils:
        knock(hall, "sesame", client=pupil)
    hall.wait(SECONDS_PER_GUESS + 0.2)
    assert [outcome(pupil) for pupil in pupils] == ["ok"] * 200


def test_the_same_mistake_counts_once(hall):
    for _ in range(2 * limits.WRONG_PASSWORD_BURST):
        assert outcome(knock(hall, "Sesame")) == "wrong_password"
    assert outcome(knock(hall, "sesame")) == "ok"


@pytest.mark.parametrize("connections", [1, 40])
@pytest.mark.parametrize("hangs_up", [False, True])
def test_a_guesser_learns_of_30_passwords_a_minute(hall, connections, hangs_up):
    use_up_guesses(hall)
    guessers, verdicts = [knock(hall) for _ in range(connections)], 0
    for _ in range(60):
        hall.wait(1)
        for place, guesser in enumerate(guessers):
            verdicts += outcome(guesser) == "wrong_password"
            if hangs_up or outcome(guesser):
                guesser.drop()
                guessers[place] = knock(hall)
    assert verdicts <= limits.WRONG_PASSWORDS_PER_MINUTE == 30
    assert hangs_up or verdicts >= 28


def test_a_right_guess_is_answered_no_sooner_than_a_wrong_one(hall):
    def seconds_until_the_reply(password):
        hall.restart()
        use_up_guesses(hall)
        guesser, began = knock(hall, password), hall.clock.now()
        while not outcome(guesser):
            hall.wait(0.01)
        return hall.clock.now() - began

    assert seconds_until_the_reply("sesame") == seconds_until_the_reply(None) >= SECONDS_PER_GUESS


def test_nobody_waits_for_longer_than_the_page_would(hall):
    use_up_guesses(hall)
    guessers = [hall.connect(SCHOOL) for _ in range(10)]
    hall.wait(1)
    late = hall.connect("10.0.0.2")
    for guesser in guessers:
        knock(hall, client=guesser)
    assert outcome(knock(hall, "sesame", client=late)) == "ok"
    hall.wait(MAX_WAIT_SECONDS + 0.2)
    assert [*map(outcome, guessers)] == ["wrong_password"] * 3 + ["rate_limited"] * 7


def test_waiting_does_not_use_up_the_time_for_hello(hall):
    ann = hall.connect(SCHOOL)
    hall.wait(limits.HELLO_TIMEOUT_SECONDS - 0.5)
    use_up_guesses(hall)
    knock(hall, "sesame", client=ann)
    hall.wait(SECONDS_PER_GUESS + 0.2)
    assert (outcome(ann), ann.closed) == ("ok", False)


def test_the_host_and_those_who_come_back_never_wait(hall):
    ann = hall.player("Ann", SCHOOL, password="sesame")
    ann.drop()
    use_up_guesses(hall)
    assert outcome(knock(hall, "sesame", token=ann.token)) == "ok"
    teacher = hall.connect(SCHOOL)
    teacher.link.door = "tls"
    assert outcome(knock(hall, client=teacher, host_key=host_key.read(hall.folder))) == "ok"
    assert outcome(knock(hall, "sesame")) is None


def test_a_token_from_before_a_new_password_is_no_way_to_guess_faster(hall):
    eve = hall.player("Eve", SCHOOL, password="sesame")
    hall.restart(password="another")
    use_up_guesses(hall)
    assert outcome(knock(hall, "another", token=eve.token)) is None


def test_an_ssh_guests_code_is_guessed_as_slowly(hall):
    def by_ssh(token):
        door = hall.connect()
        door.ok("vouch", secret="door", address=SCHOOL)
        return knock(hall, "sesame", client=door, name="Ann", token=token)

    assert [outcome(by_ssh(code)) for code in ("right", "wrong")] == ["ok", "name_taken"]
    hall.wait(SECONDS_PER_GUESS)
    use_up_guesses(hall)
    assert outcome(by_ssh("right")) is None


def test_a_rooms_password_waits_too_and_requests_stay_in_order(hall):
    ann, bob = (hall.player(name, SCHOOL, password="sesame") for name in ("Ann", "Bob"))
    code = ann.ok("create", game="quick-match", password="ours")["room"]
    use_up_guesses(hall)
    bob.send({"type": "join", "id": 8, "room": code, "password": "ours"})
    bob.send({"type": "chat", "id": 9, "text": "here"})
    hall.wait(SECONDS_PER_GUESS - 0.2)
    assert bob.room is None
    hall.wait(0.4)
    assert [reply["id"] for reply in bob.all("ok")[-2:]] == [8, 9]


def test_the_hosts_key_is_guessed_as_slowly(hall):
    guessers = [
        knock(hall, address="127.0.0.1", host_key="")
        for _ in range(limits.WRONG_PASSWORD_BURST + 1)
    ]
    assert [*map(outcome, guessers)] == ["wrong_password"] * limits.WRONG_PASSWORD_BURST + [None]
