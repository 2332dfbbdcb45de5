"""The host's menus save a backup and a worksheet, and replace no file."""

from cardhall.server.storage import backups


def test_the_desk_saves_files_under_free_names(commands, served, tmp_path):
    (tmp_path / "mine.zip").write_text("my photos")
    (tmp_path / "worksheet.html").write_text("last week's")
    typed = [
        *("classes", "backup", "mine.zip", "nowhere/safe", "safe", "back"),
        *("lesson", "worksheet", "", "quit", ""),
    ]
    result = commands.run("manage", served.address, input="\n".join(typed), cwd=tmp_path)
    assert "mine.zip exists already" in result.stdout and "cannot be written" in result.stdout
    with backups.unpack(tmp_path / "safe.zip") as unpacked:
        assert "No games" in backups.describe(unpacked)
    assert "Answer key" in (tmp_path / "worksheet-2.html").read_text("utf-8")
    assert (tmp_path / "mine.zip").read_text() == "my photos"
    assert (tmp_path / "worksheet.html").read_text() == "last week's"
