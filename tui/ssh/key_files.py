"""The host's own key, and the public keys of guests."""

from pathlib import Path

import asyncssh

from encounters.remote.vault import read_secret, secret_path, write_secret
from encounters.saves.savefile import reason, shown
from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.text import printable, slug

HOST_KEY = "host_key"
_LARGEST_FILE = 64 * 1024


def host_key(notices: list[str]) -> asyncssh.SSHKey:
    """The same one each time, or every guest's `ssh` would take the table for an impostor."""
    path = shown(secret_path(HOST_KEY))
    try:
        if (stored := read_secret(HOST_KEY)) is not None:
            return asyncssh.import_private_key(stored)
    except OSError as error:
        raise Refused(_("{path} cannot be read: {reason}.", path=path, reason=reason(error))) from None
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
    """One key a line, as in a `.pub` file; or one in the block form that PuTTY exports."""
    try:
        with path.expanduser().open("rb") as file:
            content = file.read(_LARGEST_FILE)
    except OSError as error:
        raise Refused(_("{path} cannot be read: {reason}.", path=shown(path), reason=reason(error))) from None
    except RuntimeError:
        raise Refused(_("{path} is not a file.", path=shown(path))) from None
    # PowerShell's `>` writes UTF-16.
    text = content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace")
    if "PRIVATE KEY" in text or text.startswith("PuTTY-User-Key-File"):
        raise Refused(_("{path} is a private key, which its owner should keep. Give the .pub file.", path=shown(path)))
    lines = [line.strip() for line in text.splitlines() if line.strip() and not line.startswith("#")]
    entries = ["\n".join(lines) + "\n"] if text.startswith("----") else lines
    try:
        keys = frozenset(asyncssh.import_public_key(entry.encode()).public_data for entry in entries)
    except ValueError:
        keys = frozenset()
    if not keys:
        raise Refused(_("{path} is not a public key. One starts like “ssh-ed25519 AAAA”.", path=shown(path)))
    return keys
