"""A save as bytes: a header, then steps, each ending in a checksum that covers all before it.

TOML alone cannot tell a whole step from one that was cut short, since many cuts leave valid TOML.
"""

import hashlib
import re
import tomllib
from typing import Any, NamedTuple

import tomli_w

from encounters.saves.header import FORMAT
from encounters.saves.steps import BadSave, trusting_nothing
from systems.core.language import _

MARK = b"# Fracas save"
_BOM = b"\xef\xbb\xbf"
_OPENING = MARK.decode() + ": resume it with `fracas play`. Do not edit it: checksums guard each step.\n"
_CHECKSUM = re.compile(rb"^# check ([0-9a-f]{16})(?:\r?\n|\r?\Z)", re.MULTILINE)
_FORMAT = re.compile(rb"^format = ([0-9]{1,9})\r?$", re.MULTILINE)
_PART = rb"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
#: A key with far more dots than any that Fracas writes, or than fit in a typed line. `tomllib` takes ages over one.
_ENDLESS_KEYS = [
    re.compile(rb"\n[ \t\[]*+(?:%s\.[ \t]*+){32}" % _PART),
    re.compile(rb"\.(?:[ \t]*+%s\.){1100}" % _PART),
]


class Contents(NamedTuple):
    """The part of a file that its checksums vouch for."""

    header: dict[str, Any]
    steps: list[dict[str, Any]]
    checksum: str
    length: int
    #: What follows it: nothing, a step that was cut short, or, if `damaged`, steps that cannot be trusted.
    rest: bytes
    damaged: bool


def looks_like_save(start: bytes) -> bool:
    return start.removeprefix(_BOM).startswith(MARK)


def _checksum(previous: str, block: bytes) -> str:
    return hashlib.sha256(previous.encode() + block.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _sealed(previous: str, text: str) -> tuple[bytes, str]:
    block = text.encode()
    checksum = _checksum(previous, block)
    return block + f"# check {checksum}\n".encode(), checksum


def header_block(document: dict[str, Any]) -> tuple[bytes, str]:
    return _sealed("", _OPENING + tomli_w.dumps(document))


def step_block(previous: str, table: dict[str, Any]) -> tuple[bytes, str]:
    # Written by hand: tomli_w would make a short step an inline array, which joins the step before.
    readable = tomli_w.dumps({key: value for key, value in table.items() if key != "data"})
    packed = table["data"]
    literal = packed.isprintable() and "'" not in packed
    return _sealed(
        previous, f"\n[[step]]\n{readable}" + (f"data = '{packed}'\n" if literal else tomli_w.dumps({"data": packed}))
    )


def read_blocks(raw: bytes) -> Contents:
    version = _FORMAT.search(raw, 0, 400)
    if version and int(version[1]) > FORMAT:
        message = _(
            "This save has format {found}, and this Fracas reads up to {known}. Upgrade Fracas.",
            found=int(version[1]),
            known=FORMAT,
        )
        raise BadSave(message)
    start = end = len(_BOM) if raw.startswith(_BOM) else 0
    checksum, damaged = "", False
    for line in _CHECKSUM.finditer(raw):
        if _checksum(checksum, raw[end : line.start()]) != line[1].decode():
            damaged = True
            break
        checksum, end = line[1].decode(), line.end()
    if not checksum:
        raise BadSave(_("The header of this save is cut short or damaged, so no step can be read. Use another copy."))
    rest = raw[end:]
    with trusting_nothing():
        if any(endless.search(raw, 0, end) for endless in _ENDLESS_KEYS):
            raise ValueError("a key has too many parts")
        header = tomllib.loads(raw[start:end].decode().rstrip("\r"))
        steps = list(header.pop("step", []))
    return Contents(header, steps, checksum, end, rest, damaged or rest.count(b"\n[[step]]") > 1)
