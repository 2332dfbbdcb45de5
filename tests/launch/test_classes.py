"""`cardhall class`, on a folder and through a running hall."""

import pytest


@pytest.fixture
def roster(tmp_path):
    def write(*rows):
        (file := tmp_path / "list.csv").write_bytes(
            "\n".join(["Last name;First name", *rows]).encode("cp1250")
        )
        return "--roster", file, "--encoding", "cp1250"

    return write


def rows(result):
    assert result.returncode == 0, result.stderr
    return [line.split() for line in result.stdout.splitlines() if line[0] != " "][1:]


@pytest.mark.long(but=[0, 1])
@pytest.mark.parametrize("hall_is", ["closed", "running", "named"])
def test_a_class_is_given_its_list_and_changed(commands, roster, hall_is):
    hall = hall_is != "closed" and commands.serve(password="sesame")
    where = ["--hall", hall.address] if hall_is == "named" else []

    def run(*words):
        return commands.run("class", *words, *where)

    assert "No class is stored" in run().stdout
    assert "is stored" in run("5b", *roster("Kim;Ann", "Dvořák;Bob", "Smiht;Cy")).stdout
    again = run("5b", *roster("Kim;Ann", "Smith;Cy", "Kim;Anna")).stdout
    assert "Cy Smiht is now Cy Smith" in again
    run("5b", "add", "Fox, Di"), run("5b", "rename", "di", "Dee Fox"), run("5B", "level", "cy", "3")
    run("5b", "merge", "Anna Kim", "Ann Kim"), run("5b", "retire", "Dee F.")
    run("5b", "return", "bob dvorak")
    assert rows(run("5b")) == [
        ["Ann", "Kim"],
        ["Bob", "Dvořák"],
        ["Cy", "Smith", "3"],
        ["Dee", "Fox", "retired"],
    ]
    assert rows(run()) == [["5b", "3"]]


def test_a_mistake_is_named_and_changes_nothing(commands, roster):
    commands.run("class", "5b", *roster("Kim;Ann", "Kim;Ann", "Lee;Bob", "Ott;Bob"))
    before = commands.run("class", "5b").stdout
    for words, error in [
        (["9z"], "No class is called '9z'"),
        (["9z", "retire", "Bob"], "No class is called '9z'"),
        (["5b", "retire", "Zoe"], "No pupil is called 'Zoe'"),
        (["5b", "retire", "Bob"], "Bob Lee or Bob Ott"),
        (["5b", "retire", "Ann Kim"], "Ann Kim (1) or Ann Kim (2)"),
        (["5b", "retire", "Bob", "Lee"], "in quotes"),
        (["5b", "level", "Bob Lee", "4"], "1|2|3|none"),
        (["5b", "expel", "Bob Lee"], "is no action"),
        (["5b", "move", "Bob Lee", "Ann Kim (1)", "7"], "No lesson or tournament is called '7'"),
    ]:
        result = commands.run("class", *words)
        assert (error in result.stderr, bool(result.returncode)) == (True, True), result.stderr
    assert commands.run("class", "5b").stdout == before
