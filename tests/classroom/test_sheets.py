"""Rows in a .csv or .xlsx file, as spreadsheets read them."""

import csv
import errno
import os
import shutil
import subprocess
from datetime import datetime
from xml.etree import ElementTree

import click
import openpyxl
import pytest

from cardhall.classroom import sheets
from cardhall.launch.record.output import save_tables

NAMES = [
    *("007", "1e5", "3/4", "1,5", "TRUE", "#N/A", "=1+1", "{=A1}", "-1", "@x", "'x"),
    *("http://x.example", "<r>a</r>", "<r><t>&</r>", 'a;b,"c"', "İpek", "李雷", "علي", "Ann🙂"),
]
WHEN = datetime(2026, 4, 3, 14, 5, 6)
COLUMNS = ("name", "seconds", "ended")
each_kind = pytest.mark.parametrize("name", ["class.csv", "class.xlsx"])


def write(file, names=NAMES):
    save_tables(file, sheets.Table("class", COLUMNS, ([name, 1.5, WHEN] for name in names)))
    return file


def test_in_a_workbook_names_are_text_and_numbers_and_dates_are_not(tmp_path):
    head, *rows = openpyxl.load_workbook(write(tmp_path / "class.xlsx"))["class"].rows
    assert tuple(cell.value for cell in head) == COLUMNS
    assert [[cell.value for cell in row] for row in rows] == [[name, 1.5, WHEN] for name in NAMES]
    assert {tuple(cell.data_type for cell in row) for row in rows} == {("s", "n", "d")}


def test_rows_that_do_not_fit_a_worksheet_go_on_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_WORKSHEET_ROWS", 3)
    book = openpyxl.load_workbook(write(tmp_path / "class.xlsx", "abc"))
    assert {page.title: [row[0] for row in page.values] for page in book} == {
        "class": ["name", "a", "b"],
        "class 2": ["name", "c"],
    }


@pytest.mark.parametrize(("last", "marked"), [("3*8", False), ("3×8", True), ("3\xa0", True)])
def test_csv_has_a_byte_order_mark_just_when_anything_is_not_ascii(tmp_path, last, marked):
    file = write(tmp_path / "class.CSV", ["Ann", last])
    assert file.read_bytes().startswith(b"\xef\xbb\xbf") == marked
    with file.open(encoding="utf-8-sig", newline="") as text:
        assert list(csv.reader(text))[-1] == [last, "1.5", "2026-04-03 14:05:06"]


@each_kind
def test_an_interrupted_sheet_leaves_the_old_file_and_nothing_else(tmp_path, name):
    (tmp_path / name).write_text("last week's")

    def ann_and_then_ctrl_c():
        yield "Ann"
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write(tmp_path / name, ann_and_then_ctrl_c())
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {name: "last week's"}


@each_kind
@pytest.mark.parametrize(
    ("step", "number", "told"),
    [("fsync", errno.ENOSPC, "No space left"), ("replace", errno.EACCES, "close it if it is open")],
)
def test_a_file_that_cannot_be_written_is_named(tmp_path, monkeypatch, name, step, number, told):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, step, fail)
    with pytest.raises(click.ClickException, match=f"{name} cannot be written.*{told}"):
        write(tmp_path / name)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
@pytest.mark.parametrize("locale", ["en_US", "fr_FR", "de_DE"])
def test_libreoffice_reads_the_workbook_alike_in_any_locale(tmp_path, locale):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "fods", write(tmp_path / "class.xlsx")],
        cwd=tmp_path,
        env={**os.environ, "LC_ALL": f"{locale}.UTF-8"},
        check=True,
    )
    office = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
    rows = ElementTree.parse(tmp_path / "class.fods").findall(".//{*}table-row")[1:]
    for name, (text, number, day, *_) in zip(NAMES, rows[: len(NAMES)], strict=True):
        assert text.get(f"{office}value-type") == "string"
        assert "".join(text.find("{*}p").itertext()) == name
        assert number.get(f"{office}value") == "1.5"
        assert day.get(f"{office}date-value") == WHEN.isoformat()
