"""The standard streams, when they are pipes or files."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from systems.core.errors import Refused
from systems.core.wording.language import _

_WINDOWS = sys.platform == "win32"
_UNWRITABLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


@contextmanager
def standard_streams(for_script: bool) -> Iterator[None]:
    """They carry UTF-8 on every system, a stray byte does not end a fight, and the reader may leave early."""
    # Windows PowerShell takes a program's output for an old code page, unless it starts with a byte-order mark.
    output = "utf-8-sig" if _WINDOWS and not for_script else "utf-8"
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, output), (sys.stderr, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else encoding, errors="replace")
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument, as it does a bad file name.
        unread = error.errno == errno.EPIPE or (_WINDOWS and error.errno == errno.EINVAL)
        if error.filename or not (unread or error.errno in _UNWRITABLE):
            raise
        # Python would complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not unread:  # After `| head`, the reader has simply gone.
            raise Refused(_("The output cannot be written: {reason}.", reason=error.strerror)) from None
