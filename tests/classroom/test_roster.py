"""Class lists as schools export them: each is read rightly, or with a word about the doubt."""

import tracemalloc
from contextlib import suppress
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardhall.protocol.errors import BadRequest
from support.class_lists import read_pasted, read_roster, read_roster_file

CLASS = ["Ann Kim", "José Núñez", "Zoë Müller", "Bo van Dijk"]
PAIRS = [name.split(" ", 1) for name in CLASS]


def listed(top, line, bottom=""):
    lines = [line.format(n=n, given=g, family=f) for n, (g, f) in enumerate(PAIRS, 1)]
    return "\r\n".join([*top.splitlines(), *lines, bottom])


def workbook(**sheets):
    book, file = openpyxl.Workbook(), BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def repacked(data, name, change):
    file = BytesIO()
    with ZipFile(BytesIO(data)) as old, ZipFile(file, "w", ZIP_DEFLATED) as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return file.getvalue()


@pytest.mark.parametrize(
    ("top", "line"),
    [
        ("", "{given} {family}"),
        ("", "{n}. {given} {family}"),
        ("", "{n} {given} {family}"),
        ("", "- {given}\xa0 {family} "),
        ("", "{given} {family} <p{n}@school.example>,"),
        ("", "{n}\t{given} {family}\tF\t5b"),
        ("", "{given} {family}, 5b"),
        ("", "{given};{family}"),
        ("Name", "{given} {family}"),
        ("Class 5b", "{given} {family}"),
        ("Mrs Okafor's maths set\n\n", "{given} {family}"),
        ("Pupils\nName", '"{given} {family}"'),
        ("No,First name,Last name,E-mail", "{n},{given},{family},p{n}@school.example"),
        ("SURNAME\tFORENAME", "{family}\t{given}"),
        ("student_last_name|studentFirstName", "{family}|{given}"),
        ("Klassenliste 5b;;\n;;\nNr.;Name;Vorname", "{n};{family};{given}"),
        ("sep=;\nNom;Prénom;Né(e) le", "{family};{given};0{n}/02/2015"),
        ("Apellidos,Nombre", "{family},{given}"),
        ("Name,First name", "{given} {family},{given}"),
        ("Student,Name", "10{n},{given} {family}"),
        ("Parent name,Student's name", "Pat {family},{given} {family}"),
        ("Teacher:,Mrs Okafor\nLast name, First name", "{family}, {given}"),
        ("Uimhir;Ainm", "{n};{given} {family}"),
        ("No   Name            Class", "{n}    {given} {family}     5b"),
        ("| Name | Class |\n|---|---|", "| {given} {family} | 5b |"),
    ],
)
def test_the_same_class_in_many_shapes(top, line):
    assert read_roster(listed(top, line).encode(), "5b.csv").names == CLASS


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann, Bo, Cy", ["Ann", "Bo", "Cy"]),
        ("Ann", ["Ann"]),
        ("Kim, Ann\nLee, Bo\nCy", ["Kim, Ann", "Lee, Bo", "Cy"]),
        ("Name\nKim, Ann\nLee, Bo", ["Kim, Ann", "Lee, Bo"]),
        ('Nombre y apellidos;Curso\n"Gil Paz, Ana";5', ["Gil Paz, Ana"]),
        ("Apellido 1,Apellido 2,Nombre\nGil,Paz,Ana", ["Ana Gil Paz"]),
        ("序号,姓名,性别\n1,李雷,男\n2,韩梅梅,女", ["李雷", "韩梅梅"]),
        ("姓,名\n李,雷", ["李雷"]),
        ("Student 1\nStudent 2", ["Student 1", "Student 2"]),
        ('"Ace" Kim\nBo Page\nAnna List', ['"Ace" Kim', "Bo Page", "Anna List"]),
        ("First,Last\nAnn,\nFirst,Last\n,Lee", ["Ann", "Lee"]),
        ("JosÃ© NÃºÃ±ez\n\x1b[31mAnn\x1b[0m", ["José Núñez", "Ann"]),
    ],
)
def test_other_lists(text, names):
    assert read_pasted(text).names == names


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (listed("", "{family},{given}"), "Kim was taken for a given name"),
        (listed("Class 5b", "{given}", "Total: 4"), "2 lines were left out: Class 5b, Total: 4"),
        ("No,Name\n1,Ann\n2,\n3,Cy", "1 line was left out: 2"),
        ("Ann Kim\nBo\nann kim", "namesakes: Ann Kim"),
        ("Name\nZo? M?ller", "Letters were lost"),
        ("Name,Class\nAnn,5a\nBo,5b", "several classes: 5a, 5b"),
        ("Last name,Class\nKim,5a", "from: Last name"),
    ],
)
def test_what_is_guessed_or_left_out_is_said(text, told):
    assert told in " ".join(read_pasted(text).notes)


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b"", "No names"),
        (b"No,Name\n", "No names"),
        (b"1\n2\n3", "No names"),
        (b"Ann,Marie,Kim\nBo,Peter,Lee", "Several columns"),
        (b"Ann Kim,Pat Kim\nBo Lee,Sam Lee", "Several columns"),
        (b"Name,Name\nAnn,Pat", "delete one"),
        (b"No,Name\n1,Ann\n2,Lee, Bo", "Line 3"),
        (b"Ann\nBo\nCy, Di, Ed", "Line 3"),
        (b"Ann\n" * 201, "201 names"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "5b.csv cannot be read"),
        (b"<html><table><tr><td>Ann", "5b.csv cannot be read"),
        (workbook(a=[["Ann"]])[:-50], "5b.csv cannot be read"),
        (bytes(range(256)), "5b.csv cannot be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_told_is_refused(data, told):
    with pytest.raises(BadRequest, match=told):
        read_roster(data, "5b.csv")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *((each, CLASS) for each in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        *((each, CLASS) for each in ("cp1252", "mac_roman", "cp850")),
        ("cp1250", ["Łukasz Wójcik", "Jiří Dvořák", "Małgorzata Zając"]),
        ("cp1251", ["Анна Иванова", "Пётр Смирнов"]),
        ("gbk", ["李雷", "韩梅梅", "欧阳娜娜"]),
        ("big5", ["陳怡君", "林志豪", "黃雅婷"]),
        ("cp949", ["김민준", "이서연", "박지호"]),
        ("cp932", ["佐藤 花子", "鈴木 太郎"]),
    ],
)
def test_encodings(encoding, names):
    roster = read_roster("\r\n".join(names).encode(encoding), "5b.txt")
    assert roster.names == names
    assert encoding.startswith("utf") or "was read as" in roster.notes[0]


