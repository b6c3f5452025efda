"""`fracas host` as a real process, and the real `ssh` to join it."""

import re
import shutil

import pytest

from tests.terminal import ENTER, FRACAS, Terminal

needs_ssh = pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH's client is not installed")


class _OneOfMany(Terminal):
    """`ssh` stops sending keys when its output is not read, so waiting on one terminal reads them all."""

    def __init__(self, everyone, *arguments, **options):
        super().__init__(*arguments, **options)
        self._everyone = everyone

    def read(self, timeout=0.02):
        for other in self._everyone:
            if other is not self and other.master is not None:
                Terminal.read(other, 0)
        return super().read(timeout)


class Evening:
    """Everything that it starts is ended by `close`."""

    def __init__(self, folder):
        self.folder = folder
        self._terminals = []

    def run(self, *command, **options):
        self._terminals.append(_OneOfMany(self._terminals, command, cwd=self.folder, **options))
        return self._terminals[-1]

    def host(self, file, *options, port=0):
        host = self.run(*FRACAS, "host", file, "--port", port, *options, columns=100)
        if "--headless" in options:
            self.learn(host.wait_for("Ctrl+C closes it"))
        return host

    def learn(self, text):
        seats = re.findall(r"ssh -p (\d+) (\S+)@127\.0\.0\.1 +(\S+)", text)
        self.port, self.passphrases = seats[0][0], {name: passphrase for _port, name, passphrase in seats}
        self.fingerprint = re.search(r"SHA256:\S+", text)[0]

    def ssh(self, login, *options, trust="accept-new", **terminal):
        settings = {
            "UserKnownHostsFile": self.folder / "known_hosts",
            "GlobalKnownHostsFile": "/dev/null",
            "StrictHostKeyChecking": trust,
            "IdentityAgent": "none",
            "IdentitiesOnly": "yes",
            "IdentityFile": "none",
        }
        common = [word for key, value in settings.items() for word in ("-o", f"{key}={value}")]
        return self.run("ssh", "-F", "/dev/null", *common, *options, "-p", self.port, f"{login}@127.0.0.1", **terminal)

    def join(self, seat, *options, until="Round", **terminal):
        guest = self.ssh(seat, *options, **terminal)
        guest.wait_for("password:")
        guest.send(self.passphrases[seat] + ENTER)
        guest.wait_for(until)
        return guest

    def close(self):
        for terminal in self._terminals:
            terminal.close()


def command(terminal, line):
    terminal.send(f":{line}{ENTER}")
