"""The host's machine stays awake while people play, and only then."""

import asyncio
import gc
import shutil
import threading
from contextlib import closing

import pytest

from cardhall.launch.hosting import awake
from support.clients import seat_together
from support.meets import Meeting
from support.programs import PATIENCE, Program


class Machine:
    """Runs `stay_awake` on the hall's own clock, and records what it asks of wakepy."""

    def __init__(self, hall):
        self.hall, self.holds = hall, []
        self._steps = awake.stay_awake(hall.hall, lambda _: asyncio.sleep(0))
        self._steps.send(None)

    def thread(self, target, args, daemon):
        self.holds.append(args)
        return threading.Thread()

    def mode_after(self, seconds):
        self.hall.skip(seconds)
        self._steps.send(None)
        return " ".join(mode for mode, release in self.holds if not release.is_set())

    def close(self):
        self._steps.close()


@pytest.fixture
def machine(hall, monkeypatch):
    with closing(Machine(hall)) as machine:
        stand_in = type("Threading", (), {"Event": threading.Event, "Thread": machine.thread})
        monkeypatch.setattr(awake, "threading", stand_in)
        yield machine
    assert all(release.is_set() for _, release in machine.holds)


def test_awake_for_people_in_a_room_and_a_while_after_their_phones_lock(hall, machine):
    ann, bob = hall.player("Ann"), hall.player("Bob")
    seat_together([hall.player(name, bot=True) for name in ("One", "Two")])
    assert machine.mode_after(5) == ""
    seat_together([ann, bob], start=False)
    assert machine.mode_after(5) == machine.mode_after(1800) == "running"
    ann.drop(), bob.drop()
    assert machine.mode_after(60) == "running"
    assert machine.mode_after(awake.LINGER_SECONDS) == ""
    assert len(machine.holds) == 1


def test_a_window_that_is_left_open_lets_it_sleep(hall, machine):
    hall.table(start=False)
    assert machine.mode_after(5) == "running"
    assert machine.mode_after(awake.IDLE_SECONDS) == ""


def test_the_screen_stays_on_for_a_meet_with_people_in_it(hall, machine):
    lesson = Meeting(hall)
    assert machine.mode_after(5) == ""
    hall.table(start=False)
    assert machine.mode_after(5) == "running"
    lesson.join("Cy")
    assert machine.mode_after(5) == "presenting"
    lesson.steer("end")
    assert machine.mode_after(awake.LINGER_SECONDS) == "running"


@pytest.mark.skipif(not shutil.which("dbus-daemon"), reason="it needs dbus-daemon")
@pytest.mark.parametrize(("mode", "flag"), [("running", 4), ("presenting", 8)])
def test_a_desktop_is_really_asked(programs, monkeypatch, tmp_path, mode, flag):
    """On a bus of the test's own, with a stand-in for GNOME's session manager."""
    from jeepney import HeaderFields, MessageType, new_method_return
    from jeepney.bus_messages import message_bus
    from jeepney.io.blocking import open_dbus_connection

    command = ["dbus-daemon", "--session", "--print-address", f"--address=unix:path={tmp_path}/b"]
    monkeypatch.setenv(
        "DBUS_SESSION_BUS_ADDRESS", programs.keep(Program(command)).wait_for(r"unix:\S+")[0]
    )
    release = threading.Event()
    with open_dbus_connection() as desktop:

        def answer(*reply):
            while (call := desktop.receive(timeout=PATIENCE)).header.message_type is not (
                MessageType.method_call
            ):
                pass
            desktop.send(new_method_return(call, *reply))
            return call.header.fields[HeaderFields.member], call.body[-1]

        desktop.send_and_get_reply(message_bus.RequestName("org.gnome.SessionManager"))
        threading.Thread(target=awake._hold, args=(mode, release), daemon=True).start()
        assert answer("u", (7,)) == ("Inhibit", flag)
        release.set()
        assert answer() == ("Uninhibit", 7)


def test_a_machine_without_a_desktop_says_nothing(monkeypatch, caplog, recwarn, capfd):
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)
    release = threading.Event()
    release.set()
    gc.collect()  # or another test's garbage may warn meanwhile
    recwarn.clear()
    awake._hold("running", release)
    assert (caplog.text, [*recwarn], capfd.readouterr()) == ("", [], ("", ""))
