"""What Fracas cannot play is the GM's to apply, so it is brought up when it may matter."""

from textwrap import shorten

from systems.fifth import wording
from systems.fifth.features import ACTION
from systems.fifth.sheet import Fight, Fighter
from systems.toolkit import fold

_LONGEST = 400


def remind(fight: Fight, fighter: Fighter, moment: str, name: str = "") -> None:
    """With a `name`, only of the texts about that weapon or ability."""
    if fight.events is None:
        return
    due = [text for text in fighter.sheet.texts if text.when == moment and (not name or fold(text.name) == fold(name))]
    if due and moment == ACTION:
        # Once a round is enough for a whole band.
        copies = (other for other in fight.fighters.values() if other.group == fighter.group and other.able)
        if not fighter.group or next(copies, None) is fighter:
            fight.tell(wording.UNPLAYED, fighter, text=", ".join(text.name for text in due))
        return
    for text in due:
        brief = shorten(text.text, _LONGEST, placeholder="…")
        extra = {"id": fighter.id} if fold(text.name).startswith("multiattack") else {}
        told = wording.REMINDER if extra or len(text.text) <= _LONGEST else wording.LONG_REMINDER
        fight.tell(told, fighter, label=text.name, text=brief, **extra)
