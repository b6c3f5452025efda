"""The ways in which input is turned down. Each message is ready to show, in the sender's language."""


class Refused(Exception):
    """Input that was not accepted. Nothing has changed."""


class Malformed(Refused):
    """It cannot be read."""


class Unfinished(Malformed):
    """It ends too soon, and may be right once the rest is typed."""


class Illegal(Refused):
    """It can be read, but the rules or the moment do not allow it."""


class Ambiguous(Refused):
    """It could mean more than one thing."""
