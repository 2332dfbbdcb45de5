"""The host of a hall whose disk is full is told, comes in, and gets the marks out."""

import shutil
import tempfile
from base64 import b64decode
from contextlib import closing, suppress
from io import BytesIO

import openpyxl
import pytest

from support.local_hall import LocalHall
from support.meets import CAN, Meeting, solve


def notices(client):
    return [notice["code"] for notice in client.all("notice")]


def fill(disk):
    with suppress(OSError), (disk / "films").open("ab") as films:
        films.write(bytes(shutil.disk_usage(disk).free))


def test_hosts_are_told_once_of_a_full_disk_and_once_of_space(hall):
    host, (ann, _) = hall.host(can=CAN), hall.table()
    guest, old_host = hall.player("Guest", can=CAN), hall.host("Old")
    hall.fill_disk()
    hall.wait(5)
    late_host = hall.host("Late", can=CAN, language="es")
    hall.wait(1)
    assert notices(host) == notices(late_host) == ["disk_full"]
    assert host.last("notice")["message"] == old_host.last("chat")["text"]
    hall.fill_disk(False)
    hall.wait(5)
    assert notices(host) == notices(late_host) == ["disk_full", "disk_ok"]
    assert not (guest.all("notice") or ann.all("chat"))


def test_a_newcomer_who_cannot_be_stored_is_news_for_the_host(hall):
    host = hall.host(can=CAN)
    hall.fill_disk()
    assert hall.connect().refused("hello", protocol=1, name="Ann") == "unavailable"
    hall.wait(1)
    assert notices(host) == ["disk_full"]


def test_a_host_comes_in_by_key_ticket_and_pass_and_stays_the_same_player(hall):
    hall.hall.admission.hosts.own_page = "http://127.0.0.1:2424/"
    hall.fill_disk()
    ticket = hall.host().ok("host_link")["url"].partition("#")[2]
    page = hall.player("Page", host_key=ticket)
    again = hall.back(page, host_key=page.last("ok")["host_key"])
    assert again.id == page.id
    again.ok("people")
    hall.fill_disk(False)
    hall.wait(2)
    hall.restart()
    assert hall.host("Page", token=page.token).id == page.id


@pytest.mark.parametrize("kind", ["xlsx", "csv", "page"])
def test_the_marks_come_out_of_a_disk_that_is_really_full(small_disk, monkeypatch, kind):
    disk = small_disk(2000)
    monkeypatch.setattr(tempfile, "tempdir", str(disk))
    with closing(LocalHall(disk / "hall")) as hall:
        lesson = Meeting(hall, "Ann Bob").steer("start")
        solve(lesson.guests[0], hands=2)
        for number in range(1000):
            fill(disk)
            if hall.connect().ask("hello", protocol=1, name=f"Late {number}")["type"] == "error":
                break
        hall.wait(30)
        fill(disk)
        assert notices(lesson.host) == ["disk_full"]
        host = hall.host("Another")
        assert len(host.ok("board", meet=lesson.code)["rows"]) == 2
        data = b64decode(host.ok("sheet", meet=lesson.code, kind=kind)["data"])
        if kind == "xlsx":
            data = str([*openpyxl.load_workbook(BytesIO(data))["pupils"].values]).encode()
        assert b"Ann" in data
        (disk / "films").unlink()
        hall.wait(2)
        assert notices(lesson.host) == ["disk_full", "disk_ok"]
        solve(lesson.guests[0])