def test_a_short_list_in_an_old_code_page_may_need_its_encoding_named():
    names = ["Ayşe Yılmaz", "Çağla Doğan", "İpek Şahin"]
    data = "\r\n".join(names).encode("cp1254")
    assert read_roster(data, "5b.txt", encoding="windows-1254").names == names


def test_a_workbook_with_notes_first_and_a_sheet_for_each_class():
    head = [["Class list"], [], [None, "No", "Surname", "Forename"]]
    rows = [[None, n, family, given] for n, (given, family) in enumerate(PAIRS)]
    data = workbook(**{"Notes": [["Exported"]], "5a": head + rows, "5 B": head + rows[:2]})
    assert read_roster(data, "all.xlsx").names == CLASS
    chosen = read_roster(data, "all.xlsx", "5b")
    assert chosen.names == CLASS[:2]
    assert chosen.notes[0] == "The sheet 5 B was read, and not Notes, 5a."


def test_one_class_is_taken_from_a_school():
    assert read_pasted("Name;Klasse\nAnn;05a\nBo;05b", "5B").names == ["Bo"]


@pytest.mark.parametrize(
    ("part", "change"),
    [
        ("xl/worksheets/sheet1.xml", lambda xml: xml + b" " * 50_000_000),
        ("xl/worksheets/sheet1.xml", lambda xml: xml.replace(b'row r="1"', b'row r="999999999"')),
        ("xl/worksheets/sheet1.xml", lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml),
    ],
)
def test_a_small_file_cannot_take_much_memory(part, change):
    data = repacked(workbook(a=[["Ann"]]), part, change)
    tracemalloc.start()
    with pytest.raises(BadRequest):
        read_roster(data, "5b.xlsx")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 15_000_000


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.binary() | st.text('Name\n\r,;\t"é李 1@').map(str.encode))
def test_anything_gives_names_or_a_refusal(data):
    with suppress(BadRequest):
        assert all(name.strip() for name in read_roster(data, "x").names)


@pytest.mark.parametrize("typed", ["{}/5 b.txt", "'{}/5 b.txt' ", '"{}/5 b.txt"', r"{}/5\ b.txt "])
def test_a_file_that_is_dragged_in(tmp_path, typed):
    (tmp_path / "5 b.txt").write_text("Ann\nBo")
    assert read_roster_file(typed.format(tmp_path)).names == ["Ann", "Bo"]
