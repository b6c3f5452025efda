"""A save as bytes: a header, then steps, each ending in a checksum that covers all before it.

TOML alone cannot tell a whole step from one that was cut short, since many cuts leave valid TOML.
"""

import hashlib
import re
import tomllib
from typing import NamedTuple

import tomli_w

from encounters.saves.header import FORMAT
from encounters.saves.steps import BadSave, refusing_bad_data
from systems.core.sheets.schema import Data
from systems.core.wording.language import _

MARK = b"# Fracas save"
_BOM = b"\xef\xbb\xbf"
_OPENING = MARK.decode() + ": resume it with `fracas play`. Do not edit it: checksums guard each step.\n"
_CHECKSUM = re.compile(rb"\n# check ([0-9a-f]{16})(?:\r?\n|\r?\Z)")
_FORMAT = re.compile(rb"^format = ([0-9]{1,9})\r?$", re.MULTILINE)
#: Nearly every step begins so, and reading it here takes a tenth of the time that `tomllib` does.
_USUAL_STEP = re.compile(
    r'\n\[\[step]]\n(?:by = "(?P<by>[^"\\\n]*)"\n)?command = "(?P<command>[^"\\\n]*)"\n'
    r"""(?:dice = "(?P<dice>[^"\\\n]*)"\n)?data = '"""
)
_PART = rb"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
#: A key with far more dots than any that Fracas writes, or than fit in a typed line. `tomllib` takes ages over one.
_ENDLESS_KEYS = [
    re.compile(rb"(?m)^[ \t\[]*+(?:%s\.[ \t]*+){32}" % _PART),
    re.compile(rb"\.(?:[ \t]*+%s\.){1100}" % _PART),
]


class Contents(NamedTuple):
    """The part of a file that its checksums vouch for."""

    header: Data
    steps: list[Data]
    checksum: str
    length: int
    #: What follows it: nothing, a step that was cut short, or, if `damaged`, steps that cannot be trusted.
    rest: bytes
    damaged: bool


def looks_like_save(start: bytes) -> bool:
    return start.removeprefix(_BOM).startswith(MARK)


def _checksum(previous: str, block: bytes) -> str:
    return hashlib.sha256(previous.encode() + block).hexdigest()[:16]


def _sealed(previous: str, text: str) -> tuple[bytes, str]:
    block = text.encode()
    checksum = _checksum(previous, block)
    return block + f"# check {checksum}\n".encode(), checksum


def header_block(document: Data) -> tuple[bytes, str]:
    return _sealed("", _OPENING + tomli_w.dumps(document))


def step_block(previous: str, table: Data) -> tuple[bytes, str]:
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
    end = len(_BOM) if raw.startswith(_BOM) else 0
    checksum, damaged, blocks = "", False, []
    for line in _CHECKSUM.finditer(raw):
        block = raw[end : line.start() + 1].replace(b"\r\n", b"\n")
        if _checksum(checksum, block) != line[1].decode():
            damaged = True
            break
        checksum, end = line[1].decode(), line.end()
        blocks.append(block)
    if not blocks:
        raise BadSave(_("The header of this save is cut short or damaged, so no step can be read. Use another copy."))
    rest = raw[end:]
    with refusing_bad_data():
        header, steps = _parsed(blocks[0]), [_read_step(block) for block in blocks[1:]]
    return Contents(header, steps, checksum, end, rest, damaged or rest.count(b"\n[[step]]") > 1)


def _read_step(block: bytes) -> Data:
    text = block.decode()
    usual = _USUAL_STEP.match(text)
    if usual and text.find("'", usual.end()) == len(text) - 2:
        readable = {key: value for key, value in usual.groupdict().items() if value is not None}
        return {**readable, "data": text[usual.end() : -2]}
    (step,) = _parsed(block)["step"]
    return dict(step)


def _parsed(block: bytes) -> Data:
    if any(endless.search(block) for endless in _ENDLESS_KEYS):
        raise ValueError("a key has too many parts")
    return tomllib.loads(block.decode())
