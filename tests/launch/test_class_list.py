"""A class list's preview in the terminal."""

from types import SimpleNamespace

import pytest

from support.meets import CAN
from support.programs import eventually
from support.terminal import cardhall

SCHOOL = (
    "Kod;Veli;Soy;Kişi\n5a;Pat;Yılmaz;Ayşe\n5a;Sam;Doğan;Çağla\n5a;Jo;Şahin;İpek\n6a;Al;Kaya;Ali"
)


@pytest.mark.long
@pytest.mark.parametrize("plain", [False, True])
def test_a_wrong_guess_is_corrected(programs, tmp_path, plain):
    (tmp_path / "all.csv").write_bytes(SCHOOL.encode("cp1254"))
    flags = [
        "--class",
        "5a",
        "--roster",
        tmp_path / "all.csv",
        "--encoding",
        "cp1252",
        *["--plain"] * plain,
    ]
    terminal = cardhall(
        programs, "lesson", "--bind", "127.0.0.1", "--port", "0", "--name", "T", *flags
    )
    steps = [
        ("Several columns", "2", "columns"),
        ("Not used", "4", "C"),
        ("Family name", "2", "family"),
        ("Yýlmaz: Family name|Soy: Family name", "5", "D"),
        ("Given name", "1", "given"),
        (": Given name", "1", "done"),
        ("3 names were read", "6", "encoding"),
        ("Turkish.*Yılmaz", "6", "windows-1254"),
        ("Ayşe · Yılmaz", "3", "rows"),
        ("Choose a row", "5", "r3"),
        ("2 names were read", "1", "done"),
        ("Use them", "1", "yes"),
    ]
    for shown, key, word in steps:
        terminal.wait_for(shown)
        terminal.press(f"{word}\r" if plain else key)
    port = terminal.wait_for(r"127\.0\.0\.1:(\d+)")[1]
    pupil = programs.client(SimpleNamespace(port=int(port)), "Guest", can=CAN)
    code = eventually(lambda: pupil.ok("rooms")["rooms"])[0]["room"]
    assert pupil.ok("roster", meet=code)["names"] == ["Ayşe Y.", "İpek Ş."]
