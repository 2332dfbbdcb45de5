"""Halls with an SSH server, and OpenSSH clients that read and write only a scratch folder."""

import asyncio
import shutil
import socket
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from cardhall.client.net.address import Address
from cardhall.client.net.endpoint import Endpoint
from support.commands import ServedHall
from support.programs import PATIENCE
from support.terminal import Terminal


class SshHall:
    """`cardhall serve --ssh-port`, as real processes."""

    def __init__(self, programs, folder, *flags):
        self.programs, self.folder = programs, folder
        self.hall = programs.serve("--ssh-port", 0, *flags)
        self.port = self.hall.wait_for(r"ssh -p (\d+) NAME@127\.0\.0\.1")[1]

    def options(self, key=None, known="accept-new"):
        if key and not (self.folder / key).exists():
            make = ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.folder / key]
            subprocess.run(make, check=True)
        settings = [
            f"Port={self.port}",
            "HostKeyAlias=hall",
            f"StrictHostKeyChecking={known}",
            f"UserKnownHostsFile={self.folder / 'known'}",
            "IdentityAgent=none",
            f"IdentityFile={self.folder / key}" if key else "PubkeyAuthentication=no",
        ]
        return ["-F", "none", *(f"-o{setting}" for setting in settings)]

    def guest(self, name, size=(80, 24), flags=(), **how):
        command = ["ssh", *flags, *self.options(**how), f"{name}@127.0.0.1"]
        return self.programs.keep(Terminal(command, size))

    def run(self, program, *arguments):
        command = [program, *self.options(), *map(str, arguments)]
        return subprocess.run(command, input="", capture_output=True, text=True, timeout=PATIENCE)


class ThreadedSshHall(SshHall):
    """The same hall and SSH server in threads of the test's own process."""

    def __init__(self, programs, folder, **settings):
        self.programs, self.folder = programs, folder
        hall = ServedHall(with_host_keys(folder), ssh_secret="secret", **settings)
        self.hall = programs.keep(hall)
        listener = programs.keep(socket.create_server(("127.0.0.1", 0)))
        self.port = listener.getsockname()[1]
        self._loop, self._closing = asyncio.new_event_loop(), asyncio.Event()
        self._thread = Thread(target=self._run, args=[listener], daemon=True)
        self._thread.start()
        programs.keep(self)

    def close(self):
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join(PATIENCE)

    def _run(self, listener):
        from cardhall.client.frontends.ssh.server import serve_ssh

        async def serve():
            endpoint = Endpoint.to(Address("127.0.0.1", self.hall.port))
            async with serve_ssh(listener, self.hall.folder, endpoint, "secret"):
                await self._closing.wait()

        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(serve())


def with_host_keys(folder):
    """Return a hall's folder with a ready RSA key, which takes a second to generate."""
    (hall := folder / "hall").mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(_rsa_key_folder().name, "ssh_host_key_rsa"), hall)
    return hall


@cache
def _rsa_key_folder():
    import asyncssh

    folder = TemporaryDirectory()
    asyncssh.generate_private_key("ssh-rsa").write_private_key(f"{folder.name}/ssh_host_key_rsa")
    return folder
