"""Named modifiers that know their sum, since most of them serve for many rolls."""

from systems.core.state.fighter import Modifiers


class Terms:
    """Shared between rolls, and so never changed."""

    __slots__ = ("named", "total")

    def __init__(self, named: Modifiers) -> None:
        self.named = named
        self.total = sum(named.values())


def against(named: Modifiers) -> Terms:
    """One fighter's scores, as a penalty to another's roll."""
    return Terms({name: -amount for name, amount in named.items()})
