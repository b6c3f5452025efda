"""Which fight of a simulation to keep."""

from dataclasses import dataclass

from encounters.simulation.position import Position
from encounters.simulation.result import Result
from systems.core.errors import Illegal, Malformed
from systems.core.wording.language import _
from systems.core.wording.spelling import hint, recognise
from systems.core.wording.text import printable


@dataclass(frozen=True)
class Pick:
    #: "typical", "worst", "best", or a fight's index.
    which: str | int
    side: str = ""

    def index(self, result: Result) -> int:
        if isinstance(self.which, int):
            return self.which
        if self.which == "typical":
            return result.typical()
        side = self.side or result.position.party
        return result.worst(side) if self.which == "worst" else result.best(side)


def read_pick(text: str, position: Position, fights: int) -> Pick:
    """`typical`, `worst[:SIDE]`, `best[:SIDE]` or an index."""
    word, _colon, typed_side = printable(text)[:100].strip().partition(":")
    if word.isascii() and word.isdecimal() and not typed_side:
        if int(word) >= fights:
            raise Illegal(_("The fights are numbered from 0 to {last}.", last=fights - 1))
        return Pick(int(word))
    which = recognise(word, ("worst", "best") if typed_side else ("typical", "worst", "best"))
    if which is None:
        raise Malformed(_("--keep takes typical, worst, best, worst:SIDE, best:SIDE or a fight's number."))
    side = recognise(typed_side, position.sides) if typed_side else ""
    if side is None:
        raise Illegal(_("No side is called “{name}”. {hint}", name=typed_side, hint=hint(typed_side, position.sides)))
    return Pick(which, side)
