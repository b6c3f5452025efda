"""The host's own key, and the public keys of guests."""

import re
from contextlib import suppress
from pathlib import Path

import asyncssh

from encounters.disk import reason, shown, unreadable
from encounters.remote.secret_files import read_secret, secret_path, write_secret
from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.text import printable, slug

HOST_KEY = "host_key"
_LARGEST_FILE = 64 * 1024
#: A block from its BEGIN to its END, or any line but a comment.
_ENTRY = re.compile(r"^----.*\n(?:(?!----).*\n)*----.*|^[^#\n].*", re.MULTILINE)


def host_key(notices: list[str]) -> asyncssh.SSHKey:
    """The same one each time, or every guest's `ssh` would take the table for an impostor."""
    path = shown(secret_path(HOST_KEY))
    try:
        if (stored := read_secret(HOST_KEY)) is not None:
            return asyncssh.import_private_key(stored)
    except OSError as error:
        raise Refused(unreadable(secret_path(HOST_KEY), error)) from None
    except ValueError:
        raise Refused(_("The host key {path} is damaged. Delete it, and a new one is made.", path=path)) from None
    key = asyncssh.generate_private_key("ssh-ed25519")
    try:
        write_secret(HOST_KEY, key.export_private_key())
    except OSError as error:
        notices.append(
            _(
                "{path} cannot be written ({reason}), so the host key will be another one next time.",
                path=path,
                reason=reason(error),
            )
        )
    return key


def guests_keys(options: list[str]) -> dict[str, frozenset[bytes]]:
    """Read each `--key PLAYER=FILE`."""
    keys: dict[str, frozenset[bytes]] = {}
    for option in options:
        player, _equals, file = option.partition("=")
        if not (slug(player) and file):
            raise Refused(_("--key takes PLAYER=FILE, as in ana=ana.pub, not “{given}”.", given=printable(option)))
        keys[slug(player)] = keys.get(slug(player), frozenset()) | _public_keys(Path(file))
    return keys


def _public_keys(path: Path) -> frozenset[bytes]:
    """One key a line, as in a `.pub` file; or keys in the block form that PuTTY exports."""
    try:
        with path.expanduser().open("rb") as file:
            content = file.read(_LARGEST_FILE)
    except OSError as error:
        raise Refused(unreadable(path, error)) from None
    except RuntimeError:
        raise Refused(_("{path} is not a file.", path=shown(path))) from None
    # PowerShell's `>` writes UTF-16.
    text = content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace")
    if "PRIVATE KEY" in text or text.startswith("PuTTY-User-Key-File"):
        raise Refused(_("{path} is a private key, which its owner should keep. Give the .pub file.", path=shown(path)))
    lines = "\n".join(line.strip() for line in text.splitlines())
    entries = [(lines.count("\n", 0, found.start()) + 1, found[0]) for found in _ENTRY.finditer(lines)]
    if not entries:
        raise Refused(_("{path} is not a public key. One starts like “ssh-ed25519 AAAA”.", path=shown(path)))
    return frozenset(
        _public_key(entry, f"{shown(path)}:{line}" if len(entries) > 1 else shown(path)) for line, entry in entries
    )


def _public_key(entry: str, place: str) -> bytes:
    with suppress(ValueError):
        return asyncssh.import_public_key(f"{entry}\n".encode()).public_data
    try:
        asyncssh.import_authorized_keys(entry)
    except ValueError:
        raise Refused(_("{path} is not a public key. One starts like “ssh-ed25519 AAAA”.", path=place)) from None
    # To drop a restriction such as `from=` in silence would admit more than the file says.
    raise Refused(
        _("{path} has options before its key, which Fracas cannot enforce. Give the key without them.", path=place)
    )
