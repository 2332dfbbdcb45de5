"""A hall with an SSH door, and OpenSSH clients that read and write only a scratch folder."""

import subprocess

from support.programs import PATIENCE
from support.terminal import Terminal


class Door:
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
