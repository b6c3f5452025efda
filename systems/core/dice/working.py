"""How a throw came to its total, in words."""

from collections.abc import Callable, Sequence

from systems.core.dice.special import Scaled
from systems.core.dice.throws import Dice, Die, Group, Throw, in_turn
from systems.core.wording.language import _
from systems.core.wording.text import signed


def word_faces(faces: Sequence[int], value: int) -> str:
    if not faces:
        return f"[={value}]"
    return f"[{' '.join(map(str, faces))}]" + (f"→{value}" if value != sum(faces) else "")


def word_throw(throw: Throw, named: Callable[[str], str] = str) -> str:
    """`[6 2 5 1]→13 +1`, `([4 5] +3)/2` or `[7] +4 piercing +[3] fire`: all but the total. `named` words a label."""
    dice = throw.dice
    if throw.faces or not dice.groups:
        return _sum(dice, in_turn(throw.faces), named)
    text = word_faces((), throw.value) + (f" {signed(dice.flat)}" if dice.flat else "")
    if len(dice.parts()) == 1:
        return f"{text} {named(dice.label)}".rstrip()
    parts = ", ".join(f"{total} {named(label)}".rstrip() for label, total in throw.by_part())
    return f"{text} ({_('shared out as {parts}', parts=parts) if throw.shared_out else parts})"


def _sum(dice: Dice, die: Die, named: Callable[[str], str]) -> str:
    words = []
    for label, run in dice.runs():
        words += [("−" if group.sign < 0 else "+") + _group(group, die, named) for group in run.groups]
        words += [signed(run.flat)] if run.flat or not run.groups else []
        words += [named(label)] if label else []
    return " ".join(words).removeprefix("+")


def _group(group: Group, die: Die, named: Callable[[str], str]) -> str:
    if isinstance(group, Scaled):
        inner = _sum(group.inner, die, named)
        return f"{f'({inner})' if group.bracketed else inner}{'/' if group.divides else '×'}{group.by}"
    faces = group.fall(die)
    return word_faces(faces, group.worth(faces)).replace("-", "−")
