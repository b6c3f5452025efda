"""One writer per save. The system drops the lock when the process dies, and readers are never held up."""

import os
import sys

if sys.platform == "win32":
    import msvcrt

    # Windows locks keep readers out too, so lock a byte far past the end of any save.
    _FAR = 2**31 - 2

    def lock(descriptor: int) -> bool:
        """False if another process has it."""
        os.lseek(descriptor, _FAR, os.SEEK_SET)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError:
            return False
        return True

    def sync_folder(folder: os.PathLike[str]) -> None:
        """Windows keeps a new file's name without being asked."""

else:
    import fcntl
    from contextlib import suppress

    def lock(descriptor: int) -> bool:
        """False if another process has it. A file system without locks is no reason not to save."""
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
        return True

    def sync_folder(folder: os.PathLike[str]) -> None:
        """Make a new file's name survive a power cut."""
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
