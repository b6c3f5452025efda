"""Where play stood when the rules were given something. A save does not hold it: playing the step again finds it."""

from typing import NamedTuple

from systems.core.play.fight import Fight


class Moment(NamedTuple):
    round: int
    phase: int
    #: Whose turn it is.
    active: str

    @classmethod
    def of(cls, fight: Fight) -> "Moment":
        return cls(fight.round, fight.phase, fight.active)

    def is_over(self, fight: Fight) -> bool:
        if self[:2] != (fight.round, fight.phase):
            return self[:2] < (fight.round, fight.phase)
        return self.active not in ("", fight.active, *fight.cut_in, *fight.queue, *fight.held)


class Circumstances(NamedTuple):
    moment: Moment
    #: Who was asked, for what, and with which dice.
    asked: tuple[str, str]
    player: str
    dice: tuple[int, ...]
    #: It was an override that asked.
    overriding: bool
