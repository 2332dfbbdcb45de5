"""What is ready once `serve` listens, and the folder that it names."""

import socket
from contextlib import suppress
from types import SimpleNamespace

import pytest

from cardhall.engine import home as folders
from cardhall.launch.home import hall_folder
from cardhall.server.players import host_key
from cardhall.server.serve import CannotListen, open_hall
from cardhall.server.settings import Settings
from support.programs import PATIENCE, eventually


def accepts(port):
    with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


def test_the_key_and_the_ssh_port_are_ready_before_the_halls_port(programs, home):
    with (
        socket.create_server(("127.0.0.1", 0)) as one,
        socket.create_server(("127.0.0.1", 0)) as two,
    ):
        port, ssh_port = one.getsockname()[1], two.getsockname()[1]
    programs.start("serve", "--bind", "127.0.0.1", "--port", port, "--ssh-port", ssh_port)
    eventually(lambda: accepts(port))
    assert host_key.read(home / "hall")
    with socket.create_connection(("127.0.0.1", ssh_port), PATIENCE) as ssh:
        assert ssh.recv(4) == b"SSH-"


async def test_a_port_that_is_taken_meanwhile_is_named(tmp_path):
    async def take_the_port(opened):
        assert not accepts(opened.port)
        rival.bind(("127.0.0.1", opened.port))
        rival.listen()

    with socket.socket() as rival, pytest.raises(CannotListen, match="is in use"):
        rival.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        async with open_hall(Settings(), tmp_path, "127.0.0.1", 0, prepare=take_the_port):
            pass


def test_on_windows_a_redirected_data_folder_goes_by_its_real_path(tmp_path, monkeypatch):
    """A link stands for what Windows does to Python from the Microsoft Store."""
    (private := tmp_path / "Packages" / "LocalCache").mkdir(parents=True)
    (tmp_path / "Local").symlink_to(private)
    monkeypatch.delenv("CARDHALL_HOME")
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: tmp_path / "Local" / name)
    monkeypatch.setattr(folders, "sys", SimpleNamespace(platform="win32"))
    assert hall_folder() == private / "cardhall" / "hall"
