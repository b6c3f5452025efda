"""What one connection may cost the table. docs/remote.md states these."""

LOGIN_SECONDS = 120.0
LOGINS_AT_ONCE = 32
TRIES_PER_CONNECTION = 3
#: Pairs are what may come at once, and then each second. Opening a screen is the dearest thing that a guest can ask.
JOINS_PER_SEAT = (12, 0.5)
#: Everything on the wire, before and after login. A key takes about 40 bytes.
BYTES = (256 * 1024, 4 * 1024)
KEYS = (300, 40)
LINES = (30, 5)
RESIZES = (4, 2)
#: Characters received and not yet dealt with, and the longest paste.
INPUT_WAITING = 64 * 1024
#: The same, once keys come faster than they are allowed to.
KEYS_WAITING = 4096
#: Beyond this, frames are dropped until the client catches up.
OUTPUT_WAITING = 64 * 1024
#: Columns and rows.
SMALLEST_TERMINAL = (20, 8)
LARGEST_TERMINAL = (300, 100)
KEEPALIVE_SECONDS = 15
KEEPALIVES_MISSED = 4
#: How long a dismissed client has to read why.
GOODBYE_SECONDS = 2.0
