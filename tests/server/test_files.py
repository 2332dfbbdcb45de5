"""What the host's page uploads and downloads."""

import csv
import json
from base64 import b64decode, b64encode
from io import BytesIO, StringIO
from zipfile import ZipFile

import openpyxl
import pytest

from cardhall.server.handlers import transfer
from support.meets import Meeting, solve


def fetched(host, **fields):
    content, page = b"", {"next": 0}
    while page["next"] is not None:
        page = host.ok("sheet", offset=page["next"], **fields)
        content += b64decode(page["data"])
    return content


def table(host, **fields):
    return list(csv.DictReader(StringIO(fetched(host, kind="csv", **fields).decode("utf-8-sig"))))


def pick(rows, *columns):
    return [tuple(row[column] for column in columns) for row in rows]


@pytest.fixture
def lesson(hall):
    fields = {"class": "5b", "roster": ["Ann Kim", "=Bo Lee", "Cy Ng"], "options": {"rounds": 4}}
    lesson = Meeting(hall, "Ann =Bo", **fields).steer("start")
    ann, bo = lesson.guests
    solve(ann, 2)
    solve(bo)
    bo.act("draw")
    bo.tried = bo.miss()
    bo.act("pass")
    return lesson.steer("end")


def test_a_report_has_a_row_for_each_pupil_hand_and_try(lesson):
    host = lesson.host
    assert pick(table(host), "name", "hands solved", "wrong answers", "remarks") == [
        ("'=Bo Lee", "1", "1", ""),
        ("Ann Kim", "2", "0", ""),
        ("Cy Ng", "", "", "absent"),
    ]
    hands = pick(table(host, rows="hands"), "hand", "solved by", "% solved")
    assert hands[:2] == [("1", "2", "100"), ("2", "1", "50")]
    assert pick(table(host, rows="tries"), "hand", "wrong answer") == [
        ("2", lesson.guests[1].tried)
    ]
    assert pick(table(host, rows="answers"), "outcome")[:2] == [("solved",), ("passed",)]
    assert host.refused("sheet", kind="csv", rows="teeth") == "bad_request"


def test_the_page_gets_its_columns_of_the_same_tables(lesson):
    tables = json.loads(fetched(lesson.host, kind="page"))["tables"]
    assert list(tables) == ["pupils", "hands"]
    assert tables["pupils"]["columns"][:3] == ["name", "hands solved", "wrong answers"]
    bo, _, absent = tables["pupils"]["rows"]
    assert (bo[0]["value"], bo[1]["detail"], bo[2]) == ("=Bo Lee", [1, 4], 1)
    assert bo[0]["detail"]["hands"][1]["tries"][0]["text"] == lesson.guests[1].tried
    assert absent[1:] == [None] * 5
    assert tables["pupils"]["bars"] == []
    assert [(hand, share["detail"]) for hand, share in tables["hands"]["bars"][:2]] == [
        (1, [2, 2]),
        (2, [1, 2]),
    ]


def test_a_workbook_comes_in_pieces_with_every_table_and_its_charts(lesson, monkeypatch):
    monkeypatch.setattr(transfer, "CHUNK_BYTES", 1000)
    content = BytesIO(fetched(lesson.host, kind="xlsx", meet=lesson.code))
    book = openpyxl.load_workbook(content)
    assert book.sheetnames == ["pupils", "hands", "answers", "tries", "about"]
    assert [(row[0], row[3]) for row in book["pupils"].values][1:] == [
        ("=Bo Lee", 1),
        ("Ann Kim", 2),
        ("Cy Ng", None),
    ]
    assert "xl/charts/chart2.xml" in ZipFile(content).namelist()
    assert lesson.host.refused("sheet", kind="xlsx", offset=1000) == "bad_request"


def test_progress_follows_a_pupil_from_lesson_to_lesson(hall, lesson):
    hall.clock.epoch += 7 * 86400
    fields = {"class": "5B", "roster": ["Ann Kim", "Cy Ng"], "options": {"rounds": 2}}
    later = Meeting(hall, "Cy", **fields).steer("start")
    solve(later.guests[0], 2)
    later.steer("end")
    assert [list(row.values()) for row in table(later.host, **{"class": "5b"})] == [
        ["'=Bo Lee", "25", "25", ""],
        ["Ann Kim", "50", "50", ""],
        ["Cy Ng", "100", "", "100"],
    ]
    lessons = table(later.host, rows="lessons", **{"class": "5b"})
    assert pick(lessons, "present", "mean % solved") == [("2", "38"), ("1", "100")]


def test_a_class_list_is_read_from_its_pieces(hall):
    host, data = hall.host("Teacher"), "Name;Vorname\nMüller;Zoë\n".encode("cp1252")
    first, second = (b64encode(piece).decode() for piece in (data[:10], data[10:]))
    host.ok("read_roster", data=first, more=True)
    read = host.ok("read_roster", name="5b.csv", data=second, offset=10)
    assert read["names"] == ["Zoë Müller"]
    assert read["name_parts"] == [["Zoë", "Müller"]] and read["columns"] == ["family", "given"]
    assert "was read as windows-125" in read["notes"][0]  # 1250 and 1252 agree on these letters
    assert host.refused("read_roster", data=second, offset=10) == "bad_request"
    assert host.refused("read_roster", data="é") == "bad_request"
    assert host.refused("read_roster", text="1\n2") == "bad_roster"
    assert hall.player("Ann").refused("read_roster", text="Bo") == "not_host"


def test_a_real_hall_reads_it_in_a_thread(programs, home):
    hall = programs.serve()
    key = (home / "hall/host_key").read_text().strip()
    host = programs.client(hall, "Teacher", host_key=key)
    assert host.ok("read_roster", text="Ann\nBo")["names"] == ["Ann", "Bo"]
