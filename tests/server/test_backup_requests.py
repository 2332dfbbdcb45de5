"""The host downloads a backup, and uploads one that waits for the hall's next start."""

import tracemalloc
from base64 import b64decode, b64encode
from pathlib import Path

import pytest

from cardhall.server.handlers import backups, transfer
from cardhall.server.players import host_key
from cardhall.server.storage import database
from cardhall.server.storage.restoring import WAITING

OLD = (Path(__file__).parent / "formats/2.db").read_bytes()


def download(host):
    pages = [host.ok("backup")]
    while pages[-1]["next"]:
        pages.append(host.ok("backup", offset=pages[-1]["next"]))
    return pages[0]["name"], b"".join(b64decode(page["data"]) for page in pages)


def upload(host, content, size=45_000):
    for offset in range(0, len(content), size):
        data, more = (
            b64encode(content[offset : offset + size]).decode(),
            offset + size < len(content),
        )
        reply = host.ask("restore", data=data, offset=offset, more=more)
        if reply["type"] == "error":
            break
    return reply


def host_of(commands, hall):
    return commands.client(hall, "Teacher", host_key=host_key.read(hall.folder))


def test_an_upload_replaces_the_record_at_the_next_start_and_only_once(commands, served, tmp_path):
    ann, first_id = commands.client(served, "Ann"), served._opened.hall.about["id"]
    _, content = download(host_of(commands, served))
    other = commands.serve(tmp_path / "other")
    waiting, holds = upload(host_of(commands, other), content)["notes"]
    assert "next started" in waiting and "Lessons and tournaments: 0" in holds
    other.close()
    kept = other.folder / "cardhall-replaced-1.db"
    for warnings in (["The backup is restored.", f"What it replaced is kept as {kept}"], []):
        other = commands.serve(other.folder)
        assert (other._opened.warnings, other._opened.hall.about["id"]) == (warnings, first_id)
        assert commands.client(other, "Ann", token=ann.token).id == ann.id
        assert other.fingerprint == served.fingerprint
        assert host_of(commands, other).ok("restore")["notes"] == []
        other.close()
    assert database.copies(other.folder) == [kept]


def test_a_waiting_backup_that_has_gone_bad_does_not_keep_the_hall_shut(commands, tmp_path):
    (tmp_path / WAITING).write_bytes(OLD[:5000])
    (warning,) = commands.serve(tmp_path)._opened.warnings
    assert "was not restored. That backup is cut short" in warning


def test_an_upload_can_be_taken_back_and_a_bad_one_leaves_it(hall):
    host = hall.host()
    waiting = upload(host, OLD)["notes"][0]
    assert "cut short" in upload(host, OLD[:-1])["message"]
    assert "not a backup" in host.ask("restore", data="QUJD" * 99, more=True)["message"]
    assert "piece of the file" in host.ask("restore", data="QUJD", offset=297)["message"]
    assert [file.read_bytes() for file in database.copies(hall.folder)] == [OLD]
    assert hall.host("Other").ok("restore")["notes"] == [waiting]
    assert host.ok("restore", cancel=True)["notes"] == database.copies(hall.folder) == []


def test_an_upload_has_a_limit_and_is_not_held_in_memory(hall, monkeypatch):
    monkeypatch.setattr(backups, "MAX_UPLOAD_MEGABYTES", 10)
    host, content = hall.host(), OLD.ljust(10_000_001)
    tracemalloc.start()
    reply = upload(host, content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "over 10 MB" in reply["message"] and peak < 2_000_000


def test_a_long_download_is_not_rate_limited(hall, monkeypatch):
    monkeypatch.setattr(transfer, "CHUNK_BYTES", 10)
    hall.table()
    name, content = download(hall.host())
    assert name.startswith("cardhall-backup-2027-01-1") and len(content) > 10 * 200
    assert "No games" in upload(hall.host("Other"), content, size=10)["notes"][1]


@pytest.mark.parametrize("kind", ["backup", "restore"])
def test_a_guest_gets_neither(hall, kind):
    assert hall.player("Ann").refused(kind) == "not_host"
