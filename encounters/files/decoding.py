"""From a file's bytes to its text, whichever editor saved it."""

import codecs
import os
import re
import stat
import unicodedata
from pathlib import Path

from systems.core.errors import Malformed, Refused
from systems.core.wording.language import _

LARGEST_FILE = 20_000_000
# UTF-32 comes first, as one of its marks begins like one of UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What é, è, ç and à of the old Mac and DOS encodings come out as in Windows-1252.
_MISREAD = re.compile('[a-z][ŽŠ‚‡ˆƒ]|[ "][Ž‚ƒ][a-z]|\ufffd')
# Composing a heap of accents takes time that grows with its square.
_HEAP_OF_MARKS = re.compile(r"(?<![^\w\x00-\x7f])[^\w\x00-\x7f]{300}")


def read_bytes(path: Path) -> bytes:
    try:
        # Looked at before it is opened: opening a pipe would wait for ever.
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise Refused(_("This is a folder. Name an encounter file in it."))
        if not stat.S_ISREG(mode):
            raise Refused(_("This is a device or a pipe. Name an ordinary file."))
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refused(_("This file cannot be read: {reason}.", reason=error.strerror or error)) from None
    except ValueError:
        raise Refused(_("No file can have this name.")) from None
    return within_limit(data)


def within_limit(data: bytes) -> bytes:
    if len(data) > LARGEST_FILE:
        raise Refused(_("This file is over 20 MB, the most that Fracas reads."))
    return data


def decode(data: bytes) -> str:
    """The text, with composed accents and its own line ends."""
    if data.startswith((b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise Malformed(_("This is a word processor's document. Save it as plain text."))
    if wide := _wide_encoding(data):
        try:
            text = data.decode(wide)
        except UnicodeDecodeError:
            text = "\0"
    else:
        # Line by line, because a file that two editors have touched may hold both encodings.
        lines = data.replace(codecs.BOM_UTF8, b"").splitlines(keepends=True)
        text = "".join(_narrow(line, number) for number, line in enumerate(lines, 1))
    text = text.replace("\ufeff", "").rstrip("\x1a")
    if "\0" in text or _HEAP_OF_MARKS.search(text):
        raise Malformed(_("This is not a text file, or it is damaged. An encounter is plain text, in TOML."))
    return unicodedata.normalize("NFC", text)


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def line_end_of(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n" if text else os.linesep


def _wide_encoding(data: bytes) -> str | None:
    if marked := next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None):
        return marked
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) * 8 > min(len(data), 400):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _narrow(line: bytes, number: int) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        text = line.decode("cp1252", "replace")
    if _MISREAD.search(text) and b"\0" not in line:
        raise Malformed(_("The accents on line {line} cannot be read. Save the file as UTF-8.", line=number))
    return text
