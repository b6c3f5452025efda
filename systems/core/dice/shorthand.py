"""What a person means by the few keys typed into a dice field."""

import re

from systems.core.dice.faces import has_fudge, is_signs, read_throw
from systems.core.dice.throws import Dice
from systems.core.errors import Refused


def spelled_out(dice: Dice, typed: str) -> str:
    """One number for several dice is their total, or their faces run together if it is too great to be that."""
    words = typed.split()
    if len(words) != 1 or (len(dice.sides) == 1 and dice.regular):
        return " ".join(words)
    word = words[0]
    faces, total = " ".join(word), f"total {word}"
    if has_fudge(dice):
        return faces if is_signs(word) and (word != "0" or len(dice.sides) == 1) else f"total {word.lstrip('+')}"
    if not re.fullmatch("[0-9]+", word) or (len(dice.sides) == 1 and _fits(dice, word)):
        return word
    if dice.regular:
        most = sum(group.bounds()[1] for group in dice.thrown)
        run_together = len(word) == len(dice.sides) and (int(word) > most or word.startswith("0"))
        return faces if run_together else total
    if _fits(dice, faces) and (int(word) > sum(dice.sides) or word.startswith("0")):
        # Exploding dice can reach a total that also reads as faces. Left as it is, it is refused with how to say which.
        return word if _fits(dice, total) and not word.startswith("0") else faces
    return word if len(dice.sides) == 1 and not _fits(dice, total) else total


def _fits(dice: Dice, line: str) -> bool:
    try:
        read_throw(dice, line)
    except Refused:
        return False
    return True
